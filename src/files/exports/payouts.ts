// The export of the days that were paid out or written off. It is read from the ledger, so it can be had at any time.
import { measureOn } from '../../balances/measure.rules.js';
import { employmentOf, nearestDay, type Validity } from '../../balances/permit.rules.js';
import type { Clock } from '../../base/clock.js';
import type { Sql } from '../../base/database/sql.js';
import { addDays, type IsoDate } from '../../base/dates.js';
import { groupBy, sumOf } from '../../base/lists.js';
import type { Cause } from '../../base/sentences/history.js';
import type { LeaveTime } from '../../base/units.js';
import { employeePages, groupByEmployee, idsOf, type Employee } from '../../people/employees.js';
import { readDate } from '../cells/dates.rules.js';
import { employeeIdColumn, leaveTypeColumn } from '../imports/common-columns.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { amount, columnsOf, type ExportTable } from './table.js';

const EMPLOYEES_A_PAGE = 500;

interface PayoutFilter {
  /** The days of posting. */
  from: IsoDate;
  to: IsoDate;
  leaveType?: string | null;
  team?: string | null;
  headers?: 'en' | 'ko' | null;
}

interface Removal extends Validity {
  employeeId: string;
  kind: 'payout' | 'lapse';
  worth: LeaveTime;
  postedOn: IsoDate;
  endedOn: IsoDate | null;
  cause: Cause['code'];
}

/** An entry with a note is no new payout: it was imported, repriced, or moved between permits at a rehire. */
async function removalsOf(
  sql: Sql,
  clock: Clock,
  employeeIds: string[],
  { from, to }: PayoutFilter,
): Promise<Removal[]> {
  const rows = await sql.rows<Omit<Removal, 'postedOn'> & { at: string }>`
    SELECT entries."employeeId", entries."leaveType", kind, entries.worth, at, cause ->> 'code' AS cause,
      "validFrom", "validTo", "endedOn"
    FROM permit_entries entries JOIN permits ON (permits."employeeId", name) = (entries."employeeId", permit)
    WHERE entries."employeeId" = ANY (${employeeIds}::text[]) AND kind IN ('payout', 'lapse') AND note IS NULL
      AND at >= ${clock.startOf(from)}::timestamptz AND at < ${clock.startOf(addDays(to, 1))}::timestamptz ORDER BY entry`;
  return rows.map((row) => ({ ...row, postedOn: clock.dayOf(row.at) }));
}

const OCCASIONS = {
  'year-end': { en: 'year-end', ko: '연말 정리' },
  settlement: { en: 'settlement', ko: '퇴직 정산' },
  adjustment: { en: 'adjustment', ko: '개별 조정' },
};

const occasionOf = ({ cause }: Removal) => (cause === 'year-end' || cause === 'settlement' ? cause : 'adjustment');

/** A settlement is one sum. Elsewhere the leave's last valid day keeps sums apart, since pay may be as of that day. */
function endOf(employee: Employee, removal: Removal): IsoDate {
  const { validTo } = removal;
  if (occasionOf(removal) !== 'settlement') return validTo;
  return employmentOf(employee, removal).lastWorkingDay ?? validTo;
}

function rowsOf(employee: Employee, removals: Removal[], language: 'en' | 'ko') {
  const keyOf = (each: Removal) => [each.leaveType, each.postedOn, occasionOf(each), endOf(employee, each)].join('\n');
  return [...groupBy(removals, keyOf).values()].flatMap((group) => {
    const first = group[0] as Removal;
    const occasion = occasionOf(first);
    const validTo = endOf(employee, first);
    const { days, hours } = measureOn(
      employee,
      occasion === 'settlement' ? validTo : nearestDay(first, first.postedOn),
    );
    const removedBy = (kind: Removal['kind']) => -sumOf(group, (each) => (each.kind === kind ? each.worth : 0));
    const paid = removedBy('payout');
    const lapsed = removedBy('lapse');
    if (paid === 0 && lapsed === 0) return [];
    return {
      ...employee,
      leaveType: first.leaveType,
      postedOn: first.postedOn,
      occasion: OCCASIONS[occasion][language],
      validTo,
      paidOut: days(paid),
      paidOutHours: hours(paid),
      lapsed: days(lapsed),
      lapsedHours: hours(lapsed),
    };
  });
}

export const payoutsExport = (clock: Clock): ExportTable<PayoutFilter> => ({
  name: 'payouts',
  columns: columnsOf({
    employeeId: employeeIdColumn,
    name: EMPLOYEE_COLUMNS.name,
    team: EMPLOYEE_COLUMNS.team,
    leaveType: leaveTypeColumn,
    postedOn: { labels: ['처리일'], read: readDate },
    occasion: { labels: ['구분'] },
    validTo: { labels: ['사용 기한'], read: readDate },
    paidOut: amount('수당 지급일수'),
    paidOutHours: amount('수당 지급 시간'),
    lapsed: amount('소멸일수'),
    lapsedHours: amount('소멸 시간'),
  }),
  async *pages({ sql }, filter) {
    for await (const employees of employeePages(sql, EMPLOYEES_A_PAGE, filter.team)) {
      const removals = await removalsOf(sql, clock, idsOf(employees), filter);
      const ofType = groupByEmployee(removals.filter(({ leaveType }) => leaveType === (filter.leaveType ?? leaveType)));
      yield employees.flatMap((each) => rowsOf(each, ofType.get(each.employeeId) ?? [], filter.headers ?? 'en'));
    }
  },
});
