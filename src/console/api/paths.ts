// Paths are relative, so that the console also works under a proxy's path prefix.
import type { PlanKind } from './types.js';

export type Query = Record<string, string | number | boolean | null | undefined>;

export function queryOf(params: Query): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value != null && value !== '') query.set(name, String(value));
  return query.size > 0 ? `?${query}` : '';
}

export const v1 = (...segments: string[]) => `v1/${segments.map(encodeURIComponent).join('/')}`;

export const plansPath = (kind: PlanKind, ...segments: string[]) => v1(`${kind}s`, ...segments);
