// The authorization code flow with PKCE, at the company's OpenID Connect issuer.
import * as oidc from 'openid-client';
import { isObject } from '../../base/json.js';
import type { Logger } from '../../base/log.js';
import { Problem } from '../../base/problem.js';
import { isSafeAddress, type Settings } from '../../base/settings.js';
import { claimNamed, GOOGLE, hasUnverifiedEmail, type Claims } from './claims.rules.js';
import { warnIfUnsupported } from './tokens.js';

const TIMEOUT_SECONDS = 5;
/** Short, so that people are not sent to an issuer that has gone away, yet a flood of sign-ins does not reach it. */
const DISCOVERY_MS = 1000;

type Needed = 'PUBLIC_URL' | 'OIDC_ISSUER' | 'OIDC_CLIENT_ID' | 'OIDC_CLIENT_SECRET';
export type SignInSettings = Settings & Record<Needed, string>;

/** What the browser that began a sign-in must show to finish it. */
export type Attempt = Record<'state' | 'nonce' | 'verifier', string>;

/** The form needs no encoding that issuers disagree on, but only Basic is one that every issuer must take. */
const clientProof =
  (secret: string): oidc.ClientAuth =>
  (server, ...request) => {
    const takesForm = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesForm ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };

const issuerAway = () => new Problem('unavailable', { why: 'issuer-away' });

const fetchFromIssuer: oidc.CustomFetch = async (url, options) => {
  if (!isSafeAddress(new URL(url))) throw new Error(`${url} is neither https nor on this machine`);
  const response = await fetch(url, options).catch((cause: unknown) => {
    throw Object.assign(issuerAway(), { cause });
  });
  if (response.status >= 500) throw Object.assign(issuerAway(), { cause: new Error(`it answered ${response.status}`) });
  return response;
};

/** An answer of 4xx, since `fetchFromIssuer` has thrown for 5xx. */
const isRefusal = (error: unknown) =>
  error instanceof oidc.WWWAuthenticateChallengeError ||
  (error instanceof Error && error.cause instanceof Response && error.cause.status >= 400);

/** Every issuer must take `login`, which asks who is there. Google documents only its list of accounts. */
function promptForAnotherAccount(server: oidc.ServerMetadata): string {
  const prompts = [server.prompt_values_supported].flat();
  return server.issuer === GOOGLE || prompts.includes('select_account') ? 'select_account' : 'login';
}

export class CompanySignIn {
  private discovered?: Promise<oidc.Configuration>;
  private readonly callbackUrl: string;

  constructor(
    private readonly settings: SignInSettings,
    private readonly log: Logger,
  ) {
    this.callbackUrl = `${settings.PUBLIC_URL}/auth/callback`;
  }

  /** Without `anotherAccount`, the issuer answers at once for whoever is signed in there. */
  async begin(anotherAccount = false): Promise<{ url: string; attempt: Attempt }> {
    const configuration = await this.configuration();
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.callbackUrl,
      scope: this.settings.OIDC_SCOPES,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
      ...(anotherAccount && { prompt: promptForAnotherAccount(configuration.serverMetadata()) }),
    });
    return { url: url.href, attempt };
  }

  /** `answer` is the query that the issuer sent the browser back with. */
  async finish(answer: URLSearchParams, attempt: Attempt): Promise<Claims> {
    const configuration = await this.configuration();
    try {
      return await this.claimsFor(configuration, new URL(`${this.callbackUrl}?${answer.toString()}`), attempt);
    } catch (error) {
      this.warn(error);
      const { cause } = error as Error;
      if (cause instanceof Problem) throw cause;
      throw new Problem('unauthenticated', { why: 'issuer-refused' });
    }
  }

  private async claimsFor(configuration: oidc.Configuration, callback: URL, attempt: Attempt): Promise<Claims> {
    const tokens = await oidc.authorizationCodeGrant(configuration, callback, {
      pkceCodeVerifier: attempt.verifier,
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
    });
    const claims = tokens.claims() as oidc.IDToken;
    const wanted = [this.settings.OIDC_ROLE_CLAIM, this.settings.OIDC_EMPLOYEE_CLAIM];
    const given = wanted.filter((name) => claimNamed(claims, name) !== undefined);
    if (given.length === wanted.length || !configuration.serverMetadata().userinfo_endpoint) return claims;
    try {
      const userInfo = await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub);
      // The ID token cannot vouch for an address that it does not have.
      const isUnverified = claims.email === undefined && hasUnverifiedEmail(userInfo);
      return { ...userInfo, ...claims, ...(isUnverified && { email_verified: false }) };
    } catch (error) {
      // One claim can be enough: an employee needs no role, and HR need not be an employee.
      if (given.length === 0 || !isRefusal(error)) throw error;
      this.log.warn('UserInfo at OIDC_ISSUER refused, so a sign-in goes by its ID token alone');
      return claims;
    }
  }

  private async configuration(): Promise<oidc.Configuration> {
    this.discovered ??= this.discover().finally(() => {
      setTimeout(() => (this.discovered = undefined), DISCOVERY_MS).unref();
    });
    try {
      return await this.discovered;
    } catch (error) {
      this.warn(error);
      throw issuerAway();
    }
  }

  private discover(): Promise<oidc.Configuration> {
    const { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET } = this.settings;
    const issuer = new URL(OIDC_ISSUER);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- it is marked only to stand out; the settings allow it on this machine alone
    const overHttp = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
    return oidc.discovery(issuer, OIDC_CLIENT_ID, undefined, clientProof(OIDC_CLIENT_SECRET), {
      timeout: TIMEOUT_SECONDS,
      execute: [oidc.enableNonRepudiationChecks, ...overHttp],
      [oidc.customFetch]: fetchFromIssuer,
    });
  }

  /** Messages only: the library's errors also carry tokens and claims. */
  private warn(error: unknown): void {
    const causes: string[] = [];
    let cause = error;
    for (; cause instanceof Error; cause = cause.cause) causes.push(cause.message);
    if (isObject(cause)) warnIfUnsupported(this.log, cause.alg ?? claimNamed(cause, 'header.alg'));
    const { error: code } = error as { error?: string };
    this.log.warn({ causes, code }, 'a sign-in at OIDC_ISSUER failed');
  }
}
