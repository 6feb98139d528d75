import { readDate } from '../cells/dates.rules.js';
import { readHours, readNumber, readYear, readYesOrNo } from '../cells/values.rules.js';
import { employeeIdColumn } from './employee-ids.js';
import type { Column } from './importer.js';
import { leaveTypeColumn } from './leave-type-names.rules.js';

const amount = { read: readNumber, isNumber: true };

export const PERMIT_COLUMNS = {
  employeeId: employeeIdColumn,
  permit: { labels: ['부여명', 'permit name'] },
  leaveType: leaveTypeColumn,
  year: { labels: ['연도', '년도', '귀속연도', '기준연도'], otherwise: ['leave year'], read: readYear, isNumber: true },
  validFrom: {
    labels: ['사용 시작일', '시작일', 'start date'],
    otherwise: ['effective date', 'effective from'],
    read: readDate,
  },
  validTo: {
    labels: ['사용 종료일', '종료일', '만료일', 'end date'],
    otherwise: ['사용 기한', 'valid until', 'expiry date', 'expiration date', 'expires on', 'effective to'],
    read: readDate,
  },
  days: {
    labels: ['부여일수', '일수', '발생일수', '연차일수', '발생연차'],
    otherwise: ['총연차', '부여연차', 'entitlement', 'entitled days', 'days granted', 'granted days', 'allowance'],
    ...amount,
  },
  used: {
    labels: ['사용일수', '사용', '사용연차', 'used days', 'days used'],
    otherwise: ['taken', 'days taken', 'leave taken'],
    ...amount,
  },
  usedThrough: { labels: ['사용일수 기준일'], read: readDate },
  corrected: { labels: ['조정일수'], ...amount },
  paidOut: { labels: ['수당 지급일수'], ...amount },
  lapsed: { labels: ['소멸일수'], ...amount },
  carryOver: { labels: ['이월 증감'], ...amount },
  hours: { labels: ['부여 시간'], read: readHours, isNumber: true },
  dayHours: { labels: ['1일 환산 시간'], read: readHours, isNumber: true },
  origin: { labels: ['부여 근거 코드'] },
  kept: { labels: ['이전 규칙 유지'], read: readYesOrNo },
  endedOn: { labels: ['이전 재직 종료일'], read: readDate },
  overdrawn: { labels: ['초과 사용'], read: readYesOrNo },
} satisfies Record<string, Column>;
