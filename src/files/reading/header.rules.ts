// Which row is the header, and which field each of its columns holds.
import { indexBy } from '../../base/lists.js';
import type { FileFault, RowError } from '../../base/sentences/files.js';
import { Unreadable } from '../cells/cell.rules.js';
import { rowError } from '../refusals.rules.js';
import { columnLetters, type GridRow } from './grid.js';

export interface Labels {
  /** Besides the field's name. The first is the usual Korean one. */
  labels: [korean: string, ...others: string[]];
  /** Looser ones, which count only if no column has one of `labels`. Of several in one header, the first here counts. */
  otherwise?: string[];
  /** The fields that its cells give together. It is read only if none of them has a column of its own. */
  standsFor?: string[];
}

export interface Layout {
  /** By field. */
  columns: Record<string, Labels>;
  /** One field of each list must have a column. */
  needs: string[][];
  /** Labels that would be misread, or that it would be wrong to ignore. */
  refused?: { labels: string[]; fault: FileFault }[];
  /** Where a column may stand for a date: the date that a label names, which is then its field. */
  dateOf?(label: string): string | Unreadable | undefined;
  /** Whether a row belongs to the header, as the weekdays under a row of dates do. */
  isSubheading?(row: GridRow, header: Header): boolean;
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

/** Every way to put one word of each list after another. */
export const phrases = (first: string[], ...later: string[][]) =>
  later.reduce((starts, words) => starts.flatMap((start) => words.map((word) => `${start} ${word}`)), first);

/** A format, a unit, or the letters by which a sheet explains its sums: 잔여(A+B-C). */
const HINT = /\((yyyy[^)]*|hh:mm|일|일수|개|필수|선택|days?|required|optional|[a-f]([ +=-]+[a-f])*)\)/g;

const labelOf = (cell: string) => cell.trim().slice(0, 100).replace(/\s+/g, ' ');

export const plainLabel = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(HINT, '')
    .replace(/(?<=\p{L} ?)#/u, 'no')
    .replace('년도', '연도')
    .replace(/[^\p{L}\p{N}]/gu, '');

type Meanings = Map<string, { field: string; rank: number }>;
const knownLabels = new WeakMap<Layout['columns'], Meanings>();

/** By plain label. The lower its rank, the surer it is. */
function meaningsIn({ columns }: Layout): Meanings {
  const known = knownLabels.get(columns);
  if (known) return known;
  const ranked = Object.entries(columns).flatMap(([field, { labels, otherwise = [] }]) => [
    ...[field, ...labels].map((label) => ({ label, field, rank: 0 })),
    ...otherwise.map((label, index) => ({ label, field, rank: index + 1 })),
  ]);
  const meanings = indexBy(
    ranked.sort((a, b) => b.rank - a.rank),
    ({ label }) => plainLabel(label),
  );
  knownLabels.set(columns, meanings);
  return meanings;
}

/** A label in two languages, such as 사번(Employee ID), counts after all others, and only if both name one field. */
function meaningOf(label: string, meanings: Meanings) {
  const plain = plainLabel(label);
  const korean = meanings.get(plain.replace(/[a-z]/g, ''));
  const english = meanings.get(plain.replace(/[^a-z]/g, ''));
  const inBoth = korean && korean.field === english?.field ? { field: korean.field, rank: Infinity } : undefined;
  return meanings.get(plain) ?? inBoth;
}

function fieldsOf(labels: string[], layout: Layout): (string | undefined)[] {
  const meanings = meaningsIn(layout);
  const named = labels.map((label) => meaningOf(label, meanings));
  return named.map((meaning) => {
    if (!meaning) return undefined;
    const { field, rank } = meaning;
    const parts = layout.columns[field]?.standsFor ?? [];
    const isOutdone = named.some(
      (other) => other && (other.field === field ? other.rank < rank : parts.includes(other.field)),
    );
    return isOutdone ? undefined : field;
  });
}

/** The field of the column that gives `field`: that field itself, unless another stands for it. */
export const sourceOf = (field: string, fields: Header['fields'], { columns }: Layout) =>
  fields.includes(field) ? field : (fields.find((each = '') => columns[each]?.standsFor?.includes(field)) ?? field);

export function headerFrom({ row, cells }: GridRow, layout: Layout): Header {
  const { columns, needs, refused = [] } = layout;
  const labels = cells.map(labelOf);
  const dates = labels.map((label) => layout.dateOf?.(label));
  const fields = fieldsOf(labels, layout).map((field, index) => {
    const date = dates[index];
    return typeof date === 'string' ? date : field;
  });
  // One is enough, since the others have the same cause.
  const [badDate] = dates.flatMap((date, index) =>
    date instanceof Unreadable ? rowError(row, labels[index] ?? null, date.fault) : [],
  );

  const unclear = labels.flatMap((column, index) => {
    const field = fields[index];
    const first = fields.indexOf(field);
    const refusal = refused.find((each) => each.labels.map(plainLabel).includes(plainLabel(column)));
    if (refusal) return rowError(row, column, refusal.fault);
    if (!field || first === index) return [];
    return rowError(row, column, { code: 'repeated-column', field, first: columnLetters(first) });
  });
  const missing = needs
    .filter((wanted) => !wanted.some((field) => fields.includes(sourceOf(field, fields, layout))))
    .map((wanted) => {
      const choices = wanted.map((field) => ({ field, label: columns[field]?.labels[0] ?? field }));
      return rowError(row, wanted[0] ?? null, { code: 'missing-column', choices });
    });
  const named = new Set(fields.filter(Boolean)).size;
  const errors = [...missing, ...unclear, ...(badDate ? [badDate] : [])];
  return { row, labels, fields, score: missing.length > 0 ? named / 1000 : named, errors };
}

/** The row that names the most fields: those above it are a title. */
export const findHeader = (rows: GridRow[], layout: Layout): Header | undefined =>
  rows.map((row) => headerFrom(row, layout)).sort((a, b) => b.score - a.score)[0];

/** A printed report repeats its header on each page. */
export const repeatsHeader = ({ cells }: GridRow, { labels }: Header) =>
  cells.length === labels.length && cells.every((cell, index) => labelOf(cell) === labels[index]);
