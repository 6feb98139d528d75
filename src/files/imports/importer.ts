// What each table's import is made of.
import type { z } from 'zod';
import { availableOf, balanceChanges, type Available } from '../../balances/balances.js';
import type { Transaction } from '../../base/database/database.js';
import { compareText, distinct, groupBy } from '../../base/lists.js';
import type { FileFault, Warning } from '../../base/sentences/files.js';
import type { Cause } from '../../base/sentences/history.js';
import type { Context } from '../../context.js';
import type { CellReader } from '../cells/cell.rules.js';
import type { Header, Labels, Layout } from '../reading/header.rules.js';
import type { Report } from './report.js';

export interface Column extends Labels {
  /** By default the cell is text. */
  read?: CellReader;
  /** What its format adds to a number, such as a unit, is left out. */
  isNumber?: boolean;
  clearable?: boolean;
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
}

export interface Importer<Value = unknown> extends Layout {
  columns: Record<string, Column>;
  maxRows: number;
  /** Checks one row on its own. A blank cell arrives as a field left out. */
  schema: z.ZodType<Value>;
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
  /** For each try at the rows. It starts with what reading them has found. */
  newReport(progress?: (rowsDone: number) => void): Report;
  /** The answer, but for its balances. */
  summaryOf(report: Report): Summary;
  requireNoErrors(report: Report): void;
}

export type Summary = Report['counts'] & { ignoredColumns: string[]; warnings: string[]; warningFacts: Warning[] };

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

/** Tells which balances an import changes. */
export class BalanceWatch {
  private readonly watched = new Set<string>();
  private readonly before: Available = new Map();

  constructor(
    private readonly tx: Transaction,
    private readonly context: Context,
  ) {}

  /** Call it before anything of these employees is changed. */
  async watch(employeeIds: string[]): Promise<void> {
    const unseen = distinct(employeeIds).filter((id) => !this.watched.has(id));
    for (const id of unseen) this.watched.add(id);
    for (const [id, available] of await availableOf(this.tx, this.context, unseen))
      if (available.size > 0) this.before.set(id, available);
  }

  async changes() {
    const changes = balanceChanges(this.before, await availableOf(this.tx, this.context, [...this.watched]));
    return changes.sort((a, b) => compareText(a.employeeId, b.employeeId));
  }
}
