// The problems that a route can answer with.
import { PROBLEM_STATUS, type ProblemCode } from '../../base/problem.js';
import type { Route } from '../route.js';

export const keyOf = ({ method, path }: Route) => `${method} ${path}`;

export const honoursIdempotencyKey = ({ method, needs }: Route) => method === 'post' && needs !== 'nothing';

export function refusalsOf(route: Route): ProblemCode[] {
  const { needs, params, query, body } = route;
  const when = (applies: unknown, ...codes: ProblemCode[]) => (applies ? codes : []);
  const codes = new Set([
    ...when(needs !== 'nothing', 'invalid-request', 'unauthenticated', 'forbidden', 'rate-limited', 'unavailable'),
    ...when(params ?? query ?? body, 'invalid-request'),
    ...when(params, 'not-found'),
    ...when(body, 'too-large', 'unsupported-media-type'),
    ...when(honoursIdempotencyKey(route), 'idempotency-key-reused'),
    ...(route.refusals ?? []),
  ]);
  return (Object.keys(PROBLEM_STATUS) as ProblemCode[]).filter((code) => codes.has(code));
}
