// Where in its JSON a message keeps its fields and its plan.
import { issuesOf } from '../../base/fields.js';
import { integerAsText, isObject, parseJson } from '../../base/json.js';
import { distinct } from '../../base/lists.js';
import { Unreadable, type CellReader } from '../../files/cells/cell.rules.js';
import { readDate, readDates, readTime } from '../../files/cells/dates.rules.js';
import { readNumber, readPart } from '../../files/cells/values.rules.js';
import type { Kind } from '../../plans/kind.js';

/** A JSON Pointer (RFC 6901), split into its keys. */
type Pointer = string[];

function child(parent: unknown, key: string): unknown {
  if (Array.isArray(parent)) return /^(0|[1-9]\d*)$/.test(key) ? parent[Number(key)] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

const hasValue = (value: unknown) => value != null && (typeof value !== 'string' || value.trim() !== '');

/** What the first pointer that has a value points to. */
function valueAt(root: unknown, ...pointers: Pointer[]): unknown {
  for (const pointer of pointers) {
    const value = pointer.reduce(child, root);
    if (hasValue(value)) return value;
  }
  return undefined;
}

/** A copy in which these pointers find what they found, and which holds nothing else. */
function keepOnly(value: unknown, pointers: Pointer[]): unknown {
  if (pointers.some(({ length }) => length === 0)) return value;
  const kept = distinct(pointers.map(([key = '']) => key)).flatMap((key) => {
    const below = child(value, key);
    const rest = pointers.filter(([first]) => first === key).map((keys) => keys.slice(1));
    return below === undefined ? [] : [[key, keepOnly(below, rest)] as const];
  });
  return Object.fromEntries(kept);
}

interface PlanLayout {
  kind: string;
  fields: Record<string, Pointer[]>;
  required: string[];
}

const faultsOf = ({ input }: Kind, given: object) => {
  const { error } = input.safeParse(given);
  return error ? issuesOf(error) : [];
};

/** A message names its employee, and the plan that it changes by that plan's document. */
export const requiredFieldsOf = (kind: Kind) =>
  distinct([
    'employeeId',
    ...faultsOf(kind, {}).map(({ path }) => (path === kind.targeting?.field ? 'original' : path)),
  ]);

export function isFieldOf(kind: Kind, field: string): boolean {
  if (field === 'employeeId') return true;
  if (field === 'original') return kind.targeting !== undefined;
  if (field === 'approvalId' || field === 'requestApproval') return false;
  return !faultsOf(kind, { [field]: null }).some(({ code }) => code === 'unknown-field');
}

/** By the end of a field's name. */
const READERS: [RegExp, CellReader][] = [
  [/date$/i, readDate],
  [/dates$/i, readDates],
  [/Time$/, readTime],
  [/(Days|Hours|Minutes)$/, readNumber],
  [/part$/i, readPart],
];
/** Nothing that a reader takes is longer, and a longer text could stall it. */
const LONGEST_VALUE = 20_000;

const readerOf = (field: string) => READERS.find(([name]) => name.test(field))?.[1];

/** A value that cannot be read stays as it came, so that the submission's own rules refuse it by name. */
function readValue(field: string, value: unknown): unknown {
  const read = readerOf(field);
  if (read === readDates && Array.isArray(value))
    return value.length > 0 ? value.map((date) => (Array.isArray(date) ? date : readValue('date', date))) : undefined;
  const text = integerAsText(value);
  if (!read || typeof text !== 'string' || text.length > LONGEST_VALUE) return text;
  const result = read(text, {});
  return result instanceof Unreadable ? value : result;
}

/** A connector's message, with the dates, times and numbers of its plan read as a mapping's are. */
export function withPlanRead(message: object): object {
  if (!('plan' in message) || !isObject(message.plan)) return message;
  const fields = Object.entries(message.plan).map(([field, value]) => {
    if (!readerOf(field) || value === null) return [field, value] as const;
    return [field, hasValue(value) ? readValue(field, value) : undefined] as const;
  });
  return { ...message, plan: Object.fromEntries(fields) };
}

/** Nothing unless every required field has a value. */
function planIn(root: unknown, { kind, fields, required }: PlanLayout): object | undefined {
  const given = Object.entries(fields).flatMap(([field, pointers]) => {
    const value = valueAt(root, ...pointers);
    return value === undefined ? [] : [[field, readValue(field, value)] as const];
  });
  const plan = Object.fromEntries(given);
  return required.every((field) => field in plan) ? { kind, ...plan } : undefined;
}

export const FIELDS = ['documentId', 'status', 'approverId', 'rejectReason', 'eventId', 'occurredAt'] as const;
type Field = (typeof FIELDS)[number];
type Json = Record<string, unknown>;

export const foldWord = (word: string) => word.replaceAll('_', '').toLowerCase();

export interface Layout {
  /** A field without any keeps its usual name. */
  fields?: Partial<Record<Field, Pointer[]>>;
  /** From the sender's words, folded, to ours. Null is for a word that leaves the status to the next pointer. */
  statuses?: Map<string, string | null>;
  /** The values that the wanted forms have. */
  only?: { pointer: Pointer; values: Set<string> }[];
  plan?: PlanLayout;
}

type Fields = Partial<Record<Field | 'plan', unknown>>;

const isCloudEvent = (json: Json) => json.specversion !== undefined;

/** What a CloudEvent's envelope says of its data. */
export const envelopeOf = (json: Json) =>
  isCloudEvent(json) ? { eventId: json.id, occurredAt: json.time, traceparent: json.traceparent } : {};

/** Nothing if a CloudEvent's `data_base64` is not JSON. */
export function withData(json: Json): Json | undefined {
  const { data, data_base64: encoded } = json;
  if (data != null || typeof encoded !== 'string' || !isCloudEvent(json) || json.documentId !== undefined) return json;
  try {
    return { ...json, data: parseJson(new TextDecoder().decode(Buffer.from(encoded, 'base64'))) };
  } catch {
    return undefined;
  }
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

/** The names at a pointer of `only`. A form that repeats a field has several. */
function formNamesAt(json: Json, layout: Layout, pointer: Pointer): string[] {
  const value = valueAt(locate(json, layout).root, pointer) ?? valueAt(json, pointer);
  return value === undefined ? [] : [value].flat().map((each) => formName(each) ?? '');
}

export function isOtherForm(json: Json, layout: Layout): boolean {
  if (!layout.only) return false;
  return layout.only.some(({ pointer, values }) => {
    const names = formNamesAt(json, layout, pointer);
    return names.length > 0 && !names.some((name) => values.has(name));
  });
}

/** Bytes were lost from its form's name, so it may be a wanted one. */
export const hasGarbledForm = (json: Json, layout: Layout) =>
  layout.only?.some(({ pointer }) => formNamesAt(json, layout, pointer).some((name) => name.includes('\uFFFD')));

function statusAt(root: unknown, pointers: Pointer[], { statuses }: Layout): unknown {
  const isPassedOver = (value: unknown) => statuses?.get(foldWord(formName(value) ?? '')) === null;
  return pointers.map((pointer) => valueAt(root, pointer)).find((value) => value !== undefined && !isPassedOver(value));
}

export function fieldsOf(json: Json, layout: Layout): Fields {
  const { root, fields } = locate(json, layout);
  const found: Fields = { plan: (layout.plan && planIn(root, layout.plan)) ?? valueAt(root, ['plan']) };
  for (const field of FIELDS) found[field] = valueAt(root, ...(fields?.[field] ?? [[field]]));
  if (fields?.status) found.status = statusAt(root, fields.status, layout);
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
  const envelope = isCloudEvent(json) ? [['specversion'], ['id'], ['time'], ['traceparent']] : [];
  return keepOnly(json, [...envelope, ...read, ...read.map((pointer) => ['data', ...pointer])]);
}
