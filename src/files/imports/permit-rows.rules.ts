// The columns of permits, and what a row says.
import { z } from 'zod';
import { permitInput, validityOf, type Grant } from '../../balances/granting.js';
import { leaveTypeNamed, type LeaveType } from '../../balances/leave.rules.js';
import type { ChangedPermit, PermitChange } from '../../balances/permit-changes.js';
import { adjustedUnits, carriedName, ORIGINS, type Permit, type Validity } from '../../balances/permit.rules.js';
import { addDays, yearOf, type IsoDate } from '../../base/dates.js';
import { anyCase, days, externalId, isoDate, refuserIn } from '../../base/fields.js';
import { DEFAULT_LEAVE_TYPE, defaultPermitName, type LeaveYearStart } from '../../base/leave-defaults.js';
import { sumOf } from '../../base/lists.js';
import type { Problem } from '../../base/problem.js';
import { fromHours, TICKS_AN_HOUR, toDays, toUnits, UNITS_A_DAY, unitsOf } from '../../base/units.js';
import { typeNameFor } from '../../kinds/leave/written-types.js';
import { Unreadable, type CellReader } from '../cells/cell.rules.js';
import { readDate, readPeriod } from '../cells/dates.rules.js';
import { readHours, readNumber, readYear, readYesOrNo } from '../cells/values.rules.js';
import { phrases } from '../reading/header.rules.js';
import { BadRow } from '../refusals.rules.js';
import { employeeIdColumn, leaveTypeColumn } from './common-columns.js';
import type { Column } from './importer.js';

const amount = { read: readNumber, isNumber: true };

const readValidity: CellReader = (cell, hints) => {
  const period = readPeriod(cell, hints);
  if (period instanceof Unreadable) return period;
  // One date is the day by which the days must be used.
  return period.startDate === period.endDate
    ? { validTo: period.endDate }
    : { validFrom: period.startDate, validTo: period.endDate };
};

