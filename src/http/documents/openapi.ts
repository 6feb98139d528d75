// OpenAPI 3.1, from the same routes and schemas that serve the requests.
import type { z } from 'zod';
import { groupBy } from '../../base/lists.js';
import { VERSION } from '../../base/version.js';
import { rolesThatMay } from '../auth/roles.js';
import { RawBody, type Route } from '../route.js';
import { EXAMPLES } from './examples.js';
import { jsonSchemaOf, pascalCase, withoutNull, type JsonSchema } from './json-schema.js';
import { NamedSchemas } from './named-schemas.js';
import { honoursIdempotencyKey, keyOf } from './refusals.js';
import { describedProblem, responsesOf } from './responses.js';

const descriptionAt = (
  base: string,
) => `Keeps employees' leave plans and balances in step with a separate approval service.

- Dates are \`YYYY-MM-DD\`, and both ends of a range count. Day amounts are exact to four decimal places.
- Enum values match in any letter case, an id may also be a JSON integer, and a blank optional field counts as null.
- A list gives 100 items unless \`limit\` says otherwise. Send its \`next\` as \`cursor\` for more.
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
  description: 'The version that you have seen, in quotes. If the plan has changed since, nothing is done',
  required: false,
  schema: { type: 'string' },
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
      schemas: { ...named.byName, Problem: jsonSchemaOf(describedProblem) },
    },
  };
}
