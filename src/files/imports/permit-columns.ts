import { readDate } from '../cells/dates.rules.js';
import { readNumber, readYear } from '../cells/values.rules.js';
import { employeeIdColumn } from './employee-ids.js';
import type { Column } from './importer.js';
import { leaveTypeColumn } from './leave-type-names.rules.js';

export const PERMIT_COLUMNS: Record<string, Column> = {
  employeeId: employeeIdColumn,
  permit: { labels: ['부여명', 'permit name'] },
  leaveType: leaveTypeColumn,
  year: { labels: ['연도', '년도', '귀속연도', '기준연도'], read: readYear },
  validFrom: { labels: ['시작일', '사용 시작일', 'start date'], read: readDate },
  validTo: { labels: ['종료일', '사용 종료일', '만료일', 'end date'], read: readDate },
  days: { labels: ['일수', '부여일수', '발생일수', '연차일수', '발생연차'], read: readNumber },
  used: { labels: ['사용일수', '사용', '사용연차', 'used days', 'days used'], read: readNumber },
  corrected: { labels: ['조정일수'], read: readNumber },
  paidOut: { labels: ['수당 지급일수'], read: readNumber },
  lapsed: { labels: ['소멸일수'], read: readNumber },
  carryOver: { read: readNumber },
};
