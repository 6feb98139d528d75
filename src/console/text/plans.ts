// How a plan is named in a heading, a list or a sentence.
import { timesOf } from '../../base/sentences/formats.js';
import type { Plan } from '../api/types.js';
import { formatDate, formatDayList, formatHours, formatLeave, formatRange } from './format.js';
import { say } from './language.js';
import { kindName, leaveTypeName } from './words.js';

export function titleOf(plan: Plan): string {
  if (plan.kind !== 'leave-plan') return kindName(plan.kind);
  const type = leaveTypeName(plan.leaveType);
  return plan.replaces ? say(['{type} (change)', '{type} (변경)'], { type }) : type;
}

function amountOf(plan: Plan): string {
  if (plan.kind === 'leave-plan') return formatLeave(plan.leaveDays, plan.leaveHours);
  if (plan.kind === 'cancel-request') return plan.dates ? formatDayList(plan.dates) : say(['the whole plan', '전체']);
  return plan.kind === 'overtime-plan' ? formatHours(plan.hours) : plan.destination;
}

export const headlineOf = (plan: Plan) => `${titleOf(plan)} · ${amountOf(plan)}`;

export function periodOf(plan: Plan): string {
  const dates = plan.kind === 'overtime-plan' ? formatDate(plan.date) : formatRange(plan.startDate, plan.endDate);
  const times = (plan.kind === 'leave-plan' || plan.kind === 'overtime-plan') && timesOf(plan);
  const skipped = plan.kind === 'leave-plan' && plan.skipDates.length > 0 && formatDayList(plan.skipDates);
  return [dates, times, skipped && say(['(except {skipped})', '({skipped} 제외)'], { skipped })]
    .filter(Boolean)
    .join(' ');
}
