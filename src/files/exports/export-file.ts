import { Readable } from 'node:stream';
import type { Database } from '../../base/database/database.js';
import type { ExportQuery } from './table.js';
import { EXPORT_TABLES } from './tables.js';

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
  name: keyof typeof EXPORT_TABLES,
  format: keyof typeof FORMATS,
  query: ExportQuery,
) {
  // Once the first byte is out, a failure can only break the download off.
  await database.ping();
  const [table, { contentType, writer }] = [EXPORT_TABLES[name], FORMATS[format]];
  const write = await writer();
  return {
    contentType,
    content: Readable.from(write(name, table.columns, table.pages(database, query)), { objectMode: false }),
  };
}
