import { Readable } from 'node:stream';
import type { Database } from '../../base/database/database.js';
import type { DatedQuery } from './table.js';
import { EXPORT_TABLES, type ExportName } from './tables.js';

/** The writers are loaded on first use, so that they cost nothing at start. */
export const FORMATS = {
  csv: { contentType: 'text/csv; charset=utf-8', writer: async () => (await import('./csv.js')).writeCsv },
  xlsx: {
    contentType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    writer: async () => (await import('./xlsx.js')).writeXlsx,
  },
};

export async function exportFile(
  database: Database,
  name: ExportName,
  format: keyof typeof FORMATS,
  query: DatedQuery,
) {
  // Once the first byte is out, a failure can only break the download off.
  await database.ping();
  const table = EXPORT_TABLES[name];
  const { contentType, writer } = FORMATS[format];
  const write = await writer();
  const columns = table.columns.map((column) => ({
    ...column,
    heading: query.headers === 'ko' ? column.korean : column.field,
  }));
  return {
    contentType,
    content: Readable.from(write(name, columns, table.pages(database, query)), { objectMode: false }),
  };
}
