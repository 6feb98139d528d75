import type { Sql } from '../../base/database/sql.js';
import type { Logger } from '../../base/log.js';
import type { Settings } from '../../base/settings.js';
import { apiKeyAuthenticator } from './api-keys.js';
import type { Authenticator } from './caller.js';

/** API keys come first, so they work while an OIDC issuer is away. */
export function authenticatorFor(parts: {
  sql: Sql;
  adminKey: string;
  settings: Settings;
  log: Logger;
}): Authenticator {
  const { sql, adminKey, settings, log } = parts;
  const byKey = apiKeyAuthenticator(sql, adminKey);
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = settings;
  if (!issuer || !audience) return byKey;

  const byToken = import('./tokens.js').then((tokens) => tokens.tokenAuthenticator(issuer, audience, settings, log));
  return async (token) => (await byKey(token)) ?? (await byToken)(token);
}
