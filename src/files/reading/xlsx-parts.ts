// An xlsx is a zip of XML parts. They are unpacked as they are read, so that reading can stop at a limit.
import { unescape } from 'node:querystring';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { crc32, createInflateRaw } from 'node:zlib';
import { Parser } from 'saxen';
import { tooLarge } from '../refusals.rules.js';

const MAX_UNPACKED_MB = 200;
/** A cell holds 32,767 characters at most, so this much without a tag is no spreadsheet. */
const MAX_UNBROKEN_BYTES = 1024 * 1024;
const SLICE = 64 * 1024;

interface Part {
  packed: Buffer;
  deflated: boolean;
  size: number;
  checksum: number;
}

/** Names come without their namespace prefix. */
interface XmlReader {
  open?(tag: string, attributes: () => Partial<Record<string, string>>, decode: (text: string) => string): void;
  close?(tag: string): void;
  text?(text: string): void;
  isDone?(): boolean;
  /** It is shown each Choice as well as the Fallback, and picks between them. */
  picksBranch?: boolean;
}

/** Some programs write backslashes, or escape a name in only one of the places that have it. */
const keyOf = (path: string) => unescape(path).replaceAll('\\', '/').replace(/^\//, '').toLowerCase();

/** From the zip's central directory. A damaged one throws a RangeError. */
function partsOf(zip: Buffer): Map<string, Part> {
  const end = zip.lastIndexOf('PK\x05\x06');
  const parts = new Map<string, Part>();
  let at = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const extra = at + 46 + zip.readUInt16LE(at + 28);
    // Zip64 moves these to the extra field, in this order.
    let wide = extra - 4;
    const [size = 0, packedSize = 0, header = 0] = [24, 20, 42]
      .map((field) => zip.readUInt32LE(at + field))
      .map((value) => (value === 0xffffffff ? Number(zip.readBigUInt64LE((wide += 8))) : value));
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const part = {
      packed: zip.subarray(start, start + packedSize),
      deflated: zip.readUInt16LE(at + 10) !== 0,
      size,
      checksum: zip.readUInt32LE(at + 16),
    };
    parts.set(keyOf(zip.toString('utf8', at + 46, extra)), part);
    at = extra + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return parts;
}

async function* slicesOf(bytes: Buffer) {
  for (let start = 0; start < bytes.length; start += SLICE) {
    yield bytes.subarray(start, start + SLICE);
    await nextTurn();
  }
}

const unpack = ({ packed, deflated }: Part): AsyncIterable<Buffer> =>
  deflated ? Readable.from(slicesOf(packed)).pipe(createInflateRaw({ chunkSize: SLICE })) : slicesOf(packed);

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** saxen cuts a character reference to 16 bits, which would garble an emoji or a rare Hanja. */
const withWideCharacters = (text: string) =>
  text.replace(/&#(x[\da-f]{5,6}|\d{5,7});/gi, (whole, code: string) =>
    Number(`0${code}`) > 0xffff ? String.fromCodePoint(Number(`0${code}`)) : whole,
  );

/** A program's own extensions. Beside a Choice stands a Fallback, which says the same in the standard's terms. */
const isExtension = (tag: string, { picksBranch }: XmlReader) => tag === 'extLst' || (tag === 'Choice' && !picksBranch);

function parserFor(reader: XmlReader, onTag: () => void): Parser {
  let extensionDepth = 0;
  const take = (text: string) => extensionDepth === 0 && reader.text?.(text);
  return new Parser()
    .on('openTag', (name, attributes, decode) => {
      const tag = localName(name);
      onTag();
      if (extensionDepth > 0 || isExtension(tag, reader)) extensionDepth++;
      else reader.open?.(tag, attributes, decode);
    })
    .on('closeTag', (name) => (extensionDepth > 0 ? extensionDepth-- : reader.close?.(localName(name))))
    .on('text', (text, decode) => take(text.includes('&') ? decode(withWideCharacters(text)) : text))
    .on('cdata', take);
}

export function openParts(zip: Buffer) {
  const parts = partsOf(zip);
  let room = MAX_UNPACKED_MB * 1024 * 1024;
  const unpacksTooFar = () => tooLarge('unpacked', MAX_UNPACKED_MB);

  async function read(path: string, reader: XmlReader): Promise<void> {
    const part = parts.get(keyOf(path));
    if (!part) throw new Error(`${path} is missing`);
    if (part.size > room) throw unpacksTooFar();
    let unpacked = 0;
    let unbroken = 0;
    let checksum = 0;
    const parser = parserFor(reader, () => (unbroken = 0));
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const bytes of unpack(part)) {
      unpacked += bytes.length;
      unbroken += bytes.length;
      room -= bytes.length;
      // The stated size is only a claim.
      if (unpacked > part.size || unbroken > MAX_UNBROKEN_BYTES) throw unpacksTooFar();
      checksum = crc32(bytes, checksum);
      parser.write(decoder.decode(bytes, { stream: true }));
      if (reader.isDone?.()) return;
    }
    if (checksum !== part.checksum) throw new Error(`${path} is damaged`);
    parser.end();
  }

  return { has: (path: string) => parts.has(keyOf(path)), read };
}

export type Parts = ReturnType<typeof openParts>;
