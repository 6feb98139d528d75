import { absences } from './absences.js';
import { balances } from './balances.js';
import { employees } from './employees.js';
import { holidays } from './holidays.js';
import { leavePlans } from './leave-plans.js';
import { permits } from './permits.js';

export const EXPORT_TABLES = { employees, permits, balances, 'leave-plans': leavePlans, absences, holidays };
export type ExportName = keyof typeof EXPORT_TABLES;
