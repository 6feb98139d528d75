// Taking a person out of a body that the approval system sent about someone else.

export const anyOf = (texts: string[]) => texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');

/** Not within a longer id, an address or a date. */
export const wholeWords = (words: string[]) =>
  new RegExp(`(?<![\\p{L}\\p{N}_@.-])(?:${anyOf(words)})(?![\\p{L}\\p{N}_@-]|\\.[\\p{L}\\p{N}])`, 'gu');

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

/** Blanks each JSON value that is one of `words`, unless the message needs it: a short id can equal a document's, or a count. */
export function withoutValues(body: Buffer, words: string[], meansTheSame: (body: Buffer) => boolean): Buffer {
  let text = body.toString('latin1');
  const found = [...text.matchAll(JSON_VALUE)].filter(([token]) => words.includes(textOf(token) ?? ''));
  for (const { index, 0: token } of found.toReversed()) {
    const blanked = `${text.slice(0, index)}""${text.slice(index + token.length)}`;
    if (meansTheSame(bytesOf(blanked))) text = blanked;
  }
  return bytesOf(text);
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
