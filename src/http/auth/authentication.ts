// From a credential to a caller with the rights that they have now.
import type { Sql } from '../../base/database/sql.js';
import { indexBy } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { Parts } from '../../context.js';
import { erasedNamesAmong } from '../../people/names.js';
import { sharedRead } from '../overload.js';
import { keyIdentities } from './api-keys.js';
import { callerOf, type Authenticator, type EmployeeAccess, type Identity } from './caller.js';
import { ClaimReader } from './claims.rules.js';
import { sessionIdentities } from './sessions.js';

/** By the id or alias that was asked for. */
export async function accessOfEmployees(sql: Sql, names: string[]): Promise<Map<string, EmployeeAccess>> {
  const employees = await sql.rows<EmployeeAccess & { asked: string }>`
    SELECT known.name AS asked, "employeeId", leads, "hiredOn", "lastWorkingDay", accrual, "accrualFrom", "earlierEmployments"
    FROM employee_names known JOIN employees USING ("employeeId") WHERE known.name = ANY (${names}::text[])`;
  return indexBy(employees, ({ asked }) => asked);
}

export function authenticatorFor(
  { database: { sql }, settings, context, log }: Parts,
  adminKey: string,
): Authenticator {
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = settings;
  const claims = new ClaimReader(settings);
  const identityOfKey = keyIdentities(sql, adminKey);
  const identityOfSession = sessionIdentities(sql, context.clock);
  const identityOfToken =
    issuer && audience
      ? import('./tokens.js').then(({ tokenIdentities }) => tokenIdentities(issuer, audience, claims, log))
      : undefined;
  const accessOf = sharedRead((names) => accessOfEmployees(sql, names));

  /** API keys come first, so they work while an OIDC issuer is away. */
  const identityOfBearer = async (bearer: string): Promise<Identity | undefined> =>
    (await identityOfKey(bearer)) ?? (await identityOfToken)?.(bearer);

  return async (credential) => {
    const identity = await ('bearer' in credential
      ? identityOfBearer(credential.bearer)
      : identityOfSession(credential.session));
    if (!identity) return undefined;
    const employee = identity.role === 'employee' ? identity.employee : null;
    const access = employee ? await accessOf(employee) : undefined;
    // Erasure deletes keys and sessions, but cannot reach a token.
    if (employee && !access && identity.via === 'token' && (await erasedNamesAmong(sql, [employee])).size > 0)
      throw new Problem('forbidden', { why: 'left' });
    return callerOf(identity, access, () => context.clock.today());
  };
}
