import type { Cause } from '../base/causes.js';
import { Table } from '../base/database/table.js';
import type { IsoDate } from '../base/dates.js';
import type { Plan, PlanStatus } from './plan.js';

export const plansTable = new Table<Plan>('plans', {
  id: 'uuid',
  kind: 'text',
  employeeId: 'text',
  startDate: 'date',
  endDate: 'date',
  details: 'jsonb',
  targetId: 'uuid',
  reason: 'text',
  status: '"PlanStatus"',
  version: 'int',
  approvalId: 'text',
  approverId: 'text',
  approvedTime: 'timestamptz',
  rejectReason: 'text',
  lastApprovalAt: 'timestamptz',
  cancelAt: 'timestamptz',
  replacedBy: 'uuid',
  draftUrl: 'text',
  createdAt: 'timestamptz',
  statusAt: 'timestamptz',
});

/** Those of a PlanCore. */
export const CORE_COLUMNS = plansTable.columns([
  'id',
  'kind',
  'employeeId',
  'startDate',
  'endDate',
  'status',
  'details',
  'targetId',
]);

export interface HistoryLine {
  planId: string;
  version: number;
  status: PlanStatus;
  amount: number;
  cause: Cause;
  reason: string | null;
  /** The days that were given back or counted again. */
  dates: IsoDate[] | null;
  at: string;
}

export const historyTable = new Table<HistoryLine>('plan_history', {
  planId: 'uuid',
  version: 'int',
  status: '"PlanStatus"',
  amount: 'int',
  cause: 'jsonb',
  reason: 'text',
  dates: 'jsonb',
  at: 'timestamptz',
});

/** Ranges are spelt as PostgreSQL gives them back. */
export interface Booking {
  planId: string;
  employeeId: string;
  /** Bookings with one holder may overlap. */
  holder: string;
  lanes: string;
  minutes: string;
}

export const bookingsTable = new Table<Booking>('bookings', {
  planId: 'uuid',
  employeeId: 'text',
  holder: 'uuid',
  lanes: 'int4range',
  minutes: 'int4multirange',
});
