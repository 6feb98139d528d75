import type { Route, Services } from '../route.js';
import { accessRoutes } from './access.js';
import { accrualRoutes } from './accruals.js';
import { approvalCallRoutes } from './approval-calls.js';
import { approvalEventRoutes } from './approval-events.js';
import { awayRoutes } from './away.js';
import { balanceRoutes } from './balances.js';
import { countRoutes } from './counts.js';
import { editRoutes } from './edits.js';
import { employeeBalanceRoutes } from './employee-balances.js';
import { employeeRoutes } from './employees.js';
import { eventRoutes } from './events.js';
import { fileRoutes } from './files.js';
import { holidayRoutes } from './holidays.js';
import { leaveTypeRoutes } from './leave-types.js';
import { mailRoutes } from './mail.js';
import { membershipRoutes } from './memberships.js';
import { newHireRoutes } from './new-hires.js';
import { noticeRoutes } from './notices.js';
import { operationRoutes } from './operations.js';
import { payrollRoutes } from './payroll.js';
import { permitRoutes } from './permits.js';
import { planCommandRoutes, planRoutes } from './plans.js';
import { policyRoutes } from './policies.js';
import { setUpRoutes } from './set-up.js';
import { settlementRoutes } from './settlements.js';
import { shiftRoutes } from './shifts.js';
import { signInRoutes } from './sign-in.js';
import { statementRoutes } from './statements.js';
import { teamRoutes } from './teams.js';
import { webhookRoutes } from './webhooks.js';
import { yearRoutes } from './year.js';

/** Express tries them in order, so the busiest come first. */
export const allRoutes = (services: Services): Route[] => [
  ...services.context.kinds.flatMap((kind) => planRoutes(services, kind)),
  ...approvalEventRoutes(services),
  ...services.context.kinds.flatMap((kind) => planCommandRoutes(services, kind)),
  ...[
    employeeRoutes,
    shiftRoutes,
    membershipRoutes,
    balanceRoutes,
    employeeBalanceRoutes,
    statementRoutes,
    permitRoutes,
    accrualRoutes,
    policyRoutes,
    holidayRoutes,
    leaveTypeRoutes,
    newHireRoutes,
    teamRoutes,
    yearRoutes,
    settlementRoutes,
    payrollRoutes,
    noticeRoutes,
    editRoutes,
    eventRoutes,
    webhookRoutes,
    fileRoutes,
    approvalCallRoutes,
    mailRoutes,
    accessRoutes,
    signInRoutes,
    awayRoutes,
    operationRoutes,
    countRoutes,
    setUpRoutes,
  ].flatMap((routesOf) => routesOf(services)),
];
