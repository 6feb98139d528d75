import type { Route } from '../route.js';
import type { Services } from '../services.js';
import { accessRoutes } from './access.js';
import { accrualRoutes } from './accruals.js';
import { approvalCallRoutes } from './approval-calls.js';
import { approvalEventRoutes } from './approval-events.js';
import { calendarRoutes } from './calendar.js';
import { employeeRoutes } from './employees.js';
import { eventRoutes } from './events.js';
import { fileRoutes } from './files.js';
import { leaveTypeRoutes } from './leave-types.js';
import { operationRoutes } from './operations.js';
import { permitRoutes } from './permits.js';
import { planCommandRoutes } from './plan-commands.js';
import { planRoutes } from './plans.js';
import { yearRoutes } from './year.js';

/** Express tries them in order, so the busiest come first. */
export const allRoutes = (services: Services): Route[] => [
  ...services.context.kinds.flatMap((kind) => planRoutes(services, kind)),
  ...approvalEventRoutes(services),
  ...services.context.kinds.flatMap((kind) => planCommandRoutes(services, kind)),
  ...[
    employeeRoutes,
    permitRoutes,
    accrualRoutes,
    calendarRoutes,
    leaveTypeRoutes,
    yearRoutes,
    eventRoutes,
    fileRoutes,
    approvalCallRoutes,
    accessRoutes,
    operationRoutes,
  ].flatMap((routesOf) => routesOf(services)),
];
