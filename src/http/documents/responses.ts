// What an operation answers: its successes, and its problems by status.
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { groupBy } from '../../base/lists.js';
import { PROBLEM_STATUS, type ProblemCode } from '../../base/problem.js';
import { problemSchema } from '../problems.js';
import type { Route } from '../route.js';
import type { NamedSchemas } from './named-schemas.js';
import { keyOf, refusalsOf } from './refusals.js';

const SUBMISSION = /^post \/v1\/(\w+-plans|cancel-requests)$/;
const LOCATION = { Location: { description: 'The path of the plan', required: true, schema: { type: 'string' } } };
const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait', required: true, schema: { type: 'integer' } } };

function successOf(route: Route, status: number, named: NamedSchemas) {
  const { answer, produces } = route;
  const json = answer && { 'application/json': { schema: named.describe(answer) } };
  return {
    description: STATUS_CODES[status],
    headers: SUBMISSION.test(keyOf(route)) ? LOCATION : undefined,
    content: produces ? { [produces]: {} } : json,
  };
}

/** With the fields that some codes add. */
export const describedProblem = problemSchema.extend({
  errors: z
    .array(
      z.looseObject({
        message: z.string(),
        code: z.string().optional().describe('What is wrong, as a stable code'),
        path: z.string().optional().describe('The field, for invalid-request'),
        row: z.int().nullish().describe('As a spreadsheet numbers it, for invalid-file'),
        column: z.string().nullish(),
      }),
    )
    .optional(),
  planId: z.uuid().optional().describe('The plan in the way, for overlap and not-employed'),
  requested: z.number().optional().describe('Days, for insufficient-balance'),
  available: z.number().optional().describe('Days, for insufficient-balance'),
  expected: z.number().optional().describe('Days, for leave-days-mismatch'),
});

const problemOf = (status: number, codes: ProblemCode[]) => ({
  description: codes.map((code) => `\`${code}\``).join(', '),
  headers: status === 429 || status === 503 ? RETRY_AFTER : undefined,
  content: {
    'application/problem+json': {
      schema: { $ref: '#/components/schemas/Problem' },
      example: { type: 'about:blank', title: STATUS_CODES[status], status, code: codes[0], detail: 'What to do.' },
    },
  },
});

export function responsesOf(route: Route, named: NamedSchemas): Record<string, object> {
  const refusals = groupBy(refusalsOf(route), (code) => PROBLEM_STATUS[code]);
  return {
    ...Object.fromEntries(Array.from(refusals, ([status, codes]) => [status, problemOf(status, codes)])),
    ...Object.fromEntries((route.statuses ?? [200]).map((status) => [status, successOf(route, status, named)])),
    default: { ...problemOf(500, ['internal']), description: 'Any other problem, such as `internal`' },
  };
}
