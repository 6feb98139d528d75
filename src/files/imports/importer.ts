// What each table's import is made of.
import type { z } from 'zod';
import type { Context } from '../../approvals/context.js';
import type { Cause } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import { compareText, groupBy } from '../../base/lists.js';
import type { CellReader } from '../cells/cell.rules.js';
import type { Layout } from '../reading/header.rules.js';
import type { Report } from './report.js';

export interface Column {
  /** Besides the field's name. The first is the usual Korean one. */
  labels?: string[];
  /** By default the cell is text. */
  read?: CellReader;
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
}

export interface Importer<Value = unknown> extends Layout {
  columns: Record<string, Column>;
  maxRows: number;
  /** Judges one row on its own. A blank cell arrives as a field left out. */
  schema: z.ZodType<Value>;
  /** Gives every line an outcome or a refusal. */
  apply(run: Run, lines: Line<Value>[]): Promise<void>;
}

/** Small enough that judging one chunk does not hold up other requests. */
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
