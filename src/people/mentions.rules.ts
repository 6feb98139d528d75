// Taking a person out of a body that the approval system sent about someone else.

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

const JSON_FIELD = new RegExp(`"(\\w+)"\\s*:\\s*(${JSON_VALUE.source})`, 'g');
const DOCUMENT_FIELD = /doc|original|approvalId/i;
const NOT_AN_APPLICANT = /approv|event|days|hours/i;

/** Whether a body that cannot be read is a person's own. No layout fits it, so its fields' names are all there is to go by. */
export const looksLikeTheirs = (body: Buffer, ids: string[], documentIds: Set<string>) =>
  [...body.toString('latin1').matchAll(JSON_FIELD)].some(([, field = '', token = '']) => {
    const value = textOf(token) ?? '';
    return DOCUMENT_FIELD.test(field) ? documentIds.has(value) : ids.includes(value) && !NOT_AN_APPLICANT.test(field);
  });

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
