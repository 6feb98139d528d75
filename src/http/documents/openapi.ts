// OpenAPI 3.1, from the same routes and schemas that serve the requests.
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { groupBy } from '../../base/lists.js';
import { PROBLEM_STATUS } from '../../base/problem.js';
import type { ProblemCode } from '../../base/sentences/problem-codes.js';
import { VERSION } from '../../base/version.js';
import { rolesThatMay } from '../auth/caller.js';
import { RawBody, type Route } from '../route.js';
import { EXAMPLES } from './examples.js';
import { jsonSchemaOf, pascalCase, withoutNull, type JsonSchema } from './json-schema.js';

const itemOf = (schema: JsonSchema) =>
  (schema.properties?.items as JsonSchema | undefined)?.items as JsonSchema | undefined;

function itemName(path: string): string {
  const list = pascalCase(path.slice(path.lastIndexOf('/')));
  return list.endsWith('s') ? list.slice(0, -1) : `${list}Entry`;
}

/** The item of each list gets a name, so that a generated client has one LeavePlan and not one for each call. */
class NamedSchemas {
  readonly byName: Record<string, JsonSchema> = {};
  private readonly names = new Map<string, string>();

  constructor(routes: Route[]) {
    for (const { method, path, answer } of routes) {
      const item = answer && method === 'get' && itemOf(jsonSchemaOf(answer));
      const name = itemName(path);
      if (!item || name in this.byName) continue;
      this.byName[name] = item;
      this.names.set(JSON.stringify(item), name);
    }
  }

  describe(answer: z.ZodType): JsonSchema {
    const schema = jsonSchemaOf(answer);
    const item = itemOf(schema);
    if (!item) return this.refer(schema);
    return { ...schema, properties: { ...schema.properties, items: { type: 'array', items: this.refer(item) } } };
  }

  private refer(schema: JsonSchema): JsonSchema {
    const name = this.names.get(JSON.stringify(schema));
    return name ? { $ref: `#/components/schemas/${name}` } : schema;
  }
}

const keyOf = ({ method, path }: Route) => `${method} ${path}`;

const honoursIdempotencyKey = ({ method, needs }: Route) => method === 'post' && needs !== 'nothing';

function refusalsOf(route: Route): ProblemCode[] {
  const { needs, params, query, body } = route;
  const when = (applies: unknown, ...codes: ProblemCode[]) => (applies ? codes : []);
  const codes = new Set([
    ...when(needs !== 'nothing', 'invalid-request', 'unauthenticated', 'forbidden', 'rate-limited', 'unavailable'),
    ...when(params ?? query ?? body, 'invalid-request'),
    ...when(params, 'not-found'),
    ...when(body, 'too-large', 'unsupported-media-type'),
    ...when(honoursIdempotencyKey(route), 'idempotency-key-reused'),
    ...when(route.honoursIfMatch, 'stale-version'),
    ...(route.refusals ?? []),
  ]);
  return (Object.keys(PROBLEM_STATUS) as ProblemCode[]).filter((code) => codes.has(code));
}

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
const problemSchema = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEM_STATUS)),
  detail: z.string(),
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
  headings: z.record(z.string(), z.string()).optional().describe('What the file calls each field, for invalid-file'),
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

function responsesOf(route: Route, named: NamedSchemas): Record<string, object> {
  const refusals = groupBy(refusalsOf(route), (code) => PROBLEM_STATUS[code]);
  return {
    ...Object.fromEntries(Array.from(refusals, ([status, codes]) => [status, problemOf(status, codes)])),
    ...Object.fromEntries((route.statuses ?? [200]).map((status) => [status, successOf(route, status, named)])),
    default: { ...problemOf(500, ['internal']), description: 'Any other problem, such as `internal`' },
  };
}

