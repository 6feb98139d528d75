// Reading and changing the leave types.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import type { IsoDate } from '../base/dates.js';
import { logEdits, type Editor, type LoggedRecord } from '../base/edit-log.js';
import { anyCase, days, externalId, fault, isoDate, optional, refuserIn } from '../base/fields.js';
import { COMPENSATORY, DEFAULT_LEAVE_TYPE } from '../base/leave-defaults.js';
import { indexBy } from '../base/lists.js';
import { invalidField, notFound, Problem } from '../base/problem.js';
import { COUNTING_METHODS } from '../calendar/counting.rules.js';
import { regionField } from '../calendar/regions.js';
import { lock } from '../plans/locks.js';
import {
  ATTENDANCES,
  CONFIDENTIAL,
  findLeaveType,
  LEAVE,
  LEAVE_UNITS,
  LIMIT_SPANS,
  newLeaveType,
  pastAttendanceAfterChange,
  type LeaveType,
  type Limit,
  type TypeRules,
} from './leave.rules.js';

const leaveTypesTable = new Table<LeaveType>('leave_types', {
  name: 'text',
  needsBalance: 'boolean',
  counts: 'text',
  labels: 'jsonb',
  attendance: 'text',
  pastAttendance: 'jsonb',
  confidential: 'boolean',
  advanceDays: 'double precision',
  mostAdvanceDays: 'double precision',
  limits: 'jsonb',
  rules: 'jsonb',
  retired: 'boolean',
});

export const listLeaveTypes = (sql: Sql) => leaveTypesTable.select(sql, fragment`ORDER BY name`);

/** For work that writes a type's name without the calendar's lock: none is deleted before it commits. It fits into a batch. */
export const holdLeaveTypes = (tx: Transaction) => leaveTypesTable.select(tx, fragment`ORDER BY name FOR KEY SHARE`);

const loggedType: LoggedRecord<LeaveType> = {
  record: 'leave-type',
  keyOf: ({ name }) => name,
  fieldsOf: ({ needsBalance, counts, labels, attendance, confidential, advanceDays, limits, rules, retired }) => ({
    needsBalance,
    counts,
    labels,
    attendance,
    confidential,
    advanceDays,
    limits,
    rules: Object.keys(rules).length > 0 ? rules : null,
    retired,
  }),
};

/** The only way a leave type is added or changed. The caller has locked the calendar. */
export async function storeLeaveTypes(tx: Transaction, types: LeaveType[], editor: Editor): Promise<void> {
  const stored = indexBy(await listLeaveTypes(tx), ({ name }) => name);
  const versions = types.map((after) => ({ before: stored.get(after.name), after }));
  await leaveTypesTable.upsert(tx, types, ['name']);
  await logEdits(tx, loggedType, versions, editor);
}

/** An array of the names of the types that count against attendance, or have done so. */
export const TYPES_AWAY = fragment`ARRAY(SELECT name FROM leave_types WHERE attendance <> 'attended' OR "pastAttendance" <> '[]')`;

/** It fits into a batch. */
export async function confidentialTypeNames(sql: Sql): Promise<Set<string>> {
  const rows = await sql.rows<{ name: string }>`SELECT name FROM leave_types WHERE confidential`;
  return new Set(rows.map(({ name }) => name));
}

const MAX_LABELS = 20;

const dayCount = z.int().min(0).max(3660);

const limitInput = z
  .strictObject({
    days,
    per: anyCase(LIMIT_SPANS),
    pieces: optional(z.int().min(1).max(1000)),
    window: optional(z.strictObject({ before: dayCount, after: dayCount })).describe(
      'For an event: the days around `eventDate` within which the leave must lie',
    ),
    apartDays: optional(dayCount).describe('For an event: two dates that are less far apart count as one event'),
  })
  .superRefine((limit, context) => {
    for (const field of ['window', 'apartDays'] as const)
      if (limit[field] && limit.per !== 'event')
        refuserIn(context)(field, { code: 'not-with', other: 'per', message: 'is only for a limit per event' });
  });

const limitOf = ({ pieces, window, apartDays, ...limit }: z.output<typeof limitInput>): Limit => ({
  ...limit,
  ...(pieces ? { pieces } : {}),
  ...(window ? { window } : {}),
  ...(apartDays ? { apartDays } : {}),
});

const MAX_NOTICE_DAYS = 3660;
const MAX_REGIONS = 100;

// 2000 was a leap year.
const monthDay = z
  .string()
  .refine((day) => isoDate.safeParse(`2000-${day}`).success, fault({ code: 'malformed', why: 'day-of-year' }));

const rulesInput = z.strictObject({
  unit: optional(anyCase(LEAVE_UNITS)).describe("Each day's leave is a whole day or a multiple of this"),
  noticeDays: optional(z.int().min(-MAX_NOTICE_DAYS).max(MAX_NOTICE_DAYS)).describe(
    'The first day is at least this many days from today. A negative number allows that much backdating',
  ),
  season: optional(z.strictObject({ from: monthDay, to: monthDay })).describe(
    'Every day lies within it, such as 07-01 to 08-31. It may span the new year',
  ),
  regions: optional(
    z.array(regionField).min(1, 'must name a region; leave it out to allow all').max(MAX_REGIONS),
  ).describe('Only employees in these may take it. A country includes its states'),
  selfService: optional(z.boolean()).describe('With false, an employee can neither request nor cancel it'),
});

