// What the exports and the writers of their formats share.
import type { Database } from '../../base/database/database.js';
import type { IsoDate } from '../../base/dates.js';
import type { PlanStatus } from '../../plans/plan.js';

export type CellType = 'text' | 'date' | 'number';
/** Written as the word that an import takes for "remove this". Text that happens to spell it is guarded. */
export const REMOVED = Symbol('removed');

interface ExportColumn {
  field: string;
  type: CellType;
  korean: string;
}

type ExportRow = Record<string, unknown>;

export interface ExportQuery {
  /** The date of the balances, and of the schedule that an employee shows. */
  on?: IsoDate | null;
  /** Only plans that touch these dates. */
  from?: IsoDate | null;
  to?: IsoDate | null;
  status?: PlanStatus | null;
  headers?: 'en' | 'ko' | null;
}

export type DatedQuery = ExportQuery & { on: IsoDate };

export interface ExportTable {
  /** In order. */
  columns: ExportColumn[];
  /** No connection is held between pages, so a slow download holds up nothing. */
  pages(database: Database, query: DatedQuery): AsyncIterable<ExportRow[]>;
}

export type Writer = (
  name: string,
  columns: (ExportColumn & { heading: string })[],
  pages: AsyncIterable<ExportRow[]>,
) => AsyncGenerator<string | Uint8Array>;
