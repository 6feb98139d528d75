import type { Database } from '../../base/database/database.js';
import type { IsoDate } from '../../base/dates.js';

export type CellType = 'text' | 'date' | 'number';
/** Written as the word that an import takes for "remove this". Text that happens to spell it is guarded. */
export const REMOVED = Symbol('removed');
export type ExportRow = Record<string, unknown>;

export interface ExportQuery {
  /** The date of the balances. */
  on: IsoDate;
  /** Only plans that touch these dates. */
  from?: IsoDate | null;
  to?: IsoDate | null;
}

export interface ExportTable {
  /** In order. */
  columns: Record<string, CellType>;
  /** No connection is held between pages, so a slow download holds up nothing. */
  pages(database: Database, query: ExportQuery): AsyncIterable<ExportRow[]>;
}

export type Writer = (
  name: string,
  columns: ExportTable['columns'],
  pages: AsyncIterable<ExportRow[]>,
) => AsyncGenerator<string | Uint8Array>;
