// The text of cells, and the table of strings that they share.
import { tooLarge } from '../wording/faults.rules.js';
import { MAX_CELLS } from './grid.js';
import type { Parts } from './xlsx-parts.js';

export const MAX_CHARACTERS = 50_000_000;
/** From this length, V8 keeps a piece of a string as a pointer into the whole. */
const SHORTEST_SLICE = 13;

/** A copy, so that a cell does not keep the XML around it in memory. */
const detached = (text: string) =>
  text.length < SHORTEST_SLICE ? text : Buffer.from(text, 'utf16le').toString('utf16le');

/** Windows writes a line break as `_x000D_` followed by a line end of its own. */
const unescaped = (text: string) =>
  text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\r?\n|\r/g, '\n');

/** Gathers the text in one kind of tag, without the phonetic guide that may follow it. */
export function textCollector(wanted: 't' | 'v') {
  let collected = '';
  let inValue = false;
  let inGuide = false;
  return {
    open(tag: string) {
      inValue = tag === wanted;
      inGuide ||= tag === 'rPh';
    },
    close(tag: string) {
      inValue = false;
      inGuide &&= tag !== 'rPh';
    },
    text(text: string) {
      if (inValue && !inGuide && (collected += text).length > MAX_CHARACTERS)
        throw tooLarge('characters', MAX_CHARACTERS);
    },
    take(): string {
      const text = collected && detached(unescaped(collected));
      collected = '';
      return text;
    },
  };
}

/** Kept end to end outside the heap, as a small file can hold millions. */
export class SharedStrings {
  private bytes = Buffer.alloc(0);
  private readonly starts = [0];

  async read(parts: Parts, path: string): Promise<void> {
    const collector = textCollector('t');
    await parts.read(path, {
      ...collector,
      close: (tag) => {
        collector.close(tag);
        if (tag === 'si') this.add(collector.take());
      },
    });
  }

  private add(text: string): void {
    const start = this.starts.at(-1) ?? 0;
    const end = start + 2 * text.length;
    if (this.starts.push(end) > MAX_CELLS + 1) throw tooLarge('cells', MAX_CELLS);
    if (end > 2 * MAX_CHARACTERS) throw tooLarge('characters', MAX_CHARACTERS);
    if (end > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.min(2 * end, 2 * MAX_CHARACTERS));
    this.bytes.write(text, start, 'utf16le');
  }

  at(index: number): string {
    const start = this.starts[index];
    const end = this.starts[index + 1];
    if (start === undefined || end === undefined) throw new Error(`There is no shared string ${index}`);
    return this.bytes.toString('utf16le', start, end);
  }
}
