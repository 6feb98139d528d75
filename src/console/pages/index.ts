import type { ComponentType } from 'preact';
import type { Role } from '../api/types.js';
import type { PageProps } from '../route.js';
import type { word } from '../text/words.js';
import { AttentionPage } from './attention/page.js';
import { CalendarPage } from './calendar/page.js';
import { EmployeesPage } from './employees/list.js';
import { EmployeePage } from './employees/page.js';
import { FilesPage } from './files/page.js';
import { HolidaysPage } from './holidays/page.js';
import { PlansPage } from './plans/list.js';
import { PlanPage } from './plans/page.js';
import { RequestPage } from './plans/request.js';

interface PageEntry {
  path: string;
  view: ComponentType<PageProps>;
  roles: Role[];
  /** Its name in the menu, or else the path of the menu entry that it belongs under. */
  menu?: Parameters<typeof word>[0];
  under?: string;
}

const STAFF: Role[] = ['admin', 'service', 'reader'];

/** A role's first page is its home. The server decides what a role may do; this only hides what it would refuse. */
export const PAGES: PageEntry[] = [
  { path: 'attention', view: AttentionPage, roles: ['admin'], menu: 'attention' },
  { path: 'employees', view: EmployeesPage, roles: STAFF, menu: 'employees' },
  { path: 'employee', view: EmployeePage, roles: STAFF, under: 'employees' },
  { path: 'request', view: RequestPage, roles: ['admin', 'service'], under: 'employees' },
  { path: 'plans', view: PlansPage, roles: STAFF, menu: 'plans' },
  { path: 'plan', view: PlanPage, roles: STAFF, under: 'plans' },
  { path: 'calendar', view: CalendarPage, roles: STAFF, menu: 'calendar' },

  { path: 'employee', view: EmployeePage, roles: ['employee'], menu: 'myLeave' },
  { path: 'request', view: RequestPage, roles: ['employee'], menu: 'requestLeave' },
  { path: 'plan', view: PlanPage, roles: ['employee'], under: 'employee' },

  { path: 'holidays', view: HolidaysPage, roles: ['admin', 'employee'], menu: 'holidays' },
  { path: 'files', view: FilesPage, roles: ['admin'], menu: 'files' },
];
