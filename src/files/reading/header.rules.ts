// Which row is the header, and which field each of its columns holds.
import type { FileFault, RowError } from '../../base/sentences/files.js';
import { rowError } from '../refusals.rules.js';
import { columnLetters, type GridRow } from './grid.js';

export interface Labels {
  /** Besides the field's name. The first is the usual Korean one. */
  labels: [korean: string, ...others: string[]];
  /** Looser ones, which count only if no column has one of `labels`. */
  otherwise?: string[];
}

export interface Layout {
  /** By field. */
  columns: Record<string, Labels>;
  /** One field of each list must have a column. */
  needs: string[][];
  /** Labels that would be misread, or that it would be wrong to ignore. */
  refused?: { labels: string[]; fault: FileFault }[];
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

export const plainLabel = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(HINT, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

function fieldsOf(labels: string[], { columns }: Layout): (string | undefined)[] {
  const named = (namesOf: (field: string, column: Labels) => string[]) => {
    const byLabel = new Map(
      Object.entries(columns).flatMap(([field, column]) =>
        namesOf(field, column).map((name) => [plainLabel(name), field]),
      ),
    );
    return labels.map((label) => byLabel.get(plainLabel(label)));
  };
  const exact = named((field, column) => [field, ...column.labels]);
  const loose = named((field, { otherwise = [] }) => (exact.includes(field) ? [] : otherwise));
  return exact.map((field, index) => field ?? loose[index]);
}

export function headerFrom({ row, cells }: GridRow, layout: Layout): Header {
  const { columns, needs, refused = [] } = layout;
  const labels = cells.map(labelOf);
  const fields = fieldsOf(labels, layout);

  const unclear = labels.flatMap((column, index) => {
    const field = fields[index];
    const first = fields.indexOf(field);
    const refusal = refused.find((each) => each.labels.map(plainLabel).includes(plainLabel(column)));
    if (refusal) return rowError(row, column, refusal.fault);
    if (!field || first === index) return [];
    return rowError(row, column, { code: 'repeated-column', field, first: columnLetters(first) });
  });
  const missing = needs
    .filter((wanted) => !wanted.some((field) => fields.includes(field)))
    .map((wanted) => {
      const choices = wanted.map((field) => ({ field, label: columns[field]?.labels[0] ?? field }));
      return rowError(row, wanted[0] ?? null, { code: 'missing-column', choices });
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
