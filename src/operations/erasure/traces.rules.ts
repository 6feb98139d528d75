// What stands for a person in records that are not theirs. Only whole values match, since an id can be part of another.
import { ERASED } from '../../base/callers.js';
import type { Edit } from '../../base/edit-log.js';
import { isObject } from '../../base/json.js';
import { anyOf, wholeWords, withoutMentions, withoutTheirParts } from '../../people/mentions.rules.js';

export interface Traces {
  /** Their id, and then their aliases, and their e-mail address unless a colleague has it too. */
  ids: string[];
  /** Their name, unless a colleague has the same. */
  name: string | null;
  /** How history names their keys, tokens and sessions. */
  callers: string[];
  planIds: Set<string>;
  documentIds: Set<string>;
  /** Their messages that name no document, and the kept callbacks that named them. */
  messageIds?: Set<string>;
}

export const wordsFor = ({ ids, name }: Pick<Traces, 'ids' | 'name'>) => (name ? [...ids, name] : ids);

/** An event, an answer, or an item in one. */
export function isTheirs(value: unknown, { ids, planIds, documentIds, messageIds }: Traces): boolean {
  if (!isObject(value)) return false;
  const { employeeId, id, planId, documentId } = value as Record<string, string | undefined>;
  if (employeeId) return ids.includes(employeeId);
  if (messageIds?.has(id ?? '')) return true;
  return planIds.has(planId ?? id ?? '') || documentIds.has(documentId ?? '');
}

/** The fields of the edit log that can hold another person's id or name, such as an alias that has changed hands. */
const NAMING_FIELDS = new Set(['name', 'aliases', 'email', 'employeeId']);

/** The fields of an entry about someone else, without them. */
export function blankedFields(fields: Edit['fields'], traces: Traces): Edit['fields'] {
  const words: unknown[] = wordsFor(traces);
  const blank = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(blank) : words.includes(value) ? ERASED : value;
  const entries = Object.entries(fields).map(([name, { from, to }]) => [
    name,
    NAMING_FIELDS.has(name) ? { from: blank(from), to: blank(to) } : { from, to },
  ]);
  return Object.fromEntries(entries) as Edit['fields'];
}

const CALLER_FIELDS = new Set(['by', 'issuedBy', 'recordedBy', 'cause', 'reason']);
const SENTENCE_FIELDS = new Set(['detail', 'message', 'warnings']);
/** The values by which a refusal quotes what it was sent, such as a file's cell. */
const QUOTING_FIELDS = new Set(['alias', 'given', 'text', 'twin']);

/** Gives a way to copy JSON that Leavebook wrote, without them. */
export function blanker(traces: Traces): (value: unknown) => unknown {
  const inSentence = wholeWords(wordsFor(traces));
  const asCaller = new RegExp(`(?<=^|by )(?:${anyOf(traces.callers)})(?=\\)?$)`);

  // A copy of a message, which nothing reads again.
  const blankBody = (body: Buffer) =>
    withoutMentions(withoutTheirParts(body, traces) ?? body, wordsFor(traces), () => true);

  function blankText(text: string, field: string) {
    if (field === 'approverId' || field === 'employeeId') return traces.ids.includes(text) ? null : text;
    if (field === 'body') return blankBody(Buffer.from(text)).toString();
    if (field === 'bodyBase64') return undefined;
    if (CALLER_FIELDS.has(field)) return text.replace(asCaller, ERASED);
    return SENTENCE_FIELDS.has(field) || QUOTING_FIELDS.has(field) ? text.replace(inSentence, ERASED) : text;
  }

  function blank(value: unknown, field = ''): unknown {
    if (typeof value === 'string') return blankText(value, field);
    if (Array.isArray(value)) return value.filter((item) => !isTheirs(item, traces)).map((item) => blank(item, field));
    if (!isObject(value)) return value;
    if (field === 'fields') return blankedFields(value as Edit['fields'], traces);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, blank(inner, name)]));
  }
  return blank;
}
