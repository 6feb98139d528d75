// What each table's import is made of, and the report of what became of its rows.
import type { z } from 'zod';
import type { BalanceWatch } from '../../balances/balance-changes.js';
import type { WriteResult } from '../../balances/permit-changes.js';
import type { Transaction } from '../../base/database/database.js';
import type { RecordEdit } from '../../base/edit-log.js';
import { compareText, distinct, groupBy } from '../../base/lists.js';
import { attempt, factOf, Problem } from '../../base/problem.js';
import type { FieldError } from '../../base/sentences/fields.js';
import {
  describeWarning,
  type FileFault,
  type Repeatable,
  type RowError,
  type Warning,
} from '../../base/sentences/files.js';
import type { Cause } from '../../base/sentences/history.js';
import type { ProblemCode } from '../../base/sentences/problem-codes.js';
import type { Context } from '../../context.js';
import type { ChangedEmployee } from '../../operations/employee-changes.js';
import { editOfEmployee, type Employee } from '../../people/employees.js';
import type { CellReader, Hints, Unreadable } from '../cells/cell.rules.js';
import { sourceOf, type Header, type Labels, type Layout } from '../reading/header.rules.js';
import { BadRow, invalidFile, rowError } from '../refusals.rules.js';

export interface Column extends Labels {
  /** By default the cell is text. */
  read?: CellReader;
  /** What its format adds to a number, such as a unit, is left out. */
  isNumber?: boolean;
  clearable?: boolean;
  /** A dash is a value, where it is otherwise a blank. */
  readsDash?: boolean;
  /** The export lacks it. */
  importOnly?: boolean;
}

export interface Line<Value> {
  row: number;
  value: Value;
}

export interface Run {
  tx: Transaction;
  context: Context;
  cause: Cause;
  report: Report;
  balances: BalanceWatch;
  /** The good rows are kept, and the answer lists the others. */
  partial?: boolean;
}

export interface Defaults {
  year?: number | null;
  region?: string | null;
}

export interface Importer<Value = unknown> extends Layout {
  columns: Record<string, Column>;
  /** For a table with a column for each date: how those are read, and which date a label names. */
  dated?: { column: Column; dateOf(label: string, hints: Hints): string | Unreadable | undefined };
  /** Whether nobody expects a column to be read, so that the report need not say that it was not. */
  isSpare?(label: string, isEmpty: boolean): boolean;
  maxRows: number;
  /** Checks one row on its own. A blank cell arrives as a field left out. */
  schema: z.ZodType<Value>;
  /** Fills in what the request says for every row that does not say it itself. */
  withDefaults?(given: Record<string, unknown>, defaults: Defaults): Record<string, unknown>;
  /** What is wrong with the rows taken together. */
  faultOf?(header: Header, lines: Line<Value>[]): FileFault | undefined;
  /** The fields that tell one row from another. */
  key: string[];
  /**
   * Gives every line a result or a refusal, in one transaction. The `flawed` are refused already, but their keys are sound.
   * Holidays have none, as they are long work.
   */
  apply?(run: Run, lines: Line<Value>[], flawed: Line<Partial<Value>>[]): Promise<void>;
}

/** A file that has been read. */
export interface ImportFile<Value = unknown> {
  importer: Importer<Value>;
  lines: Line<Value>[];
  flawed: Line<Partial<Value>>[];
  isCalendar?: boolean;
  /** What reading the rows has found. Each try at them works on a copy. */
  report: Report;
}

export const employeeIdsIn = (lines: { value: { employeeId: string } }[]) =>
  distinct(lines.map(({ value }) => value.employeeId));

/** Small enough that checking one chunk does not hold up other requests. */
export const CHUNK_ROWS = 500;

/** Chunks in the order of their keys, which is the lock order. Lines that share a key stay together. */
export function chunksByKey<Value>(lines: Line<Value>[], keyOf: (value: Value) => string): Line<Value>[][] {
  const groups = [...groupBy(lines, ({ value }) => keyOf(value))].sort(([a], [b]) => compareText(a, b));
  const chunks: Line<Value>[][] = [];
  for (const [, group] of groups) {
    const last = chunks.at(-1);
    if (last && last.length + group.length <= CHUNK_ROWS) last.push(...group);
    else chunks.push(group);
  }
  return chunks;
}

/** Past this many, a row gets only its first error, which keeps the answer in step with the rows. */
const FULL_ERRORS = 1000;

/** The field that a rule's refusal is about. */
const FIELD_OF: Partial<Record<ProblemCode, string>> = {
  'unknown-employee': 'employeeId',
  'unknown-leave-type': 'leaveType',
  'unknown-policy': 'policies',
  'approval-id-taken': 'approvalId',
  'alias-taken': 'aliases',
  'leave-days-mismatch': 'leaveDays',
  'permit-in-use': 'days',
  'change-pending': 'replaces',
  'not-found': 'replaces',
  'wrong-status': 'replaces',
  overlap: 'startDate',
  'no-working-days': 'startDate',
  'calendar-not-covered': 'startDate',
  'insufficient-balance': 'endDate',
  'type-limit': 'endDate',
};

/** What a file does to one record, as the edit log will have it. */
interface ListedChange extends RecordEdit {
  /** The first that names it. */
  row: number;
  /** Of the employee. */
  name: string | null;
}

/** Of new records, and again of the others, so that many new ones do not hide a few that change. */
export const MAX_CHANGES_LISTED = 500;

