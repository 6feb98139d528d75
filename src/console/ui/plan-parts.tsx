// How a plan of any kind is shown wherever it appears.
import { useSharedGet } from '../api/hooks.js';
import { plansPath, v1 } from '../api/paths.js';
import type { CountedDay, Employee, Plan, PlanKind, PlanStatus } from '../api/types.js';
import { employeeLink, planLink } from '../route.js';
import { formatDate, formatDay, formatDays, formatHours, formatRange } from '../text/format.js';
import { kindName, leaveTypeName, statusName, word } from '../text/words.js';
import { Badge, type Tone } from './layout.js';
import { Table } from './table.js';

const TONES: Record<PlanStatus, Tone> = {
  Planned: 'info',
  Drafting: 'warn',
  InApproval: 'warn',
  Approved: 'good',
  Rejected: 'bad',
  DraftFailed: 'bad',
  Cancelled: 'plain',
};

export const StatusBadge = ({ status }: { status: PlanStatus }) => (
  <Badge tone={TONES[status]}>{statusName(status)}</Badge>
);

export const kindOf = (plan: Plan): PlanKind =>
  'leaveType' in plan ? 'leave-plan' : 'destination' in plan ? 'trip-plan' : 'overtime-plan';

export const titleOf = (plan: Plan) => ('leaveType' in plan ? leaveTypeName(plan.leaveType) : kindName(kindOf(plan)));

export const amountOf = (plan: Plan) =>
  'leaveDays' in plan ? formatDays(plan.leaveDays) : 'hours' in plan ? formatHours(plan.hours) : plan.destination;

export const timesOf = ({ startTime, endTime }: Plan) =>
  startTime || endTime ? `${startTime ?? ''}–${endTime ?? ''}` : '';

export const periodOf = (plan: Plan) =>
  `${'date' in plan ? formatDate(plan.date) : formatRange(plan.startDate, plan.endDate)} ${timesOf(plan)}`.trim();

export function EmployeeLink({ id }: { id: string }) {
  const name = useSharedGet<Employee>(v1('employees', id)).data?.name;
  return (
    <a href={employeeLink(id)}>
      <bdi>{name ?? id}</bdi> {name && <span class="muted">{id}</span>}
    </a>
  );
}

/** The link works even while the plan itself is not loaded. */
export const PlanLink = ({ id, plan }: { id: string; plan?: Plan }) => (
  <span class="plan-summary">
    <a href={planLink(id, plan && kindOf(plan))}>{plan ? periodOf(plan) : word('openPlan')}</a>
    {plan && <StatusBadge status={plan.status} />}
  </span>
);

/** Whose plan it is, and for what, from its id alone. */
export function PlanSummary({ id, kind }: { id: string; kind: PlanKind }) {
  const plan = useSharedGet<Plan>(plansPath(kind, id)).data;
  return (
    <div class="plan-summary">
      {plan && <EmployeeLink id={plan.employeeId} />}
      {plan && <span>{titleOf(plan)}</span>}
      <PlanLink id={id} plan={plan} />
    </div>
  );
}

export const PlanTable = ({ plans, withEmployee = false }: { plans: Plan[]; withEmployee?: boolean }) => (
  <Table
    rows={plans}
    terse
    columns={[
      { title: word('period'), cell: (plan) => <a href={planLink(plan.id, kindOf(plan))}>{periodOf(plan)}</a> },
      withEmployee && { title: word('employee'), cell: (plan) => <EmployeeLink id={plan.employeeId} /> },
      { title: word('kind'), cell: (plan) => `${titleOf(plan)} · ${amountOf(plan)}` },
      { title: word('approvalId'), cell: (plan) => plan.approvalId },
      { title: word('status'), cell: (plan) => <StatusBadge status={plan.status} /> },
    ]}
  />
);

export const DayList = ({ days }: { days: CountedDay[] }) => (
  <ul class="chips">
    {days.map(({ date, days: amount }) => (
      <li key={date}>
        {formatDay(date)}
        {amount !== 1 && <span class="muted"> · {formatDays(amount)}</span>}
      </li>
    ))}
  </ul>
);
