// From a credential to a caller with the rights that they have now.
import type { Parts } from '../../approvals/context.js';
import type { Sql } from '../../base/database/sql.js';
import { indexBy } from '../../base/lists.js';
import { employeeIdsOf } from '../../people/employees.js';
import { keyHolders } from './api-keys.js';
import { callerOf, type Authenticator, type Identity, type Standing } from './caller.js';
import { ClaimReader } from './claims.rules.js';
import { sessionHolders } from './sessions.js';
import { sharedRead } from './shared-read.js';

/** By the id or alias that was asked for. */
export async function standingsOf(sql: Sql, names: string[]): Promise<Map<string, Standing | undefined>> {
  const ids = await employeeIdsOf(sql, names);
  const standings = await sql.rows<Standing>`
    SELECT "employeeId", '[]'::json AS leads, "lastWorkingDay" FROM employees WHERE "employeeId" = ANY (${[...ids.values()]}::text[])`;
  const byId = indexBy(standings, ({ employeeId }) => employeeId);
  return new Map(Array.from(ids, ([name, id]) => [name, byId.get(id)]));
}

export function authenticatorFor(
  { database: { sql }, settings, context, log }: Parts,
  adminKey: string,
): Authenticator {
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = settings;
  const claims = new ClaimReader(settings);
  const [holderOfKey, holderOfSession] = [keyHolders(sql, adminKey), sessionHolders(sql, context.clock)];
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
    const standing =
      identity.role === 'employee' && identity.employee ? await standingOf(identity.employee) : undefined;
    return callerOf(identity, standing, () => context.clock.today());
  };
}
