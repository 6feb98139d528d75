import { jwtVerify } from 'jose';
import { parseJson } from '../../base/json.js';
import type { Logger } from '../../base/log.js';
import { Problem } from '../../base/problem.js';
import type { ClaimReader, Claims } from './claims.rules.js';
import { issuerKeys } from './issuer-keys.js';

const JWT = /^[\w-]+\.([\w-]+)\.[\w-]*$/;
/** Public-key algorithms only: with HMAC, anyone could sign with the issuer's published key. */
const ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(' ');
const CLOCK_SKEW_SECONDS = 5;

export function tokenHolders(issuer: string, audience: string, claims: ClaimReader, log: Logger) {
  const keys = issuerKeys(issuer, log);
  const checks = {
    issuer,
    audience,
    algorithms: ALGORITHMS,
    requiredClaims: ['exp'],
    clockTolerance: CLOCK_SKEW_SECONDS,
  };

  return async (token: string) => {
    const payload = JWT.exec(token)?.[1];
    if (!payload) return undefined;
    await jwtVerify(token, keys, checks).catch((error: unknown) => {
      if (error instanceof Problem) throw error;
      throw new Problem('unauthenticated', `The token is not valid (${(error as Error).message}). Get a new one.`);
    });
    // Read again, because jose would round a long integer to another employee's id.
    return claims.bearerOf(parseJson(Buffer.from(payload, 'base64url').toString()) as Claims);
  };
}
