// What every request passes through before its route.
import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { rateLimit } from 'express-rate-limit';
import { byDeadline, PATIENCE_MS } from '../base/database/database.js';
import { unavailable } from '../base/database/failures.js';
import { Problem } from '../base/problem.js';
import type { Caller, Credential } from './auth/caller.js';
import { cookieNamed, requireSameOrigin, SESSION_COOKIE } from './auth/cookies.js';
import type { Services } from './services.js';

declare module 'express-serve-static-core' {
  interface Locals {
    requestId: string;
    route?: string;
    caller?: Caller;
    authenticationMs?: number;
  }
}

const EMPLOYEE_REQUESTS_A_MINUTE = 300;

/** Logs the route's pattern and never the URL, which can hold a secret. */
export function requestLog({ log, metrics }: Services): RequestHandler {
  const count = metrics.counter('http_requests_total', 'HTTP answers', ['status']);
  return (request, response, next) => {
    const started = performance.now();
    const given = request.headers['x-request-id'];
    const requestId = typeof given === 'string' && /^[\w.:-]{1,100}$/.test(given) ? given : randomUUID();
    response.locals.requestId = requestId;
    response.setHeader('X-Request-Id', requestId);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.on('finish', () => {
      const { route, caller } = response.locals;
      const { statusCode: status } = response;
      count(1, { status: String(status) });
      const line = {
        requestId,
        method: request.method,
        route,
        status,
        ms: Math.round(performance.now() - started),
        caller: caller?.id,
      };
      log[caller || status >= 400 ? 'info' : 'debug'](line, 'request');
    });
    next();
  };
}

function credentialOf(request: Request, { OIDC_CLIENT_ID, PUBLIC_URL }: Services['settings']): Credential {
  const header = (name: string) => request.get(name);
  const bearer = /^Bearer +(\S+) *$/i.exec(header('authorization') ?? '')?.[1];
  if (bearer) return { bearer };
  const session = cookieNamed(header, SESSION_COOKIE);
  if (!session || !OIDC_CLIENT_ID || !PUBLIC_URL)
    throw new Problem('unauthenticated', 'Send an API key or token in the header Authorization: Bearer <key>.');
  if (!['GET', 'HEAD'].includes(request.method)) requireSameOrigin(header, PUBLIC_URL);
  return { session };
}

export function authentication(services: Services): RequestHandler {
  return async (request, response, next) => {
    const credential = credentialOf(request, services.settings);
    if (!services.isMigrated()) throw unavailable();

    const started = Date.now();
    const caller = await byDeadline(services.authenticate(credential), started + PATIENCE_MS);
    if (!caller)
      throw new Problem(
        'unauthenticated',
        'bearer' in credential
          ? 'That key or token is not valid, or no longer is. Ask an admin for a new one.'
          : 'That session has ended. Sign in again.',
      );
    Object.assign(response.locals, { caller, authenticationMs: Date.now() - started });
    next();
  };
}

export const neverCached: RequestHandler = (_request, response, next) => {
  response.setHeader('Cache-Control', 'no-store');
  next();
};

export function employeeRateLimit(): RequestHandler {
  const limiter = rateLimit({
    windowMs: 60_000,
    limit: EMPLOYEE_REQUESTS_A_MINUTE,
    standardHeaders: true,
    legacyHeaders: false,
    validate: false,
    keyGenerator: (_request, response) => response.locals.caller?.employeeId ?? '',
    handler: (_request, _response, next) =>
      next(
        new Problem(
          'rate-limited',
          `An employee may send ${EMPLOYEE_REQUESTS_A_MINUTE} requests a minute. Wait as long as Retry-After says.`,
        ),
      ),
  });
  return (request, response, next) =>
    response.locals.caller?.role === 'employee' ? limiter(request, response, next) : next();
}
