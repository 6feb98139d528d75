// What each route takes and answers. scripts/generate-api-types.ts derives it from the server's own schemas.
import type { FieldFault } from '../../base/sentences/fields.js';
import type { Routes } from '../generated/api.js';
import { Refusal } from './problem.js';

export type Method = keyof Routes;
export type Path<M extends Method = 'get'> = keyof Routes[M] & string;

type Part<M extends Method, P extends Path<M>, Name extends string> =
  Routes[M][P] extends Record<Name, infer Type> ? Type : never;

/** Those of the path and of the query, together. */
export type Params<P extends Path<M>, M extends Method = 'get'> = Part<M, P, 'params'>;
export type Body<P extends Path<M>, M extends Method = 'post'> = Part<M, P, 'body'>;
export type Answer<P extends Path<M>, M extends Method = 'get'> = Part<M, P, 'answer'>;

export interface Page<T> {
  items: T[];
  next: string | null;
}

export type ListPath = { [P in Path]: Answer<P> extends Page<unknown> ? P : never }[Path];
export type Item<P extends ListPath> = Answer<P> extends Page<infer T> ? T : never;

type Nothing = Record<string, never>;

/** An argument, and a field, that may be left out if `T` requires nothing. */
export type Argument<T> = Nothing extends T ? [given?: T] : [given: T];
export type Field<Name extends string, T> = Nothing extends T ? Partial<Record<Name, T>> : Record<Name, T>;

export type Query = Record<string, string | number | boolean | null | undefined>;

export function queryOf(params: Query): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value != null && value !== '') query.set(name, String(value));
  return query.size > 0 ? `?${query}` : '';
}

const invalidParam = (path: string, fault: FieldFault) =>
  new Refusal({ code: 'invalid-request', errors: [{ path, ...fault }] });

/** Fills in a path such as `/v1/employees/{employeeId}`. The other parameters make the query. */
export function urlOf(path: string, params: Query = {}): string {
  const query = { ...params };
  const filled = path.slice(1).replace(/\{(\w+)\}/g, (_, name: string) => {
    const segment = String(params[name] ?? '');
    // The browser would turn a blank or dots into the path of another route.
    if (segment.trim() === '') throw invalidParam(name, { code: 'required' });
    if (['.', '..'].includes(segment)) throw invalidParam(name, { code: 'malformed', why: 'only-dots' });
    query[name] = null;
    return encodeURIComponent(segment);
  });
  return filled + queryOf(query);
}
