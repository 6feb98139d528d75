// From a credential to a caller with the rights that they have now.
import type { Sql } from '../../base/database/sql.js';
import { indexBy } from '../../base/lists.js';
import type { Parts } from '../../context.js';
import { erasedNamesAmong } from '../../people/names.js';
import { keyHolders } from './api-keys.js';
import { callerOf, refusal, type Authenticator, type EmployeeAccess, type Identity } from './caller.js';
import { ClaimReader } from './claims.rules.js';
import { sessionHolders } from './sessions.js';
import { sharedRead } from './shared-read.js';

/** By the id or alias that was asked for. */
export async function standingsOf(sql: Sql, names: string[]): Promise<Map<string, EmployeeAccess>> {
  const standings = await sql.rows<EmployeeAccess & { asked: string }>`
    SELECT known.name AS asked, "employeeId", leads, "hiredOn", "lastWorkingDay", accrual, "accrualFrom", "earlierEmployments"
    FROM employee_names known JOIN employees USING ("employeeId") WHERE known.name = ANY (${names}::text[])`;
  return indexBy(standings, ({ asked }) => asked);
}

export function authenticatorFor(
  { database: { sql }, settings, context, log }: Parts,
  adminKey: string,
): Authenticator {
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = settings;
  const claims = new ClaimReader(settings);
  const holderOfKey = keyHolders(sql, adminKey);
  const holderOfSession = sessionHolders(sql, context.clock);
  const holderOfToken =
    issuer && audience
      ? import('./tokens.js').then(({ tokenHolders }) => tokenHolders(issuer, audience, claims, log))
      : undefined;
  const standingOf = sharedRead((names) => standingsOf(sql, names));

  /** API keys come first, so they work while an OIDC issuer is away. */
  const holderOfBearer = async (bearer: string): Promise<Identity | undefined> =>
    (await holderOfKey(bearer)) ?? (await holderOfToken)?.(bearer);

  return async (credential) => {
    const identity = await ('bearer' in credential
      ? holderOfBearer(credential.bearer)
      : holderOfSession(credential.session));
    if (!identity) return undefined;
    const employee = identity.role === 'employee' ? identity.employee : null;
    const standing = employee ? await standingOf(employee) : undefined;
    // Erasure deletes keys and sessions, but cannot reach a token.
    if (employee && !standing && identity.via === 'token' && (await erasedNamesAmong(sql, [employee])).size > 0)
      throw refusal('left', 'Access ended when the employee was erased.');
    return callerOf(identity, standing, () => context.clock.today());
  };
}
