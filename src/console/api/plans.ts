// Reading plans whatever their kind.
import { api, readList } from './client.js';
import { Refusal, unless } from './problem.js';
import type { Answer, Params } from './routes.js';
import { PLAN_KINDS, planKindOf, type Plan, type PlanKind } from './types.js';

export type PlanFilter = Params<'/v1/leave-plans'>;
export type FoundPlan = Plan & Pick<Answer<'/v1/leave-plans/{id}'>, 'trouble'>;

/** A request to cancel a whole plan has only that plan's first and last day, without its gaps or times. */
async function withTarget<P extends Plan>(plan: P): Promise<P> {
  if (plan.kind !== 'cancel-request' || plan.dates) return plan;
  return { ...plan, target: await findPlan(plan.planId).catch(unless('not-found')) };
}

/** Some links name a plan without its kind. */
export async function findPlan(
  id: string,
  kindName?: string | null,
  query: { withTrouble?: boolean } = {},
): Promise<FoundPlan> {
  const known = planKindOf(kindName);
  for (const kind of known ? [known] : PLAN_KINDS) {
    const plan = await api.get(`/v1/${kind}s/{id}`, { id, ...query }).catch(unless('not-found'));
    if (plan) return withTarget(plan);
  }
  throw new Refusal({ code: 'not-found' });
}

/** The last of the plans that have taken its place, one after another, or else the plan itself. */
export async function latestOf(plan: Plan): Promise<Plan> {
  const seen = new Set<string>();
  let latest = plan;
  while (latest.replacedBy && !seen.has(latest.id)) {
    seen.add(latest.id);
    const next = await findPlan(latest.replacedBy).catch(unless('not-found'));
    latest = next ?? latest;
  }
  return latest;
}

/** The first `count` plans of these kinds, as one list. Ids are in the order of submission. */
export async function listPlans(kinds: readonly PlanKind[], filter: PlanFilter, count = Infinity) {
  const lists = await Promise.all(kinds.map((kind) => readList(`/v1/${kind}s`, filter, count)));
  const direction = filter.order === 'newest' ? -1 : 1;
  const plans = lists.flatMap(({ items }): Plan[] => items).sort((a, b) => (a.id < b.id ? -direction : direction));
  const items = await Promise.all(plans.slice(0, count).map(withTarget));
  return { items, next: plans.length > count || lists.some(({ next }) => next) };
}
