// A waiting change and its original are both live, yet only one of them will stand.
import { Problem } from '../base/problem.js';
import { isWaiting, type PlanCore } from './plan.js';

/** Each one doubles the scenarios that every limit is checked against. */
const MAX_WAITING_CHANGES = 3;

/** Whether `change` waits to take the place of `original`. */
export const waitsToReplace = (change: PlanCore, original: PlanCore) =>
  change.targetId === original.id && change.kind === original.kind && isWaiting(change);

/** Each set of these live plans that can stand once the changes among them are decided. The first has every original. */
export function scenariosOf<P extends PlanCore>(livePlans: P[]): P[][] {
  let scenarios = [livePlans];
  for (const change of livePlans.filter((plan) => plan.targetId !== null && isWaiting(plan))) {
    const original = livePlans.find((plan) => waitsToReplace(change, plan));
    if (!original) continue;
    scenarios = scenarios.flatMap((plans) => [change, original].map((gone) => plans.filter((plan) => plan !== gone)));
  }
  return scenarios;
}

export const changePending = ({ id, kind }: PlanCore) => new Problem('change-pending', { planId: id, planKind: kind });

/** `waiting` are the employee's waiting changes and cancel requests. */
export function requireNonePending(request: PlanCore, target: PlanCore, waiting: PlanCore[]): void {
  const rival = waiting.find(({ targetId }) => targetId === target.id);
  if (rival) throw changePending(rival);
  if (!waitsToReplace(request, target)) return;
  if (waiting.filter(({ kind }) => kind === request.kind).length < MAX_WAITING_CHANGES) return;
  throw new Problem('change-pending', { employeeId: request.employeeId, limit: MAX_WAITING_CHANGES });
}
