// The leave types that a Korean installation starts with.
import { listLeaveTypes, storeLeaveTypes } from '../../balances/leave-types.js';
import { findLeaveType, newLeaveType, type LeaveType } from '../../balances/leave.rules.js';
import { LEAVEBOOK } from '../../base/edit-log.js';
import type { Parts } from '../../context.js';
import { lock } from '../../plans/locks.js';

type Traits = Partial<LeaveType> & { name: string; labels: [main: string, ...others: string[]] };

/** Every installation starts with these four, so they are completed rather than added. */
const STARTING: Traits[] = [
  { name: 'Annual', labels: ['연차'] },
  { name: 'Compensatory', labels: ['보상휴가'] },
  { name: 'Sick', labels: ['병가'], attendance: 'excluded', confidential: true },
  { name: 'Unpaid', labels: ['무급휴가'], attendance: 'excluded' },
];

/** An installation that has these already gets a later addition from a migration. */
const STATUTORY: Traits[] = [
  { name: 'WorkInjury', labels: ['업무상 재해'], confidential: true },
  { name: 'Absent', labels: ['결근'], attendance: 'absent', rules: { selfService: false } },
  { name: 'Menstrual', labels: ['생리휴가'], confidential: true, limits: [{ days: 1, per: 'month' }] },
  { name: 'Fertility', labels: ['난임치료휴가'], confidential: true, limits: [{ days: 6, per: 'year' }] },
  { name: 'FamilyCare', labels: ['가족돌봄휴가'], limits: [{ days: 10, per: 'year' }] },
  {
    name: 'Paternity',
    labels: ['배우자 출산휴가', '배우자 출산전후휴가'],
    limits: [{ days: 20, per: 'event', pieces: 4, window: { before: 50, after: 120 }, apartDays: 200 }],
  },
  { name: 'Maternity', labels: ['출산전후휴가'], counts: 'calendar-days' },
  { name: 'Parental', labels: ['육아휴직'], counts: 'calendar-days' },
  { name: 'Miscarriage', labels: ['유산·사산휴가'], confidential: true, counts: 'calendar-days' },
  {
    name: 'SpouseMiscarriage',
    labels: ['배우자 유산·사산휴가'],
    confidential: true,
    limits: [{ days: 5, per: 'event' }],
  },
  { name: 'CivicDuty', labels: ['공가'] },
];

/** The types to store so that `stored` becomes the Korean set. A company's own type keeps its name and its rules. */
export function koreanSetOver(stored: LeaveType[]): LeaveType[] {
  const isFree = (word: string) => !findLeaveType(stored, word);
  const completed = STARTING.flatMap(({ labels, ...traits }) => {
    const type = stored.find(({ name }) => name === traits.name);
    return type ? { ...type, ...traits, labels: [...type.labels, ...labels.filter(isFree)] } : [];
  });
  const added = STATUTORY.filter(({ name, labels }) => isFree(name) && isFree(labels[0])).map((traits) => ({
    ...newLeaveType(traits.name, false),
    ...traits,
    labels: traits.labels.filter(isFree),
  }));
  return [...completed, ...added];
}

/** Adds the region's statutory types, once. It runs after the migrations, before the first request. */
export async function setUpLeaveTypes({ database, context: { region } }: Parts): Promise<void> {
  if (region !== 'KR' || (await database.sql.prisma.leaveTypeSet.findUnique({ where: { region } }))) return;
  await database.transaction(async (tx) => {
    await lock(tx, { calendar: 'exclusive' });
    const { count } = await tx.prisma.leaveTypeSet.createMany({ data: { region }, skipDuplicates: true });
    if (count > 0) await storeLeaveTypes(tx, koreanSetOver(await listLeaveTypes(tx)), LEAVEBOOK);
  });
}
