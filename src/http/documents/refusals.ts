// The problems that a route can answer with.
import { PROBLEM_STATUS, type ProblemCode } from '../../base/problem.js';
import type { Route } from '../route.js';

const TAKING_TIME: ProblemCode[] = ['overlap', 'not-employed'];
const TAKING_LEAVE: ProblemCode[] = ['insufficient-balance', 'no-working-days', 'calendar-not-covered'];

/** Those that its handler decides on, by a pattern for `method path`. The rest follow from the route's own fields. */
export const HANDLER_REFUSALS: [RegExp, ProblemCode[]][] = [
  [
    /^post \/v1\/\w+-plans(\/preview)?$/,
    [...TAKING_TIME, 'approval-id-taken', 'unknown-employee', 'no-approval-service'],
  ],
  [/^post \/v1\/leave-plans(\/preview)?$/, [...TAKING_LEAVE, 'leave-days-mismatch', 'unknown-leave-type']],
  [/^post \/v1\/overtime-plans(\/preview)?$/, ['weekly-limit']],
  [/^get \/v1\/\w+-plans$/, ['not-found']],
  [/^(post|put) \/v1\/(\w+-plans|approval-events)\/\{id\}\//, ['wrong-status']],
  [/^post .*\/request-approval$|^post \/v1\/approval-calls\/.*\/retry$/, ['no-approval-service']],
  [/^post \/v1\/approval-calls\/.*\/dismiss$/, ['wrong-status']],
  [/^put .*\/approval$/, ['approval-id-taken']],
  [/^post \/v1\/approval-events\/.*\/apply$/, [...TAKING_TIME, ...TAKING_LEAVE, 'weekly-limit']],
  [/^put \/v1\/employees\/\{employeeId\}$/, ['not-employed', 'permit-in-use']],
  [/^post .*\/adjustments$/, ['permit-in-use']],
  [/^put .*\/permits\/|^post \/v1\/carry-overs$/, ['permit-in-use', 'unknown-leave-type']],
  [/^get \/v1\/holidays$/, ['not-found', 'calendar-not-covered']],
  [/^(put|delete) \/v1\/holidays\//, ['overlap', 'insufficient-balance', 'calendar-not-covered']],
  [/^put \/v1\/leave-types\//, ['wrong-status']],
  [/^get \/v1\/events$/, ['cursor-expired']],
  [/^get .*\/entitlement$/, ['not-employed']],
  [/^post \/v1\/imports\//, ['invalid-file']],
  [/^post \/v1\/calendar-feeds$/, ['unknown-employee']],
  [/^get \/calendars\//, ['unavailable']],
  [/^post \/sign-in$/, ['unauthenticated']],
];

export const keyOf = ({ method, path }: Route) => `${method} ${path}`;

export const honoursIdempotencyKey = ({ method, roles }: Route) => method === 'post' && roles !== 'open';

export function refusalsOf(route: Route): ProblemCode[] {
  const { roles, params, query, body } = route;
  const when = (applies: unknown, ...codes: ProblemCode[]) => (applies ? codes : []);
  const codes = new Set([
    ...when(roles !== 'open', 'invalid-request', 'unauthenticated', 'forbidden', 'rate-limited', 'unavailable'),
    ...when(params ?? query ?? body, 'invalid-request'),
    ...when(params, 'not-found'),
    ...when(body, 'too-large', 'unsupported-media-type'),
    ...when(honoursIdempotencyKey(route), 'idempotency-key-reused'),
    ...HANDLER_REFUSALS.flatMap(([pattern, decided]) => when(pattern.test(keyOf(route)), ...decided)),
  ]);
  return (Object.keys(PROBLEM_STATUS) as ProblemCode[]).filter((code) => codes.has(code));
}
