// Calls the API by its OpenAPI document, and fails wherever a real request or answer differs from that.
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import type { Api, CallOptions } from '../../support/api.js';
import { unique } from '../../support/machine.js';

/** The document leaves answers open to later fields. Closed, they show a field that is sent but not described. */
const closed = (document) =>
  JSON.parse(JSON.stringify(document), (_key, value) =>
    value?.type?.includes?.('object') && value.properties ? { additionalProperties: false, ...value } : value,
  );

export class DescribedApi {
  /** By `method path`. */
  operations: Record<string, ReturnType<typeof JSON.parse>> = {};
  readonly succeeded = new Set<string>();
  private readonly ajv = addFormats(new Ajv2020({ allowUnionTypes: true, keywords: ['components'] }));
  private readonly validators = new Map();

  constructor(private readonly api: Api) {}

  async load() {
    const { paths, components } = closed(await this.api.get('/openapi.json', { key: null }));
    this.ajv.addSchema({ components }, 'openapi');
    for (const path in paths)
      for (const method in paths[path]) this.operations[`${method} ${path}`] = paths[path][method];
  }

  private check(schema, value, what: string) {
    const text = JSON.stringify(schema).replaceAll('"#/', '"openapi#/');
    if (!this.validators.has(text)) this.validators.set(text, this.ajv.compile(JSON.parse(text)));
    const validate = this.validators.get(text);
    if (!validate(value)) throw new Error(`${what} differs: ${JSON.stringify([validate.errors, value])}`);
  }

  example(name: string) {
    return this.operations[name].requestBody?.content['application/json']?.example;
  }

  /** `values` fill the path and the query. It sends an Idempotency-Key only where one is said to be required. */
  async call(name: string, values = {}, body = this.example(name), options: CallOptions = {}) {
    const [method, template] = name.split(' ');
    const { parameters, requestBody, responses } = this.operations[name];
    const path = template.replace(/\{(\w+)\}/g, (_, field) => encodeURIComponent(values[field]));
    const given = parameters.filter((one) => one.name in values);
    const query = new URLSearchParams(
      given.filter((one) => one.in === 'query').map((one) => [one.name, values[one.name]]),
    );
    const needsKey = parameters.some((one) => one.in === 'header' && one.required);
    const headers = needsKey ? { 'Idempotency-Key': unique('K') } : {};
    const response = await this.api.call(method, `${path}?${query}`, body, { headers, ...options });

    const described = responses[response.status];
    const what = `${name}: ${response.status} ${response.text}`;
    if (!described) throw new Error(`Not described: ${what}`);
    for (const header in described.headers) expect(response.headers).toHaveProperty(header.toLowerCase());
    expect(Object.keys(described.content ?? { '': {} }).map((type) => type.split(';')[0])).toContain(response.type);
    if (response.type.endsWith('json')) this.check(described.content[response.type].schema, response.body, what);
    if (response.status >= 400) {
      expect([name, described.description]).toEqual([name, expect.stringContaining(`\`${response.body.code}\``)]);
      return response;
    }

    this.succeeded.add(name);
    for (const one of parameters) if (one.required && one.in !== 'header') expect(given).toContain(one);
    for (const one of given) this.check(one.schema, values[one.name], `${name}: ${one.name}`);
    if (body === undefined) expect(requestBody?.required).toBeFalsy();
    else if (!Buffer.isBuffer(body)) this.check(requestBody.content['application/json'].schema, body, `${name}: body`);
    return response;
  }

  /** The body of a call that must succeed. */
  async ok(...call: Parameters<DescribedApi['call']>) {
    const { status, text, body } = await this.call(...call);
    if (status >= 300) throw new Error(`${call[0]} gave ${status}: ${text}`);
    return body;
  }
}
