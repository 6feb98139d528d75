import type { WriteResult } from '../../balances/permit-changes.js';
import { factOf, Problem } from '../../base/problem.js';
import type { FieldError } from '../../base/sentences/fields.js';
import type { FileFault, Repeatable, RowError, Warning } from '../../base/sentences/files.js';
import type { ProblemCode } from '../../base/sentences/problem-codes.js';
import type { Header } from '../reading/header.rules.js';
import { BadRow, rowError } from '../refusals.rules.js';

/** Past this many, a row gets only its first error, which keeps the answer in step with the rows. */
const FULL_ERRORS = 1000;

/** The field that a rule's refusal is about. */
const FIELD_OF: Partial<Record<ProblemCode, string>> = {
  'unknown-employee': 'employeeId',
  'unknown-leave-type': 'leaveType',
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

interface Numbered<Value> {
  row: number;
  value: Value;
}

/** What became of a file's rows. */
export class Report {
  readonly counts: Record<WriteResult, number> = { created: 0, updated: 0, unchanged: 0 };
  private recorded = 0;

  constructor(
    private readonly header: Header,
    readonly errors: RowError[] = [],
    readonly warnings: Warning[] = [],
    private readonly progress?: (rowsDone: number) => void,
  ) {}

  hasColumn(field: string): boolean {
    return this.header.fields.includes(field);
  }

  refuse(row: number, field: string | null, fault: FileFault): void {
    if (this.errors.length >= FULL_ERRORS && this.errors.at(-1)?.row === row) return;
    const { labels, fields } = this.header;
    this.errors.push(rowError(row, field ? (labels[fields.indexOf(field)] ?? field) : null, fault));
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
      const column = field && this.hasColumn(field) ? field : null;
      this.refuse(row, column, { code: 'refused', problem: factOf(result) });
    }
  }

  warnOf(lines: { row: number }[], code: Extract<Warning, { rows: number[] }>['code']): void {
    if (lines.length > 0) this.warnings.push({ code, rows: lines.map(({ row }) => row).sort((a, b) => a - b) });
  }

  /** Refuses each row whose key an earlier one has, even a flawed one, and gives the other lines. */
  withoutRepeats<Key, L extends Numbered<Key>>(
    lines: L[],
    flawed: Numbered<Key>[],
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
