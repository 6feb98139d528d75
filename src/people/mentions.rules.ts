// Taking a person out of a body that the approval system sent about someone else.
import { distinct, groupBy } from '../base/lists.js';

export const anyOf = (texts: string[]) => texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');

/** Not within a longer id, an address or a date. Korean joins an honorific to a name. */
export const wholeWords = (words: string[]) =>
  new RegExp(`(?<![\\p{L}\\p{N}_@.-])(?:${anyOf(words)})(?!(?![님씨])[\\p{L}\\p{N}_@-]|\\.[\\p{L}\\p{N}])`, 'gu');

const JSON_VALUE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Latin-1 has a character for each byte, so what is not replaced stays as it came, whatever its encoding. */
const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const asLatin1 = (text: string) => Buffer.from(text).toString('latin1');

function textOf(token: string): string | undefined {
  if (!token.startsWith('"')) return token;
  try {
    return (JSON.parse(bytesOf(token).toString()) as string).trim().normalize('NFC');
  } catch {
    return undefined;
  }
}

/** Takes `words` out of each JSON value, unless the message needs it: a short id can equal a document's, or a count. */
export function withoutMentions(body: Buffer, words: string[], meansTheSame: (body: Buffer) => boolean): Buffer {
  let text = body.toString('latin1');
  const mention = wholeWords(words);
  for (const { index, 0: token } of [...text.matchAll(JSON_VALUE)].toReversed()) {
    const value = textOf(token) ?? '';
    const rest = value.replace(mention, '');
    if (rest === value) continue;
    const blanked = text.slice(0, index) + asLatin1(JSON.stringify(rest)) + text.slice(index + token.length);
    if (meansTheSame(bytesOf(blanked))) text = blanked;
  }
  return bytesOf(text);
}

/** A value in a body. Its `field` is the last name before it, and its `owner` that of the object around it. */
interface Value extends Span {
  text: string;
  field: string;
  owner: string;
}

interface Span {
  start: number;
  end: number;
}

const JSON_TOKEN = new RegExp(`[{}]|(${JSON_VALUE.source})(\\s*:)?`, 'g');
/** It bounds the work that a body of braces can cause. */
const MAX_DEPTH = 20;

/** The values of what may be JSON, and its objects, outer ones first. An object that is cut off runs to the end. */
function outline(text: string) {
  const values: Value[] = [];
  const objects: (Span & { values: Value[] })[] = [];
  const open: (Span & { values: Value[]; name: string })[] = [];
  let field = '';
  for (const { index: start, 0: token, 1: literal, 2: colon } of text.matchAll(JSON_TOKEN)) {
    const end = start + token.length;
    if (token === '{') {
      const object = { start, end: text.length, values: [], name: field };
      if (open.push(object) <= MAX_DEPTH) objects.push(object);
    } else if (token === '}') {
      const object = open.pop();
      if (object) object.end = end;
      field = object?.name ?? '';
    } else if (colon) {
      field = textOf(literal ?? '') ?? '';
    } else {
      const value = { start, end, text: textOf(token) ?? '', field, owner: open.at(-1)?.name ?? '' };
      for (const around of [{ values }, ...open.slice(0, MAX_DEPTH)]) around.values.push(value);
    }
  }
  return { values, objects };
}

const DOCUMENT_FIELD = /doc|original|approvalId/i;
const DOCUMENT_ID_FIELD = /(doc(ument)?|approval)_?(id|no|key)s?$/i;
const NOT_A_REQUESTER = /approv|event|days|hours/i;
/** A shorter value can equal a document's id by chance. */
const DISTINCTIVE_LENGTH = 8;

const canBeDocument = ({ field, text }: Value) => DOCUMENT_FIELD.test(field) || text.length >= DISTINCTIVE_LENGTH;

export const possibleDocumentsIn = (body: Buffer) =>
  outline(body.toString('latin1')).values.flatMap((value) =>
    canBeDocument(value) && !value.text.includes('\0') ? value.text : [],
  );

function namesSeveralDocuments(values: Value[], theirs: Set<string>): boolean {
  const ids = values.filter(({ field }) => DOCUMENT_ID_FIELD.test(field));
  return [...groupBy(ids, ({ field }) => field).values()].some((alike) => {
    const documents = distinct(alike.map(({ text }) => text));
    return documents.length > 1 && documents.some((id) => !theirs.has(id));
  });
}

/**
 * A body that cannot be read, with `{}` for each object that is about the person alone. Nothing if all of it is. No layout
 * fits it, so its fields' names and the documents that are known to be `ofColleagues` are all there is to go by.
 */
export function withoutTheirParts(
  body: Buffer,
  { ids, documentIds }: { ids: string[]; documentIds: Set<string> },
  ofColleagues = new Set<string | null>(),
): Buffer | undefined {
  const isTheirDocument = (value: Value) => canBeDocument(value) && documentIds.has(value.text);
  const isTheirRequest = ({ text, field, owner }: Value) =>
    ids.includes(text) && !DOCUMENT_FIELD.test(field) && !NOT_A_REQUESTER.test(field) && !/approver/i.test(owner);
  const areTheirsAlone = (values: Value[]) =>
    values.some((value) => isTheirDocument(value) || isTheirRequest(value)) &&
    !values.some((value) => canBeDocument(value) && ofColleagues.has(value.text)) &&
    !namesSeveralDocuments(values, documentIds);

  const text = body.toString('latin1');
  const { values, objects } = outline(text);
  const parts = objects.filter((object) => areTheirsAlone(object.values));
  const removed = new Set(parts.flatMap((part) => part.values));
  const rest = values.filter((value) => !removed.has(value));
  if ((rest.length === 0 && parts.length > 0) || areTheirsAlone(rest)) return undefined;

  let blanked = '';
  let copiedTo = 0;
  for (const { start, end } of [...parts, ...rest.filter(isTheirDocument)].sort((a, b) => a.start - b.start)) {
    if (start < copiedTo) continue;
    blanked += text.slice(copiedTo, start) + (text[start] === '{' ? '{}' : '""');
    copiedTo = end;
  }
  return bytesOf(blanked + text.slice(copiedTo));
}

/** For a body that is not JSON, and so means nothing. */
export const withoutWords = (body: Buffer, words: string[]) =>
  bytesOf(body.toString('latin1').replace(wholeWords(words.map(asLatin1)), ''));

/** How senders write a word in JSON: as it is, or with escapes for all but ASCII. */
export function spellingsOf(word: string): string[] {
  const plain = JSON.stringify(word).slice(1, -1);
  const escaped = (spell: (hex: string) => string) =>
    plain.replace(/[^ -~]/g, (unit) => `\\u${spell(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`);
  return [plain, plain.normalize('NFD'), escaped((hex) => hex), escaped((hex) => hex.toUpperCase())];
}