/** In the export's order. */
export const PERMIT_COLUMNS = {
  employeeId: employeeIdColumn,
  permit: { labels: ['부여명', 'permit name'] },
  leaveType: leaveTypeColumn,
  year: {
    labels: ['연도', '귀속연도', '기준연도'],
    otherwise: [
      ...[
        'leave year',
        ...phrases(['발생', '부여', '적용', '대상', '해당', '연차', '휴가'], ['연도']),
        '기준년',
        '귀속년',
      ],
      ...phrases(['entitlement', 'accrual', 'plan', 'calendar', 'holiday'], ['year']),
    ],
    read: readYear,
    isNumber: true,
    importOnly: true,
  },
  validFrom: {
    labels: ['사용 시작일', '시작일', 'start date'],
    otherwise: [
      ...[
        'effective date',
        'effective from',
        ...phrases(['유효', '유효기간', '사용기간', '사용 가능', '적용'], ['시작', '시작일']),
      ],
      ...[
        '시작일자',
        '발생일',
        '발생일자',
        '연차 발생일',
        '발생 시점',
        '부여일',
        '부여일자',
        'period start',
        'grant date',
      ],
    ],
    read: readDate,
  },
  validTo: {
    labels: ['사용 종료일', '종료일', '만료일', 'end date'],
    otherwise: [
      ...['사용 기한', 'valid until', 'expiry date', 'expiration date', 'expires on', 'effective to'],
      ...phrases(['유효', '유효기간', '사용기간', '사용 가능', '적용'], ['종료', '종료일']),
      ...['종료일자', '만료일자', '만료 시점', 'period end', 'expiry', 'expires'],
    ],
    read: readDate,
  },
  validPeriod: {
    labels: ['유효기간'],
    otherwise: ['사용기간', '사용 가능 기간', '적용기간', 'validity', 'validity period'],
    read: readValidity,
    standsFor: ['validFrom', 'validTo'],
    importOnly: true,
  },
  days: {
    labels: ['부여일수', '일수', '발생일수', '연차일수', '발생연차'],
    // A total comes last, as it may hold the carried days too.
    otherwise: [
      ...['부여연차', 'entitlement', 'entitled days', 'days granted', 'granted days', 'allowance'],
      ...phrases(['', '당해', '당해연도', '금년', '연차', '휴가'], ['발생', '부여'], ['', '일수', '연차']),
      ...phrases(['발생한', '부여된', '부여받은', '발생', '부여'], ['휴가', '연차'], ['', '일수']),
      ...phrases(
        ['', 'annual', 'leave'],
        ['granted', 'entitled', 'entitlement', 'allowance', 'allocated', 'accrued', 'earned'],
        ['', 'days'],
      ),
      ...phrases(['총'], ['연차', '휴가', '발생', '부여'], ['', '일수']),
      ...['total entitlement', 'total allowance'],
    ],
    ...amount,
  },
  carriedIn: {
    labels: ['이월일수'],
    otherwise: [
      ...phrases(['', '전년', '전년도', '전기', '작년'], ['이월', '이월된'], ['', '일수', '연차', '휴가', '휴가 일수']),
      ...phrases(['carried over', 'carried forward', 'carry forward', 'brought forward', 'rollover'], ['', 'days']),
      ...['carry over days', 'days carried over', 'b/f', 'c/f', '이월받은 일수'],
    ],
    ...amount,
    importOnly: true,
  },
  corrected: {
    labels: ['조정일수'],
    otherwise: ['조정', '조정연차', '가감', '가감일수', 'adjustment', 'adjustments', 'adjusted'],
    ...amount,
  },
  paidOut: { labels: ['수당 지급일수'], otherwise: ['수당 정산일수', 'encashed', 'cashed out'], ...amount },
  lapsed: { labels: ['소멸일수'], otherwise: ['소멸', '소멸연차', 'forfeited'], ...amount },
  carryOver: { labels: ['이월 증감'], ...amount },
  used: {
    labels: ['사용일수', '사용', '사용연차', 'used days', 'days used'],
    otherwise: [
      ...['taken', 'days taken', 'leave taken'],
      ...phrases(
        ['총', '누적', '연차', '휴가', ''],
        ['사용', '사용한', '소진'],
        ['', '일수', '연차', '휴가', '휴가 일수', '연차 일수', '합계'],
      ),
      ...phrases(['total', 'YTD', 'leave', ''], ['used', 'taken', 'availed'], ['', 'days', 'YTD']),
    ],
    ...amount,
  },
  remaining: {
    labels: ['잔여일수', '잔여'],
    otherwise: [
      ...phrases(
        ['', '총', '현재', '연차', '휴가'],
        ['잔여', '남은', '미사용'],
        ['', '일수', '연차', '휴가', '휴가 일수', '연차 일수'],
      ),
      ...phrases(['', 'current', 'closing', 'ending', 'remaining', 'available', 'leave'], ['balance']),
      ...phrases(['remaining', 'available', 'unused'], ['', 'days', 'leave']),
      ...['days remaining', 'days left', 'days available', 'closing', '기말 잔여', '기말 잔여일수'],
    ],
    ...amount,
    importOnly: true,
  },
  usedThrough: { labels: ['사용일수 기준일'], read: readDate },
  hours: { labels: ['부여 시간'], read: readHours, isNumber: true },
  dayHours: { labels: ['1일 환산 시간'], read: readHours, isNumber: true },
  origin: { labels: ['부여 근거 코드'] },
  kept: { labels: ['이전 규칙 유지'], read: readYesOrNo },
  endedOn: { labels: ['이전 재직 종료일'], read: readDate },
  overdrawn: { labels: ['초과 사용'], read: readYesOrNo },
  carriedTo: { labels: ['이월받은 부여명'], clearable: true },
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

/** Sheets often have a year beside the dates. If it agrees with them, it adds nothing. Nor does it tell a date that is missing. */
function withoutSpareYear(row: unknown, context: z.RefinementCtx): unknown {
  const { year, ...rest } = row as { year?: number; validFrom?: unknown; validTo?: unknown };
  if (Boolean(rest.validFrom) !== Boolean(rest.validTo)) {
    const [given, missing] = rest.validFrom ? ['validFrom', 'validTo'] : ['validTo', 'validFrom'];
    const message = `is required with ${given}. Give both dates, or only a year`;
    refuserIn(context)(missing, { code: 'required-with', other: given, message });
  }
  if (typeof rest.validFrom !== 'string' || typeof rest.validTo !== 'string') return row;
  return year && year >= yearOf(rest.validFrom) && year <= yearOf(rest.validTo) ? rest : row;
}

export const permitRow = z.preprocess(
  withoutSpareYear,
  permitInput.safeExtend({
    employeeId: externalId,
    permit: externalId.optional(),
    carriedIn: days.optional(),
    used: days.optional(),
    remaining: sumFrom(-100_000),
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
    carriedTo: externalId.nullish(),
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
  /** For the days that the row gives as carried in. */
  carry?: PermitChange;
  result?: ChangedPermit | Problem;
  /** Why it deserves a second look. */
  doubt?: 'same-period' | 'within-grant' | 'accrual-stands' | 'policy-stands' | 'hours-unread';
}

/** The employee and the permit's name, which by default is its type and period. */
export function refOf(row: Partial<PermitRow>, types: LeaveType[]) {
  // A row that gives a year is named after it, whenever the employee's leave year starts.
  const { validFrom, validTo } = validityOf({ ...row, days: 0 }, null);
  const leaveType = typeNameFor(types, row.leaveType ?? DEFAULT_LEAVE_TYPE);
  // A flawed row may have no dates.
  const byDefault = isoDate.safeParse(validFrom).success ? defaultPermitName(leaveType, validFrom, validTo) : '';
  return { employeeId: row.employeeId ?? '', name: row.permit ?? byDefault };
}

export const usedOf = (permit: Permit | undefined) => toDays(0 - ((permit && adjustedUnits(permit, 'use')) ?? 0));

/** An export's hours, which its days only round. Once the days are edited, they no longer apply. */
export function exactSizeOf({ days, hours, dayHours }: PermitRow) {
  if (hours === undefined || dayHours === undefined) return undefined;
  const worth = fromHours(hours);
  const dayLength = Math.round(dayHours * TICKS_AN_HOUR);
  return unitsOf(worth, dayLength) === toUnits(days) ? { worth, dayLength } : undefined;
}

export function grantOf(
  row: PermitRow,
  types: LeaveType[],
  stored: Permit | undefined,
  importedOn: IsoDate,
  yearStart: LeaveYearStart,
): RowGrant {
  const { days, used, origin, endedOn } = row;
  const typeName = typeNameFor(types, row.leaveType ?? stored?.leaveType ?? DEFAULT_LEAVE_TYPE);
  const { name: leaveType, needsBalance } = leaveTypeNamed(types, typeName);
  // An export has every stored permit, and one of such a type counts again if the type gets a balance.
  if (!needsBalance && !origin) throw new BadRow('leaveType', { code: 'no-balance', leaveType });
  const taken = used ?? usedOf(stored);
  const usedThrough = row.usedThrough ?? stored?.usedThrough ?? (taken > 0 ? addDays(importedOn, -1) : null);
  // What a stored permit is made of is known better than any file knows it.
  const exactly = stored ? undefined : { ...exactSizeOf(row), origin, endedOn };
  return { ...refOf(row, types), leaveType, ...validityOf(row, yearStart), days, used, usedThrough, exactly };
}

/** Half a hundredth of a day, since a sheet shows its sums rounded. */
const ROUNDING = 50;

/**
 * A sheet's own remaining days show whether every figure that matters was read. `kept` has what a blank cell leaves as it
 * is. Adjustments that were posted since are no part of the sheet.
 */
export function requireRemaining(row: PermitRow, kept: { used: number; carriedIn: number }, unread: string[]): void {
  const { days, remaining, used = kept.used, carriedIn = kept.carriedIn } = row;
  if (remaining === undefined) return;
  const adjusted = sumOf(ADJUSTMENT_COLUMNS, ({ field, sign }) => sign * toUnits(row[field] ?? 0));
  const left = toUnits(days) + toUnits(carriedIn) + adjusted - toUnits(used);
  if (Math.abs(left - toUnits(remaining)) > ROUNDING)
    throw new BadRow('remaining', { code: 'remaining-differs', remaining, left: toDays(left), unread });
}

/** An export may hold days that were carried in or corrected, and then used. The same figures again are never refused. */
export function requireUsedWithinDays(row: PermitRow, { days, used }: RowGrant, stored: Permit | undefined): void {
  const taken = used ?? usedOf(stored);
  const added = Math.max(0, row.carryOver ?? 0) + Math.max(0, row.corrected ?? 0);
  if (toUnits(taken) > toUnits(days + added) && (taken !== usedOf(stored) || toUnits(days) !== stored?.units))
    throw new BadRow('used', { code: 'used-over-days', used: row.used ?? taken });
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
    // Where a file does not say where carried days went, they are taken to be on the permit of the usual name.
    const { carriedTo: target = carriedName(permit) } = row;
    const carriedTo = kind === 'carry' ? target : undefined;
    return { employeeId, name, adjustment: { kind, worth, carriedTo, note: { code: 'from-file' as const } } };
  }).sort((a, b) => b.adjustment.worth - a.adjustment.worth);
}
