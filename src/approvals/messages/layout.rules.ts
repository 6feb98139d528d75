// Where in its JSON a message keeps its fields.
import { isObject } from '../../base/json.js';

export const FIELDS = ['documentId', 'status', 'approverId', 'rejectReason', 'eventId', 'occurredAt'] as const;
type Field = (typeof FIELDS)[number];

/** JSON Pointers, split into keys. A field without one keeps its usual name. */
export type Pointers = Partial<Record<Field, string[]>>;

function child(parent: unknown, key: string): unknown {
  if (Array.isArray(parent)) return /^(0|[1-9]\d*)$/.test(key) ? parent[Number(key)] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/**
 * The fields are in the message itself, or in the `data` of a CloudEvent. A message with no documentId where the
 * pointers say is read as a plain one, so that both forms can arrive side by side.
 */
export function fieldsOf(json: Record<string, unknown>, pointers?: Pointers): Partial<Record<Field | 'plan', unknown>> {
  if (pointers) {
    for (const root of [json, json.data]) {
      const valueOf = (field: Field) => (pointers[field] ?? [field]).reduce(child, root);
      if (valueOf('documentId') !== undefined)
        return Object.fromEntries(FIELDS.map((field) => [field, valueOf(field)]));
    }
  }
  return json.documentId === undefined && isObject(json.data) ? json.data : json;
}
