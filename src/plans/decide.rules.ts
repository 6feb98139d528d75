// Every transition of a plan. Nothing else says what a command does, or names an event.
import type { IsoDate } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import { invalidField, Problem } from '../base/problem.js';
import type { Effect, Kind } from './kind.js';
import { isLive, STATUS_EVENTS, type EventName, type Plan, type PlanPatch, type PlanStatus } from './plan.js';
import { effectOf, isLatestApproval, outcomeOf, type DecisionMessage } from './state-table.rules.js';

export type Command =
  | Effect
  /** A caller names the plan's document. */
  | { do: 'link'; approvalId: string }
  | { do: 'request-approval' }
  /** The approval system has opened a draft, which the employee must submit there. */
  | { do: 'open-draft'; draftUrl: string }
  /** The approval system has made the document that was asked for, perhaps too late. */
  | { do: 'adopt'; approvalId: string }
  | { do: 'fail-draft' }
  | { do: 'approve'; at: string }
  | { do: 'reject'; reason: string }
  /** `dates` are those whose count changed. */
  | { do: 'recount'; details: unknown; dates?: IsoDate[] }
  /** A decision, as far as the state table lets it. */
  | { do: 'receive'; message: DecisionMessage }
  /** A decision that an operator lets win. `details` are those of a plan that comes back to life. */
  | { do: 'overrule'; message: DecisionMessage; details?: unknown }
  /** The plan's document turns out to describe another plan. */
  | { do: 'hand-over'; to: string };

export interface PlanEvent {
  /** What is only `noted` makes no version, and is not published. */
  name: EventName | 'noted';
  patch: PlanPatch;
  /** The days that it is about, unless that is the whole plan. */
  dates?: IsoDate[];
}

export const wrongStatus = (
  plan: { id: string; status: PlanStatus },
  why: 'not-planned' | 'not-live' | 'not-approved' | 'final',
) => new Problem('wrong-status', { why, planId: plan.id, planStatus: plan.status });

/** A draft's address signs in whoever has it, so it is kept only while it is of use. */
const enter = (status: PlanStatus, patch?: PlanPatch): PlanEvent[] => [
  { name: STATUS_EVENTS[status], patch: Object.assign({}, patch, { status, draftUrl: null }) },
];

const fromPlanned = (plan: Plan, events: PlanEvent[]) =>
  plan.status === 'Planned' ? events : wrongStatus(plan, 'not-planned');

const refusalIfFinal = (kind: Kind, plan: Plan) =>
  kind.isFinal && plan.status === 'Approved' ? wrongStatus(plan, 'final') : undefined;

function cancel(kind: Kind, plan: Plan, dates: IsoDate[] | null): PlanEvent[] | Problem {
  if (plan.status === 'Cancelled') return [];
  if (!isLive(plan)) return wrongStatus(plan, 'not-live');
  if (!dates) return enter('Cancelled');
  if (!kind.without) return invalidField('dates', { code: 'malformed', why: 'cancelled-whole', kind: kind.name });
  const outside = dates.find((date) => date < plan.startDate || date > plan.endDate);
  if (outside)
    return invalidField('dates', {
      code: 'outside-plan',
      date: outside,
      message: `${outside} is not within the plan, ${plan.startDate} to ${plan.endDate}`,
    });
  const details = kind.without(plan, dates);
  if (details === plan.details) return [];
  return details ? [{ name: 'recounted', patch: { details }, dates: distinct(dates).sort() }] : enter('Cancelled');
}

/** The decision's effect, if it is to have one. Either way an approval's time is kept, to tell a stale Cancel by. */
function eventsOf(plan: Plan, message: DecisionMessage, takesEffect: boolean, more?: PlanPatch): PlanEvent[] {
  const seen = isLatestApproval(plan, message) ? { lastApprovalAt: message.occurredAt } : undefined;
  if (!takesEffect) return seen ? [{ name: 'noted', patch: seen }] : [];
  const effect = effectOf(message);
  return enter(effect.status, Object.assign(effect, seen, more));
}

const receive = (kind: Kind, plan: Plan, message: DecisionMessage) =>
  eventsOf(plan, message, outcomeOf(plan, message, kind.isFinal) === 'applied');

/** A copy of the plan as the decision would leave it. */
export const afterDecision = (kind: Kind, plan: Plan, message: DecisionMessage): Plan =>
  receive(kind, plan, message).reduce((state, { patch }) => ({ ...state, ...patch }), plan);

function overrule(kind: Kind, plan: Plan, message: DecisionMessage, details: unknown): PlanEvent[] | Problem {
  if (effectOf(message).status === plan.status) return eventsOf(plan, message, false);
  const revived = details === undefined ? undefined : { details, replacedBy: null };
  return refusalIfFinal(kind, plan) ?? eventsOf(plan, message, true, revived);
}

/** What the command makes happen, or why it is refused. A repeat of a command makes nothing happen. */
export function decide(kind: Kind, plan: Plan, command: Command): PlanEvent[] | Problem {
  const { status } = plan;
  switch (command.do) {
    case 'receive':
      return receive(kind, plan, command.message);
    case 'overrule':
      return overrule(kind, plan, command.message, command.details);
    case 'link':
      if (plan.approvalId === command.approvalId) return [];
      return fromPlanned(plan, enter('InApproval', { approvalId: command.approvalId }));
    case 'request-approval':
      return status === 'Drafting' ? [] : fromPlanned(plan, enter('Drafting'));
    case 'open-draft':
      return status === 'Drafting' ? [{ name: 'noted', patch: { draftUrl: command.draftUrl } }] : [];
    case 'adopt':
      // One that has ended takes its late document too, so that a decision on that document finds it.
      if (plan.approvalId !== null || !['Drafting', 'DraftFailed', 'Cancelled'].includes(status)) return [];
      return enter(status === 'Drafting' ? 'InApproval' : status, { approvalId: command.approvalId });
    case 'fail-draft':
      return status === 'Drafting' ? enter('DraftFailed') : [];
    case 'approve':
      if (status === 'Approved') return [];
      return fromPlanned(plan, enter('Approved', { approvedTime: command.at }));
    case 'reject':
      if (status === 'Rejected') return [];
      return fromPlanned(plan, enter('Rejected', { rejectReason: command.reason }));
    case 'cancel':
      return refusalIfFinal(kind, plan) ?? cancel(kind, plan, command.dates);
    case 'give-way':
      return isLive(plan) ? enter('Cancelled', { replacedBy: command.to }) : [];
    case 'hand-over':
      return refusalIfFinal(kind, plan) ?? enter('Cancelled', { approvalId: null, replacedBy: command.to });
    case 'recount':
      return [{ name: 'recounted', patch: { details: command.details }, dates: command.dates }];
  }
}
