// How a plan of any kind is shown wherever it appears.
import { useLoad } from '../api/hooks.js';
import { findPlan } from '../api/plans.js';
import type { LeavePlan, Plan, PlanStatus } from '../api/types.js';
import { planLink } from '../route.js';
import { formatDay, formatLeave } from '../text/format.js';
import { headlineOf, periodOf, statusOf, titleOf } from '../text/plans.js';
import { word } from '../text/words.js';
import { employeeColumn, EmployeeLink } from './employee-link.js';
import { Badge, type Tone } from './layout.js';
import type { ListProps } from './states.js';
import { ListTable } from './table.js';

export const STATUS_TONES: Record<PlanStatus, Tone> = {
  Planned: 'info',
  Drafting: 'warn',
  InApproval: 'warn',
  Approved: 'good',
  Rejected: 'bad',
  DraftFailed: 'bad',
  Cancelled: 'plain',
};

export const StatusBadge = ({ plan }: { plan: Plan }) => (
  <Badge tone={STATUS_TONES[plan.status]}>{statusOf(plan)}</Badge>
);

/** The link works even while the plan itself is not loaded. */
export const PlanLink = ({ id, plan }: { id: string; plan?: Plan }) => (
  <span class="plan-summary">
    <a href={planLink(id, plan?.kind)}>{plan ? periodOf(plan) : word('openPlan')}</a>
    {plan && <StatusBadge plan={plan} />}
  </span>
);

interface PlanSummaryProps {
  id: string;
  kind?: string | null;
  withEmployee?: boolean;
}

/** Whose plan it is, and for what, from its id alone. */
export function PlanSummary({ id, kind, withEmployee }: PlanSummaryProps) {
  const plan = useLoad(id, () => findPlan(id, kind)).data;
  return (
    <div class="plan-summary">
      {plan && withEmployee && <EmployeeLink id={plan.employeeId} />}
      {plan && <span>{titleOf(plan)}</span>}
      <PlanLink id={id} plan={plan} />
    </div>
  );
}

export const PlanTable = ({ withEmployee = false, ...list }: ListProps<Plan> & { withEmployee?: boolean }) => (
  <ListTable
    {...list}
    terse
    columns={[
      { title: word('period'), cell: (plan) => <a href={planLink(plan.id, plan.kind)}>{periodOf(plan)}</a> },
      withEmployee && employeeColumn(),
      { title: word('kind'), cell: headlineOf },
      { title: word('approvalId'), cell: (plan) => plan.approvalId },
      { title: word('status'), cell: (plan) => <StatusBadge plan={plan} /> },
    ]}
  />
);

export const DayList = ({ days, leaveDays, leaveHours }: Pick<LeavePlan, 'days' | 'leaveDays' | 'leaveHours'>) => (
  <ul class="chips">
    {days.map(({ date, days: amount }) => (
      <li key={date}>
        {formatDay(date)}
        {amount !== 1 && <span class="muted"> · {formatLeave(amount, (amount * leaveHours) / leaveDays)}</span>}
      </li>
    ))}
  </ul>
);
