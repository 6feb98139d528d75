import type { ComponentType } from 'preact';
import type { PageProps } from '../route.js';
import { may, me, seesOthers } from '../session.js';
import type { Word } from '../text/words.js';
import { FeedsPage, OwnFeedsPage } from './access/feeds.js';
import { KeysPage } from './access/keys.js';
import { AttentionPage } from './attention/page.js';
import { KeptGrantsPage } from './balances/kept-grants.js';
import { OverdraftsPage } from './balances/overdrafts.js';
import { RegisterPage } from './balances/register.js';
import { CalendarPage } from './calendar/page.js';
import { EditsPage } from './edits.js';
import { EmployeesPage } from './employees/list.js';
import { EmployeePage } from './employees/page.js';
import { FilesPage } from './files/page.js';
import { HolidaysPage } from './holidays.js';
import { LeaveTypesPage } from './leave-types.js';
import { NotificationsPage } from './notifications/page.js';
import { PlansPage } from './plans/list.js';
import { PlanPage } from './plans/page.js';
import { PolicyPage } from './policies/editor.js';
import { PoliciesPage } from './policies/list.js';
import { RequestPage } from './requests/page.js';
import { CompanyDayPage } from './year/company-day.js';
import { NoticePage } from './year/notice.js';
import { NoticesPage } from './year/notices.js';
import { PayrollPage } from './year/payroll.js';
import { SettlementPage } from './year/settlement.js';
import { YearEndPage } from './year/year-end.js';

export const MENU_GROUPS = ['own', 'daily', 'year', 'setUp'] as const;

export interface PageEntry {
  path: string;
  view: ComponentType<PageProps>;
  menu?: readonly [group: (typeof MENU_GROUPS)[number], name: Word];
  /** The path of the menu entry that it belongs under. */
  under?: string;
  /** It refreshes by itself, so none of its loads may be costly. */
  live?: boolean;
}

/** The caller's pages, of which the first is home. */
export function pagesOfCaller(): PageEntry[] {
  const isEmployee = me().employeeId !== null;
  const pages: (PageEntry | false)[] = [
    may('manage') && { path: 'attention', view: AttentionPage, menu: ['daily', 'attention'], live: true },
    isEmployee && { path: 'me', view: EmployeePage, menu: ['own', 'myLeave'], live: true },
    may('request') && {
      path: 'request',
      view: RequestPage,
      ...(isEmployee ? { menu: ['own', 'newRequest'] } : { under: 'employees' }),
    },
    seesOthers() && { path: 'employees', view: EmployeesPage, menu: ['daily', 'employees'] },
    { path: 'employee', view: EmployeePage, under: seesOthers() ? 'employees' : 'me', live: true },
    seesOthers() && { path: 'plans', view: PlansPage, menu: ['daily', 'plans'], live: true },
    { path: 'plan', view: PlanPage, under: seesOthers() ? 'plans' : 'me', live: true },
    { path: 'calendar', view: CalendarPage, menu: [seesOthers() ? 'daily' : 'own', 'calendar'] },
    {
      path: 'holidays',
      view: HolidaysPage,
      menu: [may('manage') ? 'setUp' : seesOthers() ? 'daily' : 'own', 'holidays'],
    },
    (may('manage') || isEmployee) && {
      path: 'notices',
      view: NoticesPage,
      menu: [may('manage') ? 'year' : 'own', 'notices'],
    },
    { path: 'notice', view: NoticePage, under: 'notices' },
    may('manage') && { path: 'company-day', view: CompanyDayPage, menu: ['year', 'companyDay'] },
    may('read-payroll') && { path: 'payroll', view: PayrollPage, menu: ['year', 'payroll'] },
    may('manage') && { path: 'register', view: RegisterPage, menu: ['year', 'register'] },
    may('manage') && { path: 'year-end', view: YearEndPage, menu: ['year', 'yearEnd'] },
    may('manage') && { path: 'settlement', view: SettlementPage, menu: ['year', 'settlement'] },
    may('read-all') && { path: 'overdrafts', view: OverdraftsPage, menu: ['year', 'overdrafts'] },
    may('manage') && { path: 'kept-grants', view: KeptGrantsPage, menu: ['year', 'keptGrants'] },
    may('manage') && { path: 'leave-types', view: LeaveTypesPage, menu: ['setUp', 'typesAndRules'] },
    may('manage') && { path: 'policies', view: PoliciesPage, menu: ['setUp', 'policies'] },
    may('manage') && { path: 'policy', view: PolicyPage, under: 'policies' },
    may('manage') && { path: 'files', view: FilesPage, menu: ['setUp', 'files'] },
    may('manage') && { path: 'calendar-feeds', view: FeedsPage, menu: ['setUp', 'feeds'] },
    isEmployee && !may('manage') && { path: 'calendar-feeds', view: OwnFeedsPage, menu: ['own', 'feeds'] },
    may('manage') && { path: 'edits', view: EditsPage, menu: ['setUp', 'edits'] },
    may('administer') && { path: 'keys', view: KeysPage, menu: ['setUp', 'keys'] },
    may('administer') && {
      path: 'notifications',
      view: NotificationsPage,
      menu: ['setUp', 'notifications'],
      live: true,
    },
  ];
  return pages.filter((page) => page !== false);
}
