import { store } from '../store.js';
import { queryOf, type Query } from './paths.js';
import type { Page } from './types.js';

export interface Problem {
  code: string;
  detail?: string;
  planId?: string;
  requested?: number;
  available?: number;
  errors?: { message: string; path?: string; row?: number | null; column?: string | null }[];
}

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail ?? problem.code);
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Refusal ? error.problem : { code: 'internal', detail: String(error) };

export const credential = store<string | null>(null);

/** Stands for the state of the server's data: whatever is on screen loads again when it changes. */
export const revision = store(0);
export const refresh = () => revision.set(revision.value + 1);

interface Options {
  body?: object;
  idempotencyKey?: string;
  key?: string;
}

export async function exchange(method: string, path: string, options: Options = {}): Promise<Response> {
  const { body, idempotencyKey, key = credential.value } = options;
  const headers = new Headers();
  if (key) headers.set('authorization', `Bearer ${key}`);
  if (idempotencyKey) headers.set('idempotency-key', idempotencyKey);
  if (body) headers.set('content-type', body instanceof Blob ? body.type : 'application/json');

  const response = await fetch(path, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: 'no-store',
  }).catch(() => {
    throw new Refusal({ code: 'unreachable' });
  });
  if (response.ok) return response;

  if (response.status === 401 && key && key === credential.value) credential.set(null);
  // Any other answer is a proxy's.
  const isOurs = response.headers.get('content-type')?.startsWith('application/problem+json');
  if (isOurs) throw new Refusal((await response.json()) as Problem);
  throw new Refusal({ code: response.status === 413 ? 'too-large' : 'unreachable' });
}

export const call = async <T>(method: string, path: string, options?: Options) =>
  (await (await exchange(method, path, options)).json()) as T;

export const get = <T>(path: string, query: Query = {}) => call<T>('GET', path + queryOf(query));

/** Undefined if there is none. */
export const find = <T>(path: string) =>
  get<T>(path).catch((error: unknown) => {
    if (problemOf(error).code === 'not-found') return undefined;
    throw error;
  });

export async function getAll<T>(path: string, query: Query = {}): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<T> = await get(path, { ...query, limit: 1000, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
