// Every failure as an RFC 9457 problem document.
import { STATUS_CODES } from 'node:http';
import type { Response } from 'express';
import { z } from 'zod';
import { isOutage, unavailable } from '../base/database/failures.js';
import { isObject } from '../base/json.js';
import { invalidField, Problem, PROBLEM_STATUS } from '../base/problem.js';

export const problemSchema = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEM_STATUS)),
  detail: z.string(),
  errors: z.array(z.looseObject({ message: z.string() })).optional(),
});

export const tooLarge = (maxBytes: number) => new Problem('too-large', { maxBytes });

export function problemFor(error: unknown): Problem {
  if (error instanceof Problem) return error;
  // Express and its body reader give their refusals a status.
  const { status, limit, message } = isObject(error) ? error : {};
  if (status === 413) return tooLarge(Number(limit));
  if (status === 415) return new Problem('unsupported-media-type', { why: 'encoding', words: String(message) });
  if (status === 400) return invalidField('', String(message));
  if (isOutage(error)) return unavailable(error);
  return new Problem('internal', {});
}

export function sendProblem(response: Response, { code, message, extras }: Problem): void {
  const status = PROBLEM_STATUS[code];
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  if (status === 503) response.setHeader('Retry-After', '2');
  response.statusCode = status;
  response.setHeader('Content-Type', 'application/problem+json');
  response.end(
    JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message, ...extras }),
  );
}
