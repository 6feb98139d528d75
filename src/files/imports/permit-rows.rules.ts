// The columns of permits, and what a row says.
import { z } from 'zod';
import { permitInput, validityOf, type Grant } from '../../balances/granting.js';
import { leaveTypeNamed, type LeaveType } from '../../balances/leave.rules.js';
import type { ChangedPermit, PermitChange } from '../../balances/permit-changes.js';
import { adjustedUnits, carriedName, ORIGINS, type Permit, type Validity } from '../../balances/permit.rules.js';
import { addDays, yearOf, type IsoDate } from '../../base/dates.js';
import { anyCase, days, externalId, isoDate } from '../../base/fields.js';
import { DEFAULT_LEAVE_TYPE, leaveYearAround } from '../../base/leave-defaults.js';
import type { Problem } from '../../base/problem.js';
import { fromHours, TICKS_AN_HOUR, toDays, toUnits, UNITS_A_DAY, unitsOf } from '../../base/units.js';
import { readDate } from '../cells/dates.rules.js';
import { readHours, readNumber, readYear, readYesOrNo } from '../cells/values.rules.js';
import { BadRow } from '../refusals.rules.js';
import { employeeIdColumn, leaveTypeColumn, typeNameFor } from './common-columns.js';
import type { Column } from './importer.js';

const amount = { read: readNumber, isNumber: true };

/** In the export's order. */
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
  corrected: { labels: ['조정일수'], ...amount },
  paidOut: { labels: ['수당 지급일수'], ...amount },
  lapsed: { labels: ['소멸일수'], ...amount },
  carryOver: { labels: ['이월 증감'], ...amount },
  used: {
    labels: ['사용일수', '사용', '사용연차', 'used days', 'days used'],
    otherwise: ['taken', 'days taken', 'leave taken'],
    ...amount,
  },
  usedThrough: { labels: ['사용일수 기준일'], read: readDate },
  hours: { labels: ['부여 시간'], read: readHours, isNumber: true },
  dayHours: { labels: ['1일 환산 시간'], read: readHours, isNumber: true },
  origin: { labels: ['부여 근거 코드'] },
  kept: { labels: ['이전 규칙 유지'], read: readYesOrNo },
  endedOn: { labels: ['이전 재직 종료일'], read: readDate },
  overdrawn: { labels: ['초과 사용'], read: readYesOrNo },
} satisfies Record<string, Column>;

/** Each column is the sum of one kind of adjustment. Days paid out or lapsed are written without their minus sign. */
export const ADJUSTMENT_COLUMNS = [
  { field: 'corrected', kind: 'correction', sign: 1 },
  { field: 'paidOut', kind: 'payout', sign: -1 },
  { field: 'lapsed', kind: 'lapse', sign: -1 },
  { field: 'carryOver', kind: 'carry', sign: 1 },
] as const;

/** A sum that was posted as hours can have any number of decimals as days. */
const sumFrom = (least: number) => z.number().min(least).max(100_000).optional();

/** Sheets often have a year beside the dates. If it agrees with them, it adds nothing. */
function withoutSpareYear(row: unknown): unknown {
  const { year, ...rest } = row as { year?: number; validFrom?: unknown; validTo?: unknown };
  if (typeof rest.validFrom !== 'string' || typeof rest.validTo !== 'string') return row;
  return year && year >= yearOf(rest.validFrom) && year <= yearOf(rest.validTo) ? rest : row;
}

export const permitRow = z.preprocess(
  withoutSpareYear,
  permitInput.safeExtend({
    employeeId: externalId,
    permit: externalId.optional(),
    used: days.optional(),
    usedThrough: isoDate.optional(),
    corrected: sumFrom(-100_000),
    paidOut: sumFrom(0),
    lapsed: sumFrom(0),
    carryOver: sumFrom(-100_000),
    hours: z.number().min(0).optional(),
    dayHours: z.number().min(0.01).max(168).optional(),
    origin: anyCase(ORIGINS).optional(),
    kept: z.boolean().optional(),
    overdrawn: z.boolean().optional(),
    endedOn: isoDate.optional(),
  }),
);
export type PermitRow = z.output<typeof permitRow>;

