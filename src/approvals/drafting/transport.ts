// One HTTP exchange with the approval service: bounded in time and size, and never redirected.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isObject } from '../../base/json.js';

const MAX_ANSWER_BYTES = 1024 * 1024;

/** A call that proved nothing. Its message is logged and listed, so it quotes no answer: one could echo the token. */
export class CallFailure extends Error {
  constructor(
    message: string,
    /** `isOutage`: other calls would fail too. */
    readonly facts: { isOutage?: boolean; retryAfter?: string } = {},
  ) {
    super(message);
  }
}

export interface Endpoint {
  url: string;
  token?: string;
  timeoutMs: number;
}

export interface Request {
  method: 'GET' | 'POST';
  /** Under the endpoint's own path. */
  path: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  json?: object;
}

export interface Answer {
  status: number;
  retryAfter?: string;
  /** A status can settle a call even when its body cannot be had. */
  body: Buffer | CallFailure;
}

function urlOf(endpoint: Endpoint, { path, query = {} }: Request): URL {
  const url = new URL(endpoint.url);
  url.pathname = url.pathname.replace(/\/+$/, '') + path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url;
}

async function readBody(response: IncomingMessage): Promise<Buffer | CallFailure> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_ANSWER_BYTES) return new CallFailure('The answer is larger than 1 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function exchange(endpoint: Endpoint, request: Request, abandon: AbortSignal): Promise<Answer> {
  const url = urlOf(endpoint, request);
  const headers = {
    Accept: 'application/json',
    'User-Agent': 'leavebook',
    ...(endpoint.token && { Authorization: `Bearer ${endpoint.token}` }),
    ...(request.json && { 'Content-Type': 'application/json' }),
    ...request.headers,
  };
  const timeout = AbortSignal.timeout(endpoint.timeoutMs);
  function failure(error: unknown) {
    if (abandon.aborted) return new CallFailure('The process gave up the call, as it stopped or lost its database');
    const code = isObject(error) && typeof error.code === 'string' ? error.code : 'unknown cause';
    const message = timeout.aborted ? `No answer within ${endpoint.timeoutMs} ms` : `The connection failed (${code})`;
    return new CallFailure(message, { isOutage: true });
  }

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { method: request.method, headers, signal: AbortSignal.any([timeout, abandon]) }, resolve)
      .on('error', (error) => reject(failure(error)))
      // An answer that switches protocols closes the request with neither a response nor an error.
      .on('close', () => reject(failure(undefined)))
      .end(request.json && JSON.stringify(request.json));
  });
  const body = await readBody(response).catch(failure);
  return { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'], body };
}
