import { describeFieldFault, type FieldError, type FieldFault } from './sentences/fields.js';
import type { ProblemCode } from './sentences/problem-codes.js';
import { describeProblem, type ProblemFact, type ProblemValues } from './sentences/problems.js';

export const PROBLEM_STATUS = {
  'invalid-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  overlap: 409,
  'approval-id-taken': 409,
  'wrong-status': 409,
  'permit-in-use': 409,
  'change-pending': 409,
  overtaken: 409,
  'alias-taken': 409,
  'label-taken': 409,
  'cursor-expired': 410,
  'stale-version': 412,
  'too-large': 413,
  'unsupported-media-type': 415,
  'insufficient-balance': 422,
  'leave-days-mismatch': 422,
  'no-working-days': 422,
  'unknown-employee': 422,
  'unknown-leave-type': 422,
  'unknown-policy': 422,
  'not-employed': 422,
  'calendar-not-covered': 422,
  'weekly-limit': 422,
  'type-limit': 422,
  'company-rule': 422,
  'not-overtime': 422,
  'not-due': 422,
  'no-approval-service': 422,
  'idempotency-key-reused': 422,
  'invalid-file': 422,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
} as const satisfies Record<ProblemCode, number>;

type CodeAndValues = { [Code in ProblemCode]: [code: Code, values: ProblemValues<Code>] }[ProblemCode];

/** A refusal that the caller can act on. Its values join the problem document, and give its `detail`. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly extras: Record<string, unknown>;

  constructor(...[code, values]: CodeAndValues) {
    super(describeProblem({ ...values, code }));
    this.code = code;
    this.extras = { ...values };
    delete this.extras.words;
  }

  /** The same refusal, as the reason why a plan cannot be recounted. */
  ofRecount(recountedPlanId: string, employeeId: string): Problem {
    const values = { planId: recountedPlanId, ...this.extras, recountedPlanId, employeeId };
    return new Problem(...([this.code, values] as CodeAndValues));
  }
}

/** jsonb cannot hold all that a sender may put in the name of an unknown field. */
const storableText = (_key: string, value: unknown) =>
  typeof value === 'string' ? value.replaceAll('\0', '\uFFFD').toWellFormed() : value;

export const factOf = ({ code, message, extras }: Problem) =>
  JSON.parse(JSON.stringify({ ...extras, code, detail: message }, storableText)) as ProblemFact;

export const invalidRequest = (errors: FieldError[]) =>
  new Problem('invalid-request', { errors: errors.slice(0, 100) });

/**
 * A field's fault. `message` gives the API closer advice than its sentence does. Text alone is for
 * what only a program can get wrong, such as a header: a person would be told no more than that it is `malformed`.
 */
export type Complaint = string | (FieldFault & { message?: string });

export const withMessage = (complaint: Complaint): FieldFault & { message: string } =>
  typeof complaint === 'string'
    ? { code: 'malformed', message: complaint }
    : { message: describeFieldFault(complaint), ...complaint };

export const invalidField = (path: string, complaint: Complaint) =>
  invalidRequest([{ path, ...withMessage(complaint) }]);

export const notFound = (what: ProblemValues<'not-found'>) => new Problem('not-found', what);

/** Turns a refusal into a value, so that one item of a list does not fail the others. */
export function attempt<T>(work: () => T): T | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** The result of a list operation that was given one item. */
export function sole<T>([result]: (T | Problem)[]): T {
  if (result instanceof Problem) throw result;
  if (result === undefined) throw new Error('A list operation gave no result');
  return result;
}

/** Stops the start with its message alone, and no stack trace. */
export class StartError extends Error {}
