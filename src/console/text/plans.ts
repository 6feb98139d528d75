// How a plan is named in a heading, a list or a sentence.
import { REQUESTS } from '../../base/sentences/mail.js';
import { periodText } from '../../base/sentences/periods.js';
import type { Plan } from '../api/types.js';
import { formatDate, formatHours, formatLeave } from './format.js';
import { language, say } from './language.js';
import { kindName, leaveTypeName, statusName } from './words.js';

export function titleOf(plan: Plan): string {
  if (plan.kind !== 'leave-plan') return kindName(plan.kind);
  const type = leaveTypeName(plan.leaveType);
  return plan.replaces ? say(['{type} (change)', '{type} (변경)'], { type }) : type;
}

function amountOf(plan: Plan): string {
  if (plan.kind === 'leave-plan') return formatLeave(plan.leaveDays, plan.leaveHours);
  if (plan.kind === 'cancel-request') return say(plan.dates ? ['some days', '일부 날짜'] : ['the whole plan', '전체']);
  return plan.kind === 'overtime-plan' ? formatHours(plan.hours) : plan.destination;
}

export const headlineOf = (plan: Plan) => `${titleOf(plan)} · ${amountOf(plan)}`;

export function periodOf(plan: Plan): string {
  if (plan.kind === 'cancel-request' && plan.dates) return plan.dates.map(formatDate).join(' · ');
  if (plan.kind === 'cancel-request' && plan.target) return periodOf(plan.target);
  const period = plan.kind === 'overtime-plan' ? { ...plan, startDate: plan.date, endDate: plan.date } : plan;
  return periodText(period, language.value);
}

/** The plan that it asks to change or cancel. */
export function targetIdOf(plan: Plan): string | null {
  if (plan.kind === 'cancel-request') return plan.planId;
  return plan.kind === 'leave-plan' ? plan.replaces : null;
}

/** “Cancelled” would read as if the leave were gone, where only a request about it is, or another plan has taken its place. */
export function statusOf(plan: Plan): string {
  if (plan.status !== 'Cancelled') return statusName(plan.status);
  if (plan.replacedBy) return say(['Replaced', '대체됨']);
  return targetIdOf(plan) && !plan.approvedTime ? say(['Withdrawn', '철회']) : statusName(plan.status);
}

/** In a sentence. In Korean each ends in 신청, so the same particle follows them all. */
export const requestNameOf = (plan: Plan) =>
  say(plan.kind === 'leave-plan' && plan.replaces ? ['change request', '변경 신청'] : REQUESTS[plan.kind]);

/** What it books, in a sentence. The Korean words take different particles, so a phrase puts none after them. */
export const bookingNameOf = ({ kind }: Plan) => kindName(kind).toLowerCase();
