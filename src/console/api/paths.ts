// Paths are relative, so that the console also works under a proxy's path prefix.
import { Refusal } from './problem.js';

export type Query = Record<string, string | number | boolean | null | undefined>;

export function queryOf(params: Query): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value != null && value !== '') query.set(name, String(value));
  return query.size > 0 ? `?${query}` : '';
}

/** Fills in a path such as `/v1/employees/{employeeId}`. The other parameters make the query. */
export function urlOf(path: string, params: Query = {}): string {
  const query = { ...params };
  const filled = path.slice(1).replace(/\{(\w+)\}/g, (_, name: string) => {
    const segment = String(params[name] ?? '');
    // The browser would turn any of these into the path of another route.
    if (['', '.', '..'].includes(segment)) throw new Refusal({ code: 'not-found' });
    query[name] = null;
    return encodeURIComponent(segment);
  });
  return filled + queryOf(query);
}
