// A route is data: the same object serves requests and describes itself in the OpenAPI document.
import type { Readable } from 'node:stream';
import { z } from 'zod';
import type { Transaction, TransactionOptions } from '../base/database/database.js';
import type { Claim } from '../base/idempotency.js';
import type { ProblemCode } from '../base/sentences/problem-codes.js';
import type { WorkRequest } from '../bulk/long-work.js';
import type { Parts } from '../context.js';
import type { Broker } from '../messaging/broker.js';
import type { MailServer } from '../notifications/mail/mail-server.js';
import type { SignInCode } from './auth/api-keys.js';
import type { Authenticator, Caller, Permission } from './auth/caller.js';
import type { Queue } from './overload.js';
import type { Pager } from './pages.js';

export interface Reply<Body = unknown> {
  status: number;
  body?: Body;
  /** Sent as it is, instead of `body` as JSON. */
  file?: { contentType: string; content: string | Buffer | Readable };
  headers?: Record<string, string | string[]>;
  /** It must not be kept under an idempotency key. */
  secret?: boolean;
}

export const reply = <Body>(body: Body, status = 200): Reply<Body> => ({ status, body });

export interface Call<Params, Query, Body> {
  caller: Caller;
  params: Params;
  query: Query;
  body: Body;
  /** PUBLIC_URL, or else the address that the caller used, which is only for telling that caller. */
  publicUrl: () => string;
  header: (name: string) => string | undefined;
  /** The Idempotency-Key of a POST. `commit` and long work honour it. */
  claim: Claim | undefined;
  /** Its W3C trace context, if that is valid. `commit` passes it on. */
  traceparent: string | undefined;
  /** When a caller must have an answer, in epoch milliseconds. */
  deadline: number;
  /** Cuts the page that the query's `cursor` and `limit` ask for. */
  page: Pager;
  /** Runs the route's change in one transaction. A thrown Problem undoes it. */
  commit: <R extends Reply>(
    work: (tx: Transaction) => Promise<R>,
    options?: Pick<TransactionOptions, 'bulk' | 'dryRun'>,
  ) => Promise<R>;
}

export const workRequestOf = (
  { caller, claim, traceparent }: Call<unknown, unknown, unknown>,
  dryRun?: boolean | null,
): WorkRequest => ({ by: caller.name, claim, traceparent, dryRun });

/** A body that the handler gets as bytes. */
export class RawBody {
  constructor(readonly spec: { maxBytes: number; contentTypes: string[]; documented?: z.ZodType }) {}
}

type BodyOf<Spec> = Spec extends z.ZodType ? z.output<Spec> : Spec extends RawBody ? Buffer : undefined;

export interface Route<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType | RawBody | undefined = z.ZodType | RawBody | undefined,
  Answer extends z.ZodType = z.ZodType,
> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** With parameters as in OpenAPI: `/v1/employees/{employeeId}`. */
  path: string;
  summary: string;
  /** One that needs `nothing` takes no key, and has no caller. */
  needs: Permission | 'nothing';
  /** The problems that its handler decides on. Those that follow from the other fields need no mention. */
  refusals?: ProblemCode[];
  honoursIfMatch?: boolean;
  /** With `*`, it only adds. */
  honoursIfNoneMatch?: boolean;
  /** For a route whose requests are heavy. Without it, only an employee's requests wait. */
  queue?: Queue;
  /** For a route that needs `nothing`: how many it works on at once. Without it, as for a health check, none is shed. */
  maxInFlight?: number;
  params?: Params;
  query?: Query;
  /** A JSON body that is left out counts as `{}`. */
  body?: Body;
  /** The statuses of success. By default, 200. */
  statuses?: number[];
  /** The JSON of a success. The handler gives all of it, and what it marks as private is then taken out. */
  answer?: Answer;
  /** Whose private fields the answer has, if neither it nor the path has an `employeeId`. */
  about?(caller: Caller, params: z.output<Params>): Promise<string>;
  /** The content type of a success that is not JSON. */
  produces?: string;
  handle(
    call: Call<z.output<Params>, z.output<Query>, BodyOf<Body>>,
  ): Promise<Reply<z.input<Answer>>> | Reply<z.input<Answer>>;
}

export function route<
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Answer extends z.ZodType,
  Body extends z.ZodType | RawBody | undefined = undefined,
>(definition: Route<Params, Query, Body, Answer>): Route {
  return definition;
}

/** An id that we gave out. One that is malformed is simply not found. */
export const idParams = z.object({ id: z.string() });

/** Why a call, a mail or a webhook's POST failed. */
export const failureFields = {
  lastError: z.string().nullable(),
  failure: z.looseObject({ code: z.string() }).nullable().describe('`lastError` as a code with its values'),
};

/** What the routes are made from. */
export interface Services extends Parts {
  broker: Broker;
  mailServer: MailServer | undefined;
  authenticate: Authenticator;
  signInCode: SignInCode;
  /** False until the migrations have run. */
  isMigrated(): boolean;
}
