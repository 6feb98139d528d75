// The item of each list gets a name, so that a generated client has one LeavePlan and not one for each call.
import type { z } from 'zod';
import type { Route } from '../route.js';
import { jsonSchemaOf, pascalCase, type JsonSchema } from './json-schema.js';

const itemOf = (schema: JsonSchema) =>
  (schema.properties?.items as JsonSchema | undefined)?.items as JsonSchema | undefined;

function itemName(path: string): string {
  const list = pascalCase(path.slice(path.lastIndexOf('/')));
  return list.endsWith('s') ? list.slice(0, -1) : `${list}Entry`;
}

export class NamedSchemas {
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
