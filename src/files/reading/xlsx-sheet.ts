// A worksheet's rows, with the table of strings that its cells share.
import { tooLarge } from '../refusals.rules.js';
import { MAX_CELLS, MAX_COLUMNS, requireWithinSheet, type Grid, type GridRow } from './grid.js';
import { numberAsText, shownNumber, shownText, type NumberFormat } from './xlsx-formats.rules.js';
import type { Parts } from './xlsx-parts.js';

const MAX_CHARACTERS = 50_000_000;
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
function textCollector(wanted: 't' | 'v') {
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

/** A formula that a program wrote, and no spreadsheet has worked out, must not pass for a blank. */
const NOT_CALCULATED = '#CALC!';
const GENERAL: NumberFormat = { shows: 'number' };

interface Workbook {
  epoch: number;
  formats: NumberFormat[];
  strings: SharedStrings;
}

type Attributes = Partial<Record<string, string>>;

export const isTrue = (attribute: string | undefined) => attribute === '1' || attribute === 'true';

/** B3 is row 3, column 1. */
function placeOf(address: string) {
  const [, letters = '', digits] = /^\$?([A-Z]{1,3})\$?(\d+)$/.exec(address.toUpperCase()) ?? [];
  if (!digits) throw new Error(`${address} is no cell address`);
  return {
    row: Number(digits),
    column: Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

/** Some programs write both a value and inline text. The cell's type says which of the two counts. */
function contentOf({ epoch, formats, strings }: Workbook, { t = 'n', s }: Attributes, value: string, inline: string) {
  const format = formats[Number(s ?? 0)] ?? GENERAL;
  if (value === '' || t === 'inlineStr') return { text: shownText(inline || value, format) };
  if (t === 'b') return { text: isTrue(value) ? 'TRUE' : 'FALSE' };
  if (t !== 'n') return { text: shownText(t === 's' ? strings.at(Number(value)) : value, format) };
  const number = numberAsText(value, format, epoch);
  const text = shownNumber(number, format);
  return { text, number: text === number ? undefined : number };
}

export async function readSheet(
  parts: Parts,
  path: string,
  workbook: Workbook,
  count: number,
): ReturnType<Grid['read']> {
  const rows = new Map<number, GridRow>();
  const hiddenColumns = new Set<number>();
  const value = textCollector('v');
  const inline = textCollector('t');
  let row = 0;
  let column = -1;
  let cellCount = 0;
  let characters = 0;
  let hasFormula = false;
  let isHidden = false;
  let cell: Attributes = {};

  function spend(cells: number, text: string): void {
    if ((cellCount += cells) > MAX_CELLS) throw tooLarge('cells', MAX_CELLS);
    if ((characters += text.length) > MAX_CHARACTERS) throw tooLarge('characters', MAX_CHARACTERS);
  }

  function put(target: GridRow, index: number, { text, number }: { text: string; number?: string }): void {
    if (index >= MAX_COLUMNS) return void (target.isTooWide = true);
    spend(Math.max(0, index + 1 - target.cells.length) + (number ? 1 : 0), text);
    while (target.cells.length < index) target.cells.push('');
    target.cells[index] = text;
    if (number) (target.numbers ??= {})[index] = number;
  }

  function closeCell(): void {
    const content = contentOf(workbook, cell, value.take(), inline.take());
    if (hasFormula && content.text === '' && cell.t !== 'str' && !content.number) content.text = NOT_CALCULATED;
    if (content.text.trim() === '' && !content.number) return;
    const target = rows.get(row) ?? { row, cells: [], ...(isHidden && { isHidden }) };
    rows.set(row, target);
    put(target, column, content);
  }

  /** A cell merged over several rows, such as a team, holds for each of them. */
  function fillDown([first, last]: ReturnType<typeof placeOf>[]): void {
    const source = first && rows.get(first.row);
    const text = first && source?.cells[first.column];
    if (!text || !last) return;
    spend(Math.max(0, last.row - first.row), '');
    for (let below = first.row + 1; below <= last.row; below++) {
      const target = rows.get(below);
      if (target) put(target, first.column, { text, number: source.numbers?.[first.column] });
    }
  }

  function openRow({ r, hidden, ht }: Attributes): void {
    row = Number(r ?? row + 1);
    column = -1;
    isHidden = isTrue(hidden) || Number(ht) === 0;
    requireWithinSheet(row);
  }

  function openColumns({ min, max, hidden }: Attributes): void {
    if (!isTrue(hidden)) return;
    for (let number = Math.max(Number(min), 1); number <= Math.min(Number(max), MAX_COLUMNS); number++)
      hiddenColumns.add(number - 1);
  }

  await parts.read(path, {
    open(tag, attributes) {
      value.open(tag);
      inline.open(tag);
      if (tag === 'c') {
        cell = attributes();
        hasFormula = false;
        column = cell.r ? placeOf(cell.r).column : column + 1;
      } else if (tag === 'f') hasFormula = true;
      else if (tag === 'row') openRow(attributes());
      else if (tag === 'col') openColumns(attributes());
      else if (tag === 'mergeCell') fillDown((attributes().ref ?? '').split(':').map(placeOf));
    },
    text(text) {
      value.text(text);
      inline.text(text);
    },
    close(tag) {
      value.close(tag);
      inline.close(tag);
      if (tag === 'c') closeCell();
    },
    isDone: () => rows.size > count,
  });
  return { rows: [...rows.values()].slice(0, count), hiddenColumns };
}
