// From bytes to text, in Unicode or the encoding that the sender names.
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { encodingNamed, strictDecoder } from '../../base/encodings.js';
import { invalidField } from '../../base/problem.js';
import { unreadableFile } from '../refusals.rules.js';

/** Its lines end in \n. */
export function textOf(bytes: Uint8Array, named: string | null | undefined): string {
  const label = getBOMEncoding(bytes) ?? named ?? 'utf-8';
  const encoding = encodingNamed(label);
  if (!encoding) throw invalidField('encoding', { code: 'malformed', why: 'encoding' });
  const text = strictDecoder(encoding)(bytes);
  // No text starts with zeros, though they are valid UTF-8.
  if (text === undefined || text.slice(0, 4).includes('\0'))
    throw unreadableFile({ code: 'wrong-encoding', encoding: label });
  return text.replace(/\r\n?/g, '\n');
}
