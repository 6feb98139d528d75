import { requireWithinSheet, tooLarge, type GridRow } from './grid.js';
import { numberAsText, type NumberFormat } from './xlsx-formats.rules.js';
import type { Parts } from './xlsx-parts.js';

export const MAX_CELLS = 4_000_000;
/** Many cells can point to one long string. */
const MAX_CHARACTERS = 50_000_000;
/** A formula that a program wrote, and no spreadsheet has worked out, must not pass for a blank. */
const NOT_CALCULATED = '#CALC!';

interface Workbook {
  epoch: number;
  formats: NumberFormat[];
  strings: string[];
}

/** Gathers the value of a cell or shared string, without the phonetic guide that may follow it. */
export function textCollector() {
  let [collected, inValue, inGuide] = ['', false, false];
  return {
    open(tag: string) {
      inValue = tag === 't' || tag === 'v';
      inGuide ||= tag === 'rPh';
    },
    close(tag: string) {
      inValue = false;
      inGuide &&= tag !== 'rPh';
    },
    text(text: string) {
      if (inValue && !inGuide) collected += text;
    },
    take(): string {
      const text = collected.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) =>
        String.fromCharCode(parseInt(code, 16)),
      );
      collected = '';
      return text.replace(/\r\n?/g, '\n');
    },
  };
}

/** B3 is row 3, column 1. */
function placeOf(address: string) {
  const [, letters = '', digits] = /^([A-Z]{1,3})(\d+)$/.exec(address) ?? [];
  if (!digits) throw new Error(`${address} is no cell address`);
  return {
    row: Number(digits),
    column: Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

function cellText({ epoch, formats, strings }: Workbook, stored: string, type = 'n', style = '0'): string {
  if (type === 'n') return numberAsText(stored, formats[Number(style)], epoch);
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  if (type !== 's' || stored === '') return stored;
  const shared = strings[Number(stored)];
  if (shared === undefined) throw new Error(`There is no shared string ${stored}`);
  return shared;
}

export async function readSheet(parts: Parts, path: string, workbook: Workbook, count: number): Promise<GridRow[]> {
  const rows = new Map<number, string[]>();
  const collector = textCollector();
  let [row, column, cellCount, characters] = [0, -1, 0, 0];
  let cell: Partial<Record<string, string>> = {};
  let hasFormula = false;

  function spend(cells: number, text: string): void {
    if ((cellCount += cells) > MAX_CELLS) throw tooLarge(`has more than ${MAX_CELLS} cells`);
    if ((characters += text.length) > MAX_CHARACTERS) throw tooLarge(`has more than ${MAX_CHARACTERS} characters`);
  }

  function put(cells: string[], index: number, text: string): void {
    spend(Math.max(0, index + 1 - cells.length), text);
    while (cells.length < index) cells.push('');
    cells[index] = text;
  }

  function closeCell(): void {
    const stored = collector.take();
    const text =
      hasFormula && stored === '' && cell.t !== 'str' ? NOT_CALCULATED : cellText(workbook, stored, cell.t, cell.s);
    if (text.trim() === '') return;
    requireWithinSheet(row, column + 1);
    if (!rows.has(row)) rows.set(row, []);
    put(rows.get(row) ?? [], column, text);
  }

  /** A cell merged over several rows, such as a team, holds for each of them. */
  function fillDown([first, last]: ReturnType<typeof placeOf>[]): void {
    const text = first && rows.get(first.row)?.[first.column];
    if (!text || !last) return;
    spend(Math.max(0, last.row - first.row), '');
    for (let below = first.row + 1; below <= last.row; below++) {
      const cells = rows.get(below);
      if (cells) put(cells, first.column, text);
    }
  }

  await parts.read(path, {
    ...collector,
    open(tag, attributes) {
      collector.open(tag);
      if (tag === 'c') {
        [cell, hasFormula] = [attributes(), false];
        column = cell.r ? placeOf(cell.r).column : column + 1;
      } else if (tag === 'f') hasFormula = true;
      else if (tag === 'row') {
        [row, column] = [Number(attributes().r ?? row + 1), -1];
        requireWithinSheet(row, 0);
      } else if (tag === 'mergeCell') fillDown((attributes().ref ?? '').split(':').map(placeOf));
    },
    close(tag) {
      collector.close(tag);
      if (tag === 'c') closeCell();
    },
    isDone: () => rows.size > count,
  });
  return Array.from(rows, ([number, cells]) => ({ row: number, cells })).slice(0, count);
}