export function listEmployee(report: Report, row: number, before?: Employee, result?: ChangedEmployee | Problem): void {
  if (!result || result instanceof Problem || result.outcome === 'unchanged') return;
  const { outcome, employee: after } = result;
  report.list(row, outcome, () => editOfEmployee({ before, after }), after.name);
}

/** What became of a file's rows. */
export class Report {
  readonly counts: Record<WriteResult, number> = { created: 0, updated: 0, unchanged: 0 };
  private recorded = 0;
  private readonly changes: Record<'created' | 'updated', ListedChange[]> = { created: [], updated: [] };
  private unlistedChanges = 0;

  constructor(
    private readonly file: { layout: Layout; header: Header; sheet: string | undefined; ignoredColumns: string[] },
    readonly errors: RowError[] = [],
    readonly warnings: Warning[] = [],
    private readonly progress?: (rowsDone: number) => void,
  ) {}

  copy(progress?: (rowsDone: number) => void): Report {
    return new Report(this.file, [...this.errors], [...this.warnings], progress);
  }

  get ignoredColumns(): string[] {
    return this.file.ignoredColumns;
  }

  errorsByRow(): RowError[] {
    return this.errors.toSorted((a, b) => a.row - b.row);
  }

  /** What the file calls each field that it has. */
  headings(): Record<string, string> {
    const { fields, labels } = this.file.header;
    return Object.fromEntries(fields.flatMap((field, index) => (field ? [[field, labels[index] ?? field]] : [])));
  }

  requireNoErrors(): void {
    if (this.errors.length > 0) throw invalidFile(this.errorsByRow(), this.file.sheet, this.headings());
  }

  /** The answer, but for its balances. */
  summary() {
    const warnings = this.warnings.map((warning) => describeWarning(warning));
    const changes = [this.changes.updated, this.changes.created].flatMap((list) =>
      list.toSorted((a, b) => a.row - b.row),
    );
    const { counts, unlistedChanges, ignoredColumns } = this;
    return { ...counts, changes, unlistedChanges, ignoredColumns, warnings, warningFacts: this.warnings };
  }

  /** `editOf` is called only for a change that is listed, which keeps a large file fast. */
  list(
    row: number,
    outcome: 'created' | 'updated',
    editOf: () => RecordEdit | undefined,
    name: string | null = null,
  ): void {
    const listed = this.changes[outcome];
    const isFull = listed.length === MAX_CHANGES_LISTED;
    const edit = isFull ? undefined : editOf();
    if (edit) listed.push({ row, name, ...edit });
    if (isFull) this.unlistedChanges++;
  }

  refuse(row: number, field: string | null, fault: FileFault): void {
    if (this.errors.length >= FULL_ERRORS && this.errors.at(-1)?.row === row) return;
    const error = rowError(row, field ? (this.labelOf(field) ?? field) : null, fault);
    // A column that gives two fields can fail both in the same way.
    const last = this.errors.at(-1);
    if (last?.row !== row || last.column !== error.column || last.message !== error.message) this.errors.push(error);
  }

  private labelOf(field: string): string | undefined {
    const { header, layout } = this.file;
    return header.labels[header.fields.indexOf(sourceOf(field, header.fields, layout))];
  }

  record(row: number, result: WriteResult | { outcome: WriteResult } | Problem | undefined): void {
    if (!result) throw new Error(`Row ${row} was given no result`);
    this.progress?.(++this.recorded);
    if (!(result instanceof Problem)) this.counts[typeof result === 'string' ? result : result.outcome]++;
    else if (result instanceof BadRow) this.refuse(row, result.field, result.fault);
    else if (result.code === 'invalid-request') {
      for (const issue of result.extras.errors as FieldError[])
        this.refuse(row, issue.path, { code: 'invalid-field', issue });
    } else {
      const field = FIELD_OF[result.code];
      const column = field && this.labelOf(field) ? field : null;
      this.refuse(row, column, { code: 'refused', problem: factOf(result) });
    }
  }

  /** What `check` makes of each line. One that it refuses is recorded, and left out. */
  passing<Value, Result>(lines: Line<Value>[], check: (line: Line<Value>) => Result): Result[] {
    return lines.flatMap((line) => {
      const result = attempt(() => check(line));
      if (result instanceof Problem) this.record(line.row, result);
      return result instanceof Problem ? [] : result;
    });
  }

  warnOf(lines: { row: number }[], code: Extract<Warning, { rows: number[] }>['code']): void {
    if (lines.length > 0) this.warnings.push({ code, rows: lines.map(({ row }) => row).sort((a, b) => a - b) });
  }

  /** Refuses each row whose key an earlier one has, even a flawed one, and gives the other lines. */
  withoutRepeats<Key, L extends Line<Key>>(
    lines: L[],
    flawed: Line<Key>[],
    { keyOf, field, of }: { keyOf: (value: Key) => string | undefined; field: string | null; of: Repeatable },
  ): L[] {
    const firstRows = new Map<string, number>();
    const repeats = new Set<number>();
    for (const { row, value } of [...lines, ...flawed].sort((a, b) => a.row - b.row)) {
      const key = keyOf(value);
      if (key === undefined) continue;
      const first = firstRows.get(key) ?? row;
      firstRows.set(key, first);
      if (first === row) continue;
      repeats.add(row);
      this.refuse(row, field, { code: 'repeat', first, of });
    }
    return lines.filter(({ row }) => !repeats.has(row));
  }
}
