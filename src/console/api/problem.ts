import type { ProblemCode } from '../../base/sentences/problem-codes.js';

/** What goes wrong in the browser, or on the way to the server. */
export type OwnCode =
  | 'unreachable'
  | 'signed-out'
  | 'file-changed'
  | 'no-event-chosen'
  | 'not-web-address'
  | 'no-day-chosen'
  | 'several-employees'
  | 'submitted-before';

export interface Problem {
  code: ProblemCode | OwnCode;
  /** Which of the code's causes it is. */
  why?: string;
  detail?: string;
  planId?: string;
  planKind?: string;
  /** Of fields, or of the rows of a file. */
  errors?: unknown[];
  /** What someone else has saved meanwhile, in words. */
  changes?: string[];
  [extra: string]: unknown;
}

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail ?? problem.code);
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Refusal ? error.problem : { code: 'internal', detail: String(error) };

/** The same request may well succeed a moment later. */
export const isTransient = ({ code }: Problem) =>
  ['unreachable', 'signed-out', 'unavailable', 'rate-limited', 'internal'].includes(code);

/** For `catch`: gives undefined for these refusals, and throws any other. */
export const unless =
  (...codes: Problem['code'][]) =>
  (error: unknown) => {
    if (codes.includes(problemOf(error).code)) return undefined;
    throw error;
  };