export const leaveTypeInput = z.strictObject({
  needsBalance: optional(z.boolean()).describe('Required for a new type'),
  counts: optional(anyCase(COUNTING_METHODS)),
  labels: optional(z.array(externalId).max(MAX_LABELS)).describe('Other words that stand for its name'),
  attendance: optional(anyCase(ATTENDANCES)).describe('A change reaches only the grants that are not yet due'),
  confidential: optional(z.boolean()),
  advanceDays: optional(days).describe('How many days may be taken ahead of the permit that pays for them'),
  limits: optional(
    z
      .array(limitInput)
      .refine((limits) => indexBy(limits, ({ per }) => per).size === limits.length, 'must not repeat a `per`'),
  ),
  rules: optional(rulesInput).describe('They take the place of all its rules, so {} removes them'),
  retired: optional(z.boolean()).describe('It takes no new plan. Its stored plans go on'),
});
type LeaveTypeInput = z.output<typeof leaveTypeInput>;

const rulesSetIn = (rules: z.output<typeof rulesInput>): TypeRules =>
  Object.fromEntries(Object.entries(rules).filter(([, value]) => value != null));

const changed = (type: LeaveType, input: LeaveTypeInput): LeaveType => ({
  ...type,
  needsBalance: input.needsBalance ?? type.needsBalance,
  counts: input.counts ?? type.counts,
  labels: [...indexBy(input.labels ?? type.labels, (label) => label.toLowerCase()).values()],
  attendance: input.attendance ?? type.attendance,
  confidential: input.confidential ?? type.confidential,
  advanceDays: input.advanceDays ?? type.advanceDays,
  mostAdvanceDays: Math.max(type.mostAdvanceDays, input.advanceDays ?? 0),
  limits: input.limits?.map(limitOf) ?? type.limits,
  rules: input.rules ? rulesSetIn(input.rules) : type.rules,
  retired: input.retired ?? type.retired,
});

function requireFree(words: string[], others: LeaveType[]): void {
  for (const label of words) {
    const owner = findLeaveType([...others, newLeaveType(CONFIDENTIAL, false)], label);
    if (owner) throw new Problem('label-taken', { label, leaveType: owner.name });
  }
}

function firstVersion(name: string, { needsBalance }: LeaveTypeInput): LeaveType {
  if (needsBalance == null)
    throw invalidField('needsBalance', { code: 'required', message: 'is required for a new leave type' });
  return newLeaveType(name, needsBalance);
}

async function hasPlans(tx: Transaction, { name }: LeaveType): Promise<boolean> {
  const found = await tx.rows`SELECT FROM plans WHERE kind = ${LEAVE} AND details ->> 'leaveType' = ${name} LIMIT 1`;
  return found.length > 0;
}

/** A policy's grants would count for nothing without a balance. */
async function requireNoPolicy(tx: Transaction, { name: leaveType }: LeaveType): Promise<void> {
  const [policy] = await tx.rows<{ name: string }>`SELECT name FROM policies WHERE "leaveType" = ${leaveType} LIMIT 1`;
  if (policy) throw new Problem('wrong-status', { why: 'type-has-policy', leaveType, policy: policy.name });
}

/** `resizesGrants` asks the caller to have the statutory grants derived again. */
export async function putLeaveType(
  tx: Transaction,
  name: string,
  input: LeaveTypeInput,
  today: IsoDate,
  editor: Editor,
) {
  await lock(tx, { calendar: 'exclusive' });
  const types = await listLeaveTypes(tx);
  const stored = findLeaveType(types, name);
  const type = changed(stored ?? firstVersion(name, input), input);
  const others = types.filter((each) => each !== stored);
  requireFree(stored ? type.labels : [name, ...type.labels], others);

  const differs = (field: keyof LeaveType) => stored !== undefined && stored[field] !== type[field];
  const changesFigures = differs('needsBalance') || differs('counts');
  const isInUse = (changesFigures || differs('attendance')) && (await hasPlans(tx, type));
  if (isInUse && changesFigures) throw new Problem('wrong-status', { why: 'type-in-use', leaveType: type.name });
  if (differs('needsBalance')) await requireNoPolicy(tx, type);
  if (stored && isInUse) type.pastAttendance = pastAttendanceAfterChange(stored, today);
  await storeLeaveTypes(tx, [type], editor);
  return { type, created: !stored, resizesGrants: isInUse };
}

/** A permit that has since been given another type has left its lines in this one's ledger. */
async function hasGrants(tx: Transaction, { name }: LeaveType): Promise<boolean> {
  const found = await tx.rows`
    SELECT FROM permits WHERE "leaveType" = ${name}
    UNION ALL SELECT FROM permit_entries WHERE "leaveType" = ${name}
    UNION ALL SELECT FROM policies WHERE "leaveType" = ${name}
    LIMIT 1`;
  return found.length > 0;
}

/** Only one that was never used can go. */
export async function deleteLeaveType(tx: Transaction, name: string, editor: Editor): Promise<void> {
  await lock(tx, { calendar: 'exclusive' });
  // This waits for whoever has called `holdLeaveTypes`.
  const type = findLeaveType(await leaveTypesTable.select(tx, fragment`ORDER BY name FOR UPDATE`), name);
  if (!type) throw notFound({ why: 'leave-type', name });
  const leaveType = type.name;
  if (leaveType === DEFAULT_LEAVE_TYPE || leaveType === COMPENSATORY)
    throw new Problem('wrong-status', { why: 'type-is-granted', leaveType });
  if ((await hasGrants(tx, type)) || (await hasPlans(tx, type)))
    throw new Problem('wrong-status', { why: 'type-was-used', leaveType });
  await tx.write`DELETE FROM leave_types WHERE name = ${leaveType}`;
  await logEdits(tx, loggedType, [{ before: type }], editor);
}
