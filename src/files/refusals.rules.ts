// How an import refuses a file or a row.
import { Problem } from '../base/problem.js';
import { describeFileFault, type FileFault, type FileLimit, type RowError } from '../base/sentences/files.js';

export const rowError = (row: number, column: string | null, fault: FileFault): RowError => ({
  row,
  column,
  message: describeFileFault(fault),
  ...fault,
});

/** Thrown while one row is checked. */
export class BadRow extends Problem {
  constructor(
    readonly field: string | null,
    readonly fault: FileFault,
  ) {
    super('invalid-file', { why: 'unreadable', errors: [rowError(1, field, fault)] });
  }
}

export const invalidFile = (errors: RowError[], sheet?: string, headings?: Record<string, string>) =>
  new Problem('invalid-file', { errors, sheet, headings });

export const unreadableFile = (fault: FileFault) =>
  new Problem('invalid-file', { why: 'unreadable', errors: [rowError(1, null, fault)] });

export const tooLarge = (limit: FileLimit, most: number) =>
  new Problem('too-large', { why: 'file', errors: [rowError(1, null, { code: 'over-limit', limit, most })] });
