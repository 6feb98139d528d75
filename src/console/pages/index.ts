import type { ComponentType } from 'preact';
import type { PageProps } from '../route.js';
import { may, me, seesOthers } from '../session.js';
import { FeedsPage, OwnFeedsPage } from './access/feeds.js';
import { KeysPage } from './access/keys.js';
import { AttentionPage } from './attention/page.js';
import { KeptGrantsPage } from './balances/kept-grants.js';
import { OverdraftsPage } from './balances/overdrafts.js';
import { RegisterPage } from './balances/register.js';
import { CalendarPage } from './calendar/page.js';
import { EditsPage } from './edits/page.js';
import { EmployeesPage } from './employees/list.js';
import { EmployeePage } from './employees/page.js';
import { FilesPage } from './files/page.js';
import { HolidaysPage } from './holidays.js';
import { NotificationsPage } from './notifications/page.js';
import { PlansPage } from './plans/list.js';
import { PlanPage } from './plans/page.js';
import { PolicyPage } from './policies/editor.js';
import { PoliciesPage } from './policies/list.js';
import { RequestPage } from './requests/page.js';
import { LeaveTypesPage } from './rules/page.js';
import { SetUpPage } from './set-up.js';
import { CompanyDayPage } from './year/company-day.js';
import { NoticePage } from './year/notice.js';
import { NoticesPage } from './year/notices.js';
import { PayrollPage } from './year/payroll.js';
import { SettlementPage } from './year/settlement.js';
import { YearEndPage } from './year/year-end.js';

export interface PageEntry {
  path: string;
  view: ComponentType<PageProps>;
  /** For a page that the menu does not name: the path of the one that it belongs under. */
  under?: string;
  /** It refreshes by itself, so none of its loads may be costly. */
  live?: boolean;
}

/** The pages that the caller may open, of which the first is home. menu/entries.ts arranges them. */
export function pagesOfCaller(): PageEntry[] {
  const isEmployee = me().employeeId !== null;
  const pages: (PageEntry | false)[] = [
    may('manage') && { path: 'attention', view: AttentionPage, live: true },
    isEmployee && { path: 'me', view: EmployeePage, live: true },
    seesOthers() && { path: 'employees', view: EmployeesPage },
    { path: 'employee', view: EmployeePage, under: seesOthers() ? 'employees' : 'me', live: true },
    may('request') && { path: 'request', view: RequestPage, under: isEmployee ? undefined : 'employees' },
    seesOthers() && { path: 'plans', view: PlansPage, live: true },
    { path: 'plan', view: PlanPage, under: seesOthers() ? 'plans' : 'me', live: true },
    { path: 'calendar', view: CalendarPage },
    { path: 'holidays', view: HolidaysPage },
    (may('manage') || isEmployee) && { path: 'calendar-feeds', view: may('manage') ? FeedsPage : OwnFeedsPage },
    (may('manage') || isEmployee) && { path: 'notices', view: NoticesPage },
    { path: 'notice', view: NoticePage, under: 'notices' },
    may('read-all') && { path: 'overdrafts', view: OverdraftsPage },
    may('read-payroll') && { path: 'payroll', view: PayrollPage },
    may('manage') && { path: 'company-day', view: CompanyDayPage },
    may('manage') && { path: 'register', view: RegisterPage },
    may('manage') && { path: 'year-end', view: YearEndPage },
    may('manage') && { path: 'settlement', view: SettlementPage },
    may('manage') && { path: 'kept-grants', view: KeptGrantsPage },
    may('manage') && { path: 'set-up', view: SetUpPage },
    may('manage') && { path: 'leave-types', view: LeaveTypesPage },
    may('manage') && { path: 'policies', view: PoliciesPage },
    may('manage') && { path: 'policy', view: PolicyPage, under: 'policies' },
    may('manage') && { path: 'files', view: FilesPage },
    may('manage') && { path: 'edits', view: EditsPage },
    may('administer') && { path: 'keys', view: KeysPage },
    may('administer') && { path: 'notifications', view: NotificationsPage, live: true },
  ];
  return pages.filter((page) => page !== false);
}
