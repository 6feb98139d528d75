import type { Parts } from '../../approvals/context.js';
import { apiKeyAuthenticator } from './api-keys.js';
import type { Authenticator } from './caller.js';

/** API keys come first, so they work while an OIDC issuer is away. */
export function authenticatorFor({ database: { sql }, settings, log }: Parts, adminKey: string): Authenticator {
  const byKey = apiKeyAuthenticator(sql, adminKey);
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = settings;
  if (!issuer || !audience) return byKey;

  const byToken = import('./tokens.js').then((tokens) => tokens.tokenAuthenticator(issuer, audience, settings, log));
  return async (token) => (await byKey(token)) ?? (await byToken)(token);
}
