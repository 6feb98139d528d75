import { Problem, type ProblemCode } from '../../base/problem.js';
import type { WriteOutcome } from '../../kinds/leave/permits/permit-changes.js';
import type { RowError } from '../reading/grid.js';
import type { Header } from '../reading/header.rules.js';

/** Past this many, a row gets only its first error, which keeps the answer in step with the rows. */
const FULL_ERRORS = 1000;
const ROWS_NAMED = 10;

/** The field that a rule's refusal is about. */
const FIELD_OF: Partial<Record<ProblemCode, string>> = {
  'unknown-employee': 'employeeId',
  'unknown-leave-type': 'leaveType',
  'approval-id-taken': 'approvalId',
  'leave-days-mismatch': 'leaveDays',
  'permit-in-use': 'days',
  overlap: 'startDate',
  'no-working-days': 'startDate',
  'calendar-not-covered': 'startDate',
  'insufficient-balance': 'endDate',
};

/** What became of a file's rows. */
export class Report {
  readonly counts: Record<WriteOutcome, number> = { created: 0, updated: 0, unchanged: 0 };
  /** Fields of the answer that only this table has. */
  extras: object = {};
  readonly warnings: string[] = [];

  constructor(
    private readonly header: Header,
    readonly errors: RowError[] = [],
  ) {}

  refuse(row: number, field: string | null, message: string): void {
    if (this.errors.length >= FULL_ERRORS && this.errors.at(-1)?.row === row) return;
    const { labels, fields } = this.header;
    this.errors.push({ row, column: field ? (labels[fields.indexOf(field)] ?? field) : null, message });
  }

  record(row: number, result: WriteOutcome | { outcome: WriteOutcome } | Problem | undefined): void {
    if (!result) throw new Error(`Row ${row} was given no result`);
    if (!(result instanceof Problem)) this.counts[typeof result === 'string' ? result : result.outcome]++;
    else if (result.code === 'invalid-request') {
      const issues = result.extras.errors as { path: string; message: string }[];
      for (const { path, message } of issues) this.refuse(row, path, message);
    } else {
      const field = FIELD_OF[result.code];
      this.refuse(row, field && this.header.fields.includes(field) ? field : null, result.message);
    }
  }

  warnOf(lines: { row: number }[], doubt: string): void {
    if (lines.length === 0) return;
    const rows = lines.map(({ row }) => row).sort((a, b) => a - b);
    const more = rows.length > ROWS_NAMED ? ` and ${rows.length - ROWS_NAMED} more` : '';
    this.warnings.push(
      `${rows.length === 1 ? 'Row' : 'Rows'} ${rows.slice(0, ROWS_NAMED).join(', ')}${more}: ${doubt}.`,
    );
  }

  /** Refuses each line whose key an earlier one has, and gives the rest. */
  withoutRepeats<L extends { row: number }>(
    lines: L[],
    keyOf: (line: L) => string,
    field: string | null,
    advice: string,
  ): L[] {
    const firstRows = new Map<string, number>();
    return lines.filter((line) => {
      const key = keyOf(line);
      const first = firstRows.get(key);
      if (first) this.refuse(line.row, field, `repeats row ${first}. ${advice}`);
      else firstRows.set(key, line.row);
      return !first;
    });
  }
}
