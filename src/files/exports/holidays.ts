import { chunksOf } from '../../base/lists.js';
import { listHolidayChanges } from '../../calendar/holidays.js';
import { HOLIDAY_COLUMNS } from '../imports/holiday-rows.rules.js';
import { columnsOf, REMOVED, type ExportTable } from './table.js';

/** Only what the company changed. The public holidays come with the service. */
export const holidays: ExportTable = {
  columns: columnsOf(
    { region: 'text', date: 'date', name: 'text', part: 'text', hidesPublic: 'text' },
    HOLIDAY_COLUMNS,
  ),
  async *pages({ sql }) {
    const changes = await listHolidayChanges(sql);
    yield* chunksOf(
      changes.map((change) => ({
        ...change,
        name: change.name ?? REMOVED,
        hidesPublic: change.hidesPublic ? 'yes' : null,
      })),
      1000,
    );
  },
};