export type RowGrant = Grant & Validity;

/** A row with what it asks for, and what became of it. */
export interface Order {
  row: number;
  value: PermitRow;
  grant: RowGrant;
  stored: Permit | undefined;
  result?: ChangedPermit | Problem;
  /** Why it deserves a second look. */
  doubt?: 'same-period' | 'accrual-stands' | 'hours-unread';
}

/** The employee and the permit's name, which by default is its type and period. */
export function refOf(row: Partial<PermitRow>, types: LeaveType[]) {
  const { validFrom, validTo } = validityOf({ ...row, days: 0 });
  const whole = isoDate.safeParse(validFrom).success ? leaveYearAround(validFrom) : undefined;
  const period =
    validFrom === whole?.startDate && validTo === whole.endDate ? yearOf(validFrom) : `${validFrom}-${validTo}`;
  return {
    employeeId: row.employeeId ?? '',
    name: row.permit ?? `${typeNameFor(types, row.leaveType ?? DEFAULT_LEAVE_TYPE)}-${period}`,
  };
}

export const usedOf = (permit: Permit | undefined) => toDays(0 - ((permit && adjustedUnits(permit, 'use')) ?? 0));

/** An export's hours, which its days only round. Once the days are edited, they no longer apply. */
export function exactSizeOf({ days, hours, dayHours }: PermitRow) {
  if (hours === undefined || dayHours === undefined) return undefined;
  const worth = fromHours(hours);
  const dayLength = Math.round(dayHours * TICKS_AN_HOUR);
  return unitsOf(worth, dayLength) === toUnits(days) ? { worth, dayLength } : undefined;
}

export function grantOf(row: PermitRow, types: LeaveType[], stored: Permit | undefined, importedOn: IsoDate): RowGrant {
  const { days, used, origin, endedOn } = row;
  const typeName = typeNameFor(types, row.leaveType ?? stored?.leaveType ?? DEFAULT_LEAVE_TYPE);
  const leaveType = leaveTypeNamed(types, typeName).name;
  const taken = used ?? usedOf(stored);
  if (taken > days && (taken !== usedOf(stored) || toUnits(days) !== stored?.units))
    throw new BadRow('used', { code: 'used-over-days', used: taken });
  const usedThrough = row.usedThrough ?? stored?.usedThrough ?? (taken > 0 ? addDays(importedOn, -1) : null);
  // What a stored permit is made of is known better than any file knows it.
  const exactly = stored ? undefined : { ...exactSizeOf(row), origin, endedOn };
  return { ...refOf(row, types), leaveType, ...validityOf(row), days, used, usedThrough, exactly };
}

/** A file brings adjustments along, but never undoes one: an old export must not take back a later payout. */
export function adjustmentsOf(row: PermitRow, permit: Permit): PermitChange[] {
  const { employeeId, name, dayLength } = permit;
  return ADJUSTMENT_COLUMNS.flatMap(({ field, kind, sign }) => {
    const given = row[field];
    const posted = adjustedUnits(permit, kind);
    if (given === undefined) return [];
    const worth = Math.round(sign * given * UNITS_A_DAY * dayLength);
    if (unitsOf(worth, dayLength) === (posted ?? 0)) return [];
    if (posted !== undefined) throw new BadRow(field, { code: 'adjustment-differs', days: toDays(sign * posted) });
    // A file does not say where carried days went, so they are taken to be on the permit of the usual name.
    const carriedTo = kind === 'carry' ? carriedName(permit) : undefined;
    return { employeeId, name, adjustment: { kind, worth, carriedTo, note: { code: 'from-file' as const } } };
  }).sort((a, b) => b.adjustment.worth - a.adjustment.worth);
}
