// From the claims of a verified token to a caller.
import { z } from 'zod';
import { anyCase, externalId } from '../../base/fields.js';
import { integerAsText, isObject } from '../../base/json.js';
import { distinct } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { Settings } from '../../base/settings.js';
import type { Caller } from './caller.js';
import { ROLES, type Role } from './roles.js';

type Claims = Record<string, unknown>;
export type ClaimNames = Pick<Settings, 'OIDC_ROLE_CLAIM' | 'OIDC_EMPLOYEE_CLAIM'>;

const roleWord = anyCase(ROLES);
const subjectText = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u);

/** The whole name comes first, because a name can be a URL. Otherwise dots lead into objects. */
const claimNamed = (claims: Claims, name: string) =>
  claims[name] ?? name.split('.').reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), claims);

function roleIn(claims: Claims, name: string): Role {
  const roles = distinct([claimNamed(claims, name)].flat().map((word) => roleWord.safeParse(word).data));
  if (roles.includes('admin')) return 'admin';
  if (roles[0] && roles.length === 1) return roles[0];
  throw new Problem('forbidden', `The token's claim ${name} must name exactly one of the roles ${ROLES.join(', ')}.`);
}

function employeeIn(claims: Claims, name: string): string {
  const { data } = externalId.safeParse(claimNamed(claims, name));
  if (data) return data;
  throw new Problem('forbidden', `A token with the role employee must give an employeeId in its claim ${name}.`);
}

export function callerOf(claims: Claims, names: ClaimNames): Caller {
  const role = roleIn(claims, names.OIDC_ROLE_CLAIM);
  const employeeId = role === 'employee' ? employeeIn(claims, names.OIDC_EMPLOYEE_CLAIM) : null;
  // A token from the client-credentials flow may have no subject.
  const { data: subject } = subjectText.safeParse(integerAsText(claims.sub ?? claims.client_id ?? employeeId ?? role));
  if (!subject) throw new Problem('unauthenticated', "The token's claim sub must be 1 to 255 printable characters.");
  return {
    // An answer that is kept under an idempotency key must not reach the same person with other rights.
    id: ['token', role, encodeURIComponent(employeeId ?? ''), subject].join(':'),
    name: `${subject} (token)`,
    role,
    employeeId,
    scope: employeeId ? { self: employeeId, teams: [] } : 'all',
  };
}
