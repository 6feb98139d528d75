import { ALL_TIME } from '../../base/dates.js';
import { listAbsences } from '../../year/absences.js';
import { PLAN_COLUMNS } from '../imports/plan-columns.js';
import { columnsOf, type ExportTable } from './table.js';

const ABSENCES_A_PAGE = 1000;

export const absences: ExportTable = {
  columns: columnsOf(
    { employeeId: 'text', leaveType: 'text', days: 'number', hours: 'number' },
    { ...PLAN_COLUMNS, days: { labels: ['일수'] }, hours: { labels: ['시간'] } },
  ),
  async *pages({ sql }, { from, to }) {
    const filter = { scope: 'all', from: from ?? ALL_TIME.startDate, to: to ?? ALL_TIME.endDate } as const;
    for (let page = await listAbsences(sql, filter, ABSENCES_A_PAGE); page.length > 0;) {
      yield page.map((absence) => ({ ...absence }));
      page = await listAbsences(sql, { ...filter, after: page.at(-1) }, ABSENCES_A_PAGE);
    }
  },
};