const descriptionAt = (
  base: string,
) => `Keeps employees' leave plans and balances in step with a separate approval service.

- Dates are \`YYYY-MM-DD\`, and both ends of a range count. Day amounts are exact to four decimal places.
- Enum values match in any letter case, an id may also be a JSON integer, and a blank optional field counts as null.
- A page of a list ends at 100 items, or \`limit\`, or 2 MB. Send its \`next\` as \`cursor\` for more.
- A refused request changes nothing, and is answered with an RFC 9457 problem that has a stable \`code\`.

The messages on RabbitMQ are described in [asyncapi.json](${base}/asyncapi.json).`;

function parametersOf(fields: z.ZodObject | undefined, place: 'path' | 'query') {
  const { properties = {}, required = [] } = fields ? jsonSchemaOf(fields) : {};
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = withoutNull(field as JsonSchema);
    return { name, in: place, description, required: required.includes(name), schema };
  });
}

const IF_MATCH = {
  name: 'If-Match',
  in: 'header',
  description: "The ETag that you have read, or a plan's version in quotes. If it has changed since, nothing is done",
  required: false,
  schema: { type: 'string' },
};

const IF_NONE_MATCH = {
  ...IF_MATCH,
  name: 'If-None-Match',
  description: 'Send * to add only. If the record exists, nothing is done',
};

const idempotencyKeyOf = ({ path }: Route) => ({
  name: 'Idempotency-Key',
  in: 'header',
  description: 'The same key, path and body gives the first success again, unless that held a secret',
  // Nothing else tells a second adjustment from a repeat of the first.
  required: path.endsWith('/adjustments'),
  schema: { type: 'string', minLength: 1, maxLength: 255 },
});

function requestBodyOf(route: Route) {
  const { body } = route;
  if (!body) return undefined;
  const json = body instanceof RawBody ? body.spec.documented : body;
  if (json) {
    const content = { 'application/json': { schema: jsonSchemaOf(json), example: EXAMPLES[keyOf(route)] } };
    return { required: !json.safeParse({}).success, content };
  }
  const file = { schema: { type: 'string', format: 'binary' } };
  const types = (body as RawBody).spec.contentTypes.map((type) => type.replace('*/*', 'application/octet-stream'));
  return { required: true, content: Object.fromEntries(types.map((type) => [type, file])) };
}

function accessOf({ needs }: Route) {
  if (needs === 'nothing') return { description: 'It needs no key.', security: [] };
  const allowed = rolesThatMay(needs);
  return { description: `Roles: ${allowed.map((role) => `\`${role}\``).join(', ')}.`, 'x-roles': allowed };
}

const operationOf = (route: Route, named: NamedSchemas) => ({
  operationId: route.method + pascalCase(route.path.replace(/^\/v1/, '').replaceAll('{', 'by-')),
  tags: [/^\/v1\/([\w-]+)/.exec(route.path)?.[1] ?? 'other'],
  summary: route.summary,
  ...accessOf(route),
  parameters: [
    ...parametersOf(route.params, 'path'),
    ...parametersOf(route.query, 'query'),
    ...(honoursIdempotencyKey(route) ? [idempotencyKeyOf(route)] : []),
    ...(route.honoursIfMatch ? [IF_MATCH] : []),
    ...(route.honoursIfNoneMatch ? [IF_NONE_MATCH] : []),
  ],
  requestBody: requestBodyOf(route),
  responses: responsesOf(route, named),
});

export function openApiDocument(routes: Route[], publicUrl?: string) {
  const named = new NamedSchemas(routes);
  const pathItemOf = (here: Route[]) =>
    Object.fromEntries(here.map((route) => [route.method, operationOf(route, named)]));
  const byPath = groupBy(routes, ({ path }) => path);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Leavebook',
      version: VERSION,
      description: descriptionAt(publicUrl ?? ''),
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: publicUrl ?? '/' }],
    security: [{ bearer: [] }],
    paths: Object.fromEntries(Array.from(byPath, ([path, here]) => [path, pathItemOf(here)])),
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'An API key, or a JWT of OIDC_ISSUER' },
      },
      schemas: { ...named.byName, Problem: jsonSchemaOf(problemSchema) },
    },
  };
}
