// A message meets its plan.
import type { Cause } from '../../base/causes.js';
import { kindOf } from '../context.js';
import type { Desk } from '../desk.js';
import type { Plan } from '../plan.js';
import { verdictOf } from '../state-table.rules.js';
import { isDecision, type Judgement, type Message } from './message.js';

export const causeOf = ({ id }: Message): Cause => ({ code: 'message', ref: id });

export const APPLIED: Judgement = { outcome: 'applied', finding: null };
export const PASSING: Judgement = { outcome: 'ignored', finding: { code: 'passing-state' } };
export const QUEUED: Judgement = { outcome: 'parked', finding: { code: 'queued' } };

/** Gives the message its outcome by the state table, and applies it if it should be. */
export function judge(desk: Desk, message: Message, plan: Plan): Judgement {
  if (!isDecision(message)) return PASSING;
  const { status } = message;
  const planStatus = plan.status;
  const { isFinal } = kindOf(desk.context, plan);
  const outcome = verdictOf(plan, message, isFinal);
  desk.do(plan, { do: 'receive', message }, { cause: causeOf(message) });
  if (outcome === 'applied') return APPLIED;
  const isStale = outcome === 'conflict' && status === 'Cancel' && !isFinal;
  return { outcome, finding: isStale ? { code: 'stale-cancel' } : { code: 'plan-status', status, planStatus } };
}
