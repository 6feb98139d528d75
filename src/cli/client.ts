// The HTTP API. Not through fetch, which gives up on an answer after five minutes and refuses some ports.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { buffer, text } from 'node:stream/consumers';
import { isObject } from '../base/json.js';

const SILENCE_MS = 30_000;
const PAGE_SIZE = 1000;

/** Ends a command with one line and exit code 1. `problem` is the server's own answer, if there was one. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly problem?: ProblemDocument,
  ) {
    super(message);
  }
}

interface ProblemDocument {
  status: number;
  code: string;
  detail: string;
  errors?: { row?: number | null; column?: string | null; message: string }[];
}

interface Request {
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  file?: { contentType: string; bytes: Buffer };
  idempotencyKey?: string;
  /** The server may work for minutes before it answers. */
  patient?: boolean;
  signal?: AbortSignal;
}

/** A path whose parts stay text, whatever they hold. */
export function v1(...parts: string[]): string {
  if (parts.includes('')) throw new Failure('An id must not be blank');
  return `/v1/${parts.map(encodeURIComponent).join('/')}`;
}

export class Client {
  /** `url` has no slash at its end. */
  constructor(
    readonly url: string,
    private readonly key: string,
  ) {}

  /** The answer of a success, still unread. A redirect is not followed, so the key goes nowhere else. */
  private async open(method: string, path: string, request: Request = {}): Promise<IncomingMessage> {
    const response = await this.send(method, path, request).catch((error: unknown) => this.lost(method, error));
    const { statusCode = 0, headers } = response;
    // Every answer of Leavebook has this header, which tells it from a sign-in page or another program on its port.
    if (statusCode < 300 && headers['x-request-id']) return response;
    const problem = await this.jsonOf(method, response);
    if (isObject(problem) && typeof problem.detail === 'string' && typeof problem.code === 'string')
      throw new Failure(`${problem.detail} (${problem.code})`, problem as unknown as ProblemDocument);
    throw this.strange(response);
  }

  async call<Answer>(method: string, path: string, request?: Request): Promise<Answer> {
    const response = await this.open(method, path, request);
    return (await this.jsonOf(method, response)) as Answer;
  }

  async download(path: string, request: Request): Promise<Buffer> {
    return buffer(await this.open('GET', path, request)).catch((error: unknown) => this.lost('GET', error));
  }

  /** Follows a list's pages to its end, or to `limit` items. */
  async list<Item>(path: string, query: Request['query'] = {}, limit = Infinity): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const paging = { cursor, limit: Math.min(PAGE_SIZE, limit - items.length) };
      const page = await this.call<{ items: Item[]; next: string | null }>('GET', path, {
        query: { ...query, ...paging },
      });
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor && items.length < limit);
    return items;
  }

  private send(method: string, path: string, { query = {}, body, file, idempotencyKey, patient, signal }: Request) {
    const given = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const search = given.length > 0 ? `?${String(new URLSearchParams(given as [string, string][]))}` : '';
    const content = file ?? (body && { contentType: 'application/json', bytes: Buffer.from(JSON.stringify(body)) });
    const headers = {
      Authorization: `Bearer ${this.key}`,
      ...(content && { 'Content-Type': content.contentType }),
      ...(idempotencyKey !== undefined && { 'Idempotency-Key': idempotencyKey }),
    };
    const base = new URL(this.url);
    // The path is given apart, because a URL would take an id such as ".." for a step up.
    const options = { method, headers, signal, path: base.pathname.replace(/\/$/, '') + path + search };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const request = (base.protocol === 'https:' ? https : http).request(base, options, resolve).on('error', reject);
      if (!patient)
        request.setTimeout(SILENCE_MS, () => request.destroy(new Error(`silent for ${SILENCE_MS / 1000} s`)));
      request.end(content?.bytes);
    });
  }

  private async jsonOf(method: string, response: IncomingMessage): Promise<unknown> {
    const body = await text(response).catch((error: unknown) => this.lost(method, error));
    try {
      return response.statusCode === 204 ? undefined : JSON.parse(body);
    } catch {
      throw this.strange(response);
    }
  }

  private strange({ statusCode = 0, headers: { location } }: IncomingMessage): Failure {
    const answer = `HTTP ${statusCode}${location ? `, a redirect to ${location}` : ''}`;
    return new Failure(`${this.url} did not answer as Leavebook does (${answer}). Check the address`);
  }

  private lost(method: string, error: unknown): never {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    const mayHaveRun = method !== 'GET' && /^(ECONNRESET|EPIPE|ETIMEDOUT|)$/.test(code);
    const advice = mayHaveRun
      ? 'It may still have made the change, so look before you repeat it'
      : 'Check that it runs there';
    throw new Failure(`No answer from ${this.url} (${message.trim() || code}). ${advice}`);
  }
}
