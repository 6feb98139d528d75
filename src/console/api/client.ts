import { store } from '../store.js';
import { problemOf, Refusal, type Problem } from './problem.js';
import {
  urlOf,
  type Answer,
  type Argument,
  type Body,
  type Field,
  type Item,
  type ListPath,
  type Method,
  type Page,
  type Params,
  type Path,
  type Query,
} from './routes.js';

/** The key or token in use. With none, the browser's session cookie speaks for the caller. */
export const credential = store<string | null>(null);

/** Counts the times that the server has refused the key in use, or the cookie. */
export const unauthenticated = store(0);

/** The sign-in has ended under open pages. Until it is known who signs in next, they send nothing. */
export const isExpired = store(false);

/** Stands for the state of the server's data: whatever is on screen loads again when it changes. */
export const revision = store(0);
export const refresh = () => revision.set(revision.value + 1);

interface Options {
  idempotencyKey?: string;
  /** The version of the plan that the person has seen. If it has changed since, nothing is done. */
  version?: number;
  /** The ETag of the record as it was read. If it has changed since, nothing is done. */
  etag?: string;
  /** If the record exists, nothing is done. */
  onlyIfNew?: boolean;
  signal?: AbortSignal;
}

async function problemIn(response: Response): Promise<Problem> {
  // Any other answer is a proxy's.
  const isOurs = response.headers.get('content-type')?.startsWith('application/problem+json');
  if (isOurs) return (await response.json()) as Problem;
  return { code: response.status === 413 ? 'too-large' : 'unreachable' };
}

function unreachable(): never {
  throw new Refusal({ code: 'unreachable' });
}

type Sending = Options & { body?: unknown };

async function send(key: string | null, method: string, url: string, sending: Sending) {
  const { body, idempotencyKey, version, etag, onlyIfNew, signal } = sending;
  const headers = new Headers();
  if (key) headers.set('authorization', `Bearer ${key}`);
  if (idempotencyKey) headers.set('idempotency-key', idempotencyKey);
  if (version) headers.set('if-match', `"${version}"`);
  if (etag) headers.set('if-match', etag);
  if (onlyIfNew) headers.set('if-none-match', '*');
  if (body) headers.set('content-type', body instanceof Blob ? body.type : 'application/json');

  const response = await fetch(url, {
    method: method.toUpperCase(),
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: 'no-store',
    signal,
  }).catch(unreachable);
  if (response.ok) return response;
  throw new Refusal(await problemIn(response).catch(unreachable));
}

/** For an answer that is not JSON. `urlOf` makes the `url`. It waits for as long as the work takes. */
export async function exchange(method: string, url: string, sending: Sending = {}): Promise<Response> {
  if (isExpired.value) throw new Refusal({ code: 'signed-out' });
  const key = credential.value;
  try {
    return await send(key, method, url, sending);
  } catch (error) {
    // A used sign-in link is refused with the same code.
    const { code, why } = problemOf(error);
    if (code !== 'unauthenticated' || why === 'link-used') throw error;
    if (key === credential.value) unauthenticated.set(unauthenticated.value + 1);
    throw new Refusal({ code: 'signed-out' });
  }
}

/** The server gives up on its database after 8.5 s, and says so. */
const READ_DEADLINE_MS = 12_000;

/** These work out a figure for every employee. */
const SLOW_READS: readonly string[] = [
  '/v1/accruals/kept',
  '/v1/employees-without-leave',
  '/v1/leave-notices/due',
  '/v1/leave-notices/windows',
  '/v1/payroll-runs/{id}',
  '/v1/register',
  '/v1/year-end',
] satisfies Path[];
const SLOW_READ_DEADLINE_MS = 120_000;

/** A change has none: giving up would not undo it, and some take minutes. */
function deadlineFor(method: Method, path: string): AbortSignal | undefined {
  if (method !== 'get' && !/previews?$/.test(path)) return undefined;
  return AbortSignal.timeout(SLOW_READS.includes(path) ? SLOW_READ_DEADLINE_MS : READ_DEADLINE_MS);
}

const jsonIn = (response: Response): Promise<unknown> => response.json().catch(unreachable);

async function request(method: Method, path: string, given: Sending & { params?: unknown } = {}) {
  const url = urlOf(path, given.params as Query | undefined);
  const response = await exchange(method, url, { signal: deadlineFor(method, path), ...given });
  return response.status === 204 ? undefined : jsonIn(response);
}

/** Whom this key stands for, or without one the browser's cookie. */
export async function identify(key: string | null) {
  const response = await send(key, 'get', urlOf('/v1/me'), { signal: deadlineFor('get', '/v1/me') });
  return (await jsonIn(response)) as Answer<'/v1/me'>;
}

type Sent<P extends Path<M>, M extends Method> = Options & Field<'params', Params<P, M>> & Field<'body', Body<P, M>>;

const sender =
  <M extends Method>(method: M) =>
  <P extends Path<M>>(path: P, ...[given]: Argument<Sent<P, M>>) =>
    request(method, path, given) as Promise<Answer<P, M>>;

/** The first `count` items of a list. */
export async function readList<P extends ListPath>(path: P, params: Params<P> | undefined, count: number) {
  const list: Page<Item<P>> = { items: [], next: null };
  do {
    const paging = { limit: Math.min(count - list.items.length, 1000), cursor: list.next };
    const page = (await request('get', path, { params: { ...(params as Query), ...paging } })) as typeof list;
    list.items.push(...page.items);
    list.next = page.next;
  } while (list.next && list.items.length < count);
  return list;
}

/** A record, with the ETag by which a change can be limited to it as it is now. */
export async function readTagged<P extends Path>(path: P, params: Params<P>) {
  const response = await exchange('get', urlOf(path, params as Query), { signal: deadlineFor('get', path) });
  const record = (await jsonIn(response)) as Answer<P>;
  return { record, etag: response.headers.get('etag') ?? undefined };
}

/** The API, by the paths of its OpenAPI document. A refusal is thrown as a `Refusal`. */
export const api = {
  get: <P extends Path>(path: P, ...[params]: Argument<Params<P>>) =>
    request('get', path, { params }) as Promise<Answer<P>>,
  /** Every item of a list. */
  all: async <P extends ListPath>(path: P, ...[params]: Argument<Params<P>>) =>
    (await readList(path, params, Infinity)).items,
  post: sender('post'),
  put: sender('put'),
  patch: sender('patch'),
  delete: sender('delete'),
};

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadExport(file: string, query: Query, saveAs: string): Promise<void> {
  const response = await exchange('get', urlOf(`/v1/exports/${file}`, query));
  download(saveAs, await response.blob());
}
