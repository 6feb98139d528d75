// Everything that an import can refuse, as a code with its values.
import { Problem } from '../../base/problem.js';
import { sentenceFor, type FactOf } from '../../base/wording.js';
import { CELL_FAULTS } from './cell-faults.rules.js';
import { FILE_FAULTS, type Limit } from './file-faults.rules.js';
import { ROW_FAULTS } from './row-faults.rules.js';

const FAULTS = { ...FILE_FAULTS, ...CELL_FAULTS, ...ROW_FAULTS };

export type Fault = FactOf<typeof FAULTS>;

/** `column` is as the file's header spells it. */
export type RowError = Fault & { row: number; column: string | null; message: string };

export const faultText = (fault: Fault) => sentenceFor(FAULTS, fault);

export const rowError = (row: number, column: string | null, fault: Fault): RowError => ({
  row,
  column,
  message: faultText(fault),
  ...fault,
});

/** Thrown while one row is judged. */
export class BadRow extends Problem {
  constructor(
    readonly field: string | null,
    readonly fault: Fault,
  ) {
    super('invalid-file', faultText(fault));
  }
}

export function invalidFile(errors: RowError[], sheet?: string): Problem {
  const rows = new Set(errors.map(({ row }) => row)).size;
  const causes = errors
    .slice(0, 3)
    .map(({ row, column, message }) => `Row ${row}${column ? `, ${column}` : ''}: ${message.replace(/\.?$/, '.')}`);
  const detail = `Nothing was imported. Correct ${rows === 1 ? '1 row' : `${rows} rows`}${sheet ? ` of the sheet ${sheet}` : ''} and send the file again. ${causes.join(' ')}`;
  return new Problem('invalid-file', detail, { errors });
}

export const unreadableFile = (fault: Fault) =>
  new Problem('invalid-file', faultText(fault), { errors: [rowError(1, null, fault)] });

export function tooLarge(limit: Limit, most: number): Problem {
  const error = rowError(1, null, { code: 'over-limit', limit, most });
  return new Problem('too-large', error.message, { errors: [error] });
}
