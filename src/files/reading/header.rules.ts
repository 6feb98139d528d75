// Which row is the header, and which field each of its columns holds.
import { columnLetters, type GridRow, type RowError } from './grid.js';

export interface Layout {
  /** By field. A field's own name is always one of its labels. */
  columns: Record<string, { labels?: string[] }>;
  /** One field of each list must have a column. */
  needs: string[][];
  /** Labels that could be misread, with what to do instead. */
  refused?: Record<string, string>;
}

export interface Header {
  row: number;
  labels: string[];
  /** By column. */
  fields: (string | undefined)[];
  /** How many fields it names. One that lacks a needed column scores below any that does not. */
  score: number;
  errors: RowError[];
}

const HINT = /\((yyyy[^)]*|hh:mm|일|필수|선택|days|required|optional)\)/g;

const labelOf = (cell: string) => cell.trim().slice(0, 100).replace(/\s+/g, ' ');

const plainLabel = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(HINT, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

function headerFrom({ row, cells }: GridRow, { columns, needs, refused = {} }: Layout): Header {
  const namesOf = (field: string) => [field, ...(columns[field]?.labels ?? [])];
  const fieldByLabel = new Map(
    Object.keys(columns).flatMap((field) => namesOf(field).map((label) => [plainLabel(label), field])),
  );
  const refusals = new Map(Object.entries(refused).map(([label, message]) => [plainLabel(label), message]));
  const labels = cells.map(labelOf);
  const fields = labels.map((label) => fieldByLabel.get(plainLabel(label)));

  const unclear = labels.flatMap((column, index) => {
    const first = fields.indexOf(fields[index]);
    const twice =
      fields[index] &&
      first < index &&
      `holds ${fields[index]}, as column ${columnLetters(first)} does. Remove or rename one of them`;
    const message = refusals.get(plainLabel(column)) ?? twice;
    return message ? { row, column, message } : [];
  });
  const missing = needs
    .filter((choices) => !choices.some((field) => fields.includes(field)))
    .map((choices) => {
      const names = choices.map((field) => `${field} (${namesOf(field)[1] ?? field})`).join(' or ');
      return { row, column: choices[0] ?? null, message: `is missing from the header. Add a column ${names}` };
    });
  const named = new Set(fields.filter(Boolean)).size;
  return { row, labels, fields, score: missing.length > 0 ? named / 1000 : named, errors: [...missing, ...unclear] };
}

/** The row that names the most fields: those above it are a title. */
export const findHeader = (rows: GridRow[], layout: Layout): Header | undefined =>
  rows.map((row) => headerFrom(row, layout)).sort((a, b) => b.score - a.score)[0];

/** A printed report repeats its header on each page. */
export const repeatsHeader = ({ cells }: GridRow, { labels }: Header) =>
  cells.length === labels.length && cells.every((cell, index) => labelOf(cell) === labels[index]);
