// Where in its JSON a message keeps its fields.
import { integerAsText, isObject, parseJson } from '../../base/json.js';
import { planIn, type PlanLayout } from './mapped-plan.rules.js';
import { keepOnly, valueAt, type Pointer } from './pointers.rules.js';

export const FIELDS = ['documentId', 'status', 'approverId', 'rejectReason', 'eventId', 'occurredAt'] as const;
type Field = (typeof FIELDS)[number];
type Json = Record<string, unknown>;

export interface Layout {
  /** A field without any keeps its usual name. */
  fields?: Partial<Record<Field, Pointer[]>>;
  /** The values that the wanted forms have. */
  only?: { pointer: Pointer; values: Set<string> }[];
  plan?: PlanLayout;
}

export type Fields = Partial<Record<Field | 'plan', unknown>>;

const isCloudEvent = (json: Json) => json.specversion !== undefined;

/** What a CloudEvent's envelope says of its data. */
export const envelopeOf = (json: Json) => (isCloudEvent(json) ? { eventId: json.id, occurredAt: json.time } : {});

/** Throws if a CloudEvent's `data_base64` is not JSON. */
export function withData(json: Json): Json {
  const { data, data_base64: encoded } = json;
  if (data != null || typeof encoded !== 'string' || !isCloudEvent(json) || json.documentId !== undefined) return json;
  return { ...json, data: parseJson(new TextDecoder().decode(Buffer.from(encoded, 'base64'))) };
}

/**
 * The fields are in the message itself, or in the `data` of a CloudEvent. A message with no documentId where the
 * pointers say is read as a plain one, so that both forms can arrive side by side.
 */
function locate(json: Json, { fields }: Layout): { root: unknown; fields?: Layout['fields'] } {
  const named = fields?.documentId ?? [['documentId']];
  // An envelope has an `id` of its own, which is not the document's.
  const roots =
    isCloudEvent(json) && named.some((keys) => keys.join() === 'id') ? [json.data, json] : [json, json.data];
  const root = fields && roots.find((each) => valueAt(each, ...named) !== undefined);
  if (root) return { root, fields };
  return { root: json.documentId === undefined && isObject(json.data) ? json.data : json };
}

/** How `only` compares a value, so that 7 is "7". */
export const formName = (value: unknown) => {
  const text = typeof value === 'boolean' || typeof value === 'number' ? String(value) : integerAsText(value);
  return typeof text === 'string' ? text.trim() : undefined;
};

export function isOtherForm(json: Json, layout: Layout): boolean {
  if (!layout.only) return false;
  const { root } = locate(json, layout);
  return layout.only.some(({ pointer, values }) => {
    const value = valueAt(root, pointer) ?? valueAt(json, pointer);
    return value !== undefined && !values.has(formName(value) ?? '');
  });
}

export function fieldsOf(json: Json, layout: Layout): Fields {
  const { root, fields } = locate(json, layout);
  const found: Fields = { plan: (layout.plan && planIn(root, layout.plan)) ?? valueAt(root, ['plan']) };
  for (const field of FIELDS) found[field] = valueAt(root, ...(fields?.[field] ?? [[field]]));
  return found;
}

/** The message without anything that the layout does not read. */
export function essentialsOf(json: Json, { fields, only = [], plan }: Layout): unknown {
  const read = [
    ...[...FIELDS, 'plan'].map((name) => [name]),
    ...Object.values(fields ?? {}).flat(),
    ...only.map(({ pointer }) => pointer),
    ...Object.values(plan?.fields ?? {}).flat(),
  ];
  const envelope = isCloudEvent(json) ? [['specversion'], ['id'], ['time']] : [];
  return keepOnly(json, [...envelope, ...read, ...read.map((pointer) => ['data', ...pointer])]);
}
