// The page and its filters live in the address's fragment, so that Back, reload and a shared link all work.
import { queryOf, type Query } from './api/routes.js';
import type { PlanKind } from './api/types.js';
import { store } from './store.js';

export interface PageProps {
  params: Partial<Record<string, string>>;
}

function current(): PageProps & { page: string } {
  const [, page = '', query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = store(current());
addEventListener('hashchange', () => route.set(current()));

export const linkTo = (page: string, params: Query = {}) => `#/${page}${queryOf(params)}`;
export const employeeLink = (id: string) => linkTo('employee', { id });
export const policyLink = (id: string) => linkTo('policy', { id });
export const planLink = (id: string, kind?: PlanKind) => linkTo('plan', { id, kind });

/** Changes this page's filters without adding to the history. */
export function setParams(changes: Query): void {
  history.replaceState(null, '', linkTo(route.value.page, { ...route.value.params, ...changes }));
  route.set(current());
}

/** The props that tie a field to one of this page's filters. */
export const bindParam = (name: string, byDefault = '') => ({
  value: route.value.params[name] ?? byDefault,
  onValue: (value: string) => setParams({ [name]: value }),
});
