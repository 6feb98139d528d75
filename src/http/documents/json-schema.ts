import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** `anyOf: [X, null]` as X with null among its types, which readers and client generators take better. */
function foldNull(schema: JsonSchema): JsonSchema {
  const { anyOf = [], ...rest } = schema;
  const [value, other] = anyOf;
  if (anyOf.length !== 2 || other?.type !== 'null' || typeof value?.type !== 'string' || 'const' in value)
    return schema;
  const words = value.enum && { enum: [...value.enum, null] };
  return { ...value, ...words, type: [value.type, 'null'] as never, ...rest };
}

function refine({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  // A parameter comes as text, but is described by what it is read as.
  const readAs = zodSchema instanceof z.ZodPipe ? zodSchema.out : undefined;
  if (readAs instanceof z.ZodBoolean || readAs instanceof z.ZodNumber) Object.assign(jsonSchema, jsonSchemaOf(readAs));
  // The format says the same as zod's long pattern.
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

/** As an input, so that an answer stays open to more fields, and a field with a default is optional. */
export function jsonSchemaOf(schema: z.ZodType, target: 'draft-2020-12' | 'draft-07' = 'draft-2020-12'): JsonSchema {
  const { $schema, ...json } = z.toJSONSchema(schema, { io: 'input', target, override: refine });
  return JSON.parse(JSON.stringify(json), (_key, value: JsonSchema | null) =>
    Array.isArray(value?.anyOf) ? foldNull(value) : value,
  ) as JsonSchema;
}

/** A URL has no null: a parameter is left out instead. */
export function withoutNull(schema: JsonSchema): JsonSchema {
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const words = schema.enum && { enum: schema.enum.filter((word) => word !== null) };
  return { ...schema, ...words, type: (types.length === 1 ? types[0] : types) as never };
}

export const pascalCase = (text: string) => text.replace(/(?:\W+|^)(\w?)/g, (_, first: string) => first.toUpperCase());
