import { z } from 'zod';
import type { Transaction } from '../../../base/database/database.js';
import type { Sql } from '../../../base/database/sql.js';
import { anyCase, optional } from '../../../base/fields.js';
import { Problem } from '../../../base/problem.js';
import { COUNTING_METHODS, type CountingMethod } from '../../../calendar/counting.rules.js';
import { lockCalendar } from '../../../calendar/holidays.js';
import { LEAVE, sameTypeName } from '../plans/leave-plan.rules.js';

export interface LeaveType {
  name: string;
  needsBalance: boolean;
  counts: CountingMethod;
}

export const leaveTypeInput = z.strictObject({
  needsBalance: z.boolean(),
  counts: optional(anyCase(COUNTING_METHODS)),
});

export const listLeaveTypes = (sql: Sql) => sql.rows<LeaveType>`SELECT * FROM leave_types ORDER BY name`;

export function leaveTypeNamed(types: LeaveType[], name: string): LeaveType {
  const type = types.find((each) => sameTypeName(each.name, name));
  if (type) return type;
  throw new Problem(
    'unknown-leave-type',
    `There is no leave type ${name}. Use one of ${types.map((each) => each.name).join(', ')}, or add it.`,
  );
}

export async function putLeaveType(tx: Transaction, name: string, input: z.output<typeof leaveTypeInput>) {
  await lockCalendar(tx);
  const stored = (await listLeaveTypes(tx)).find((each) => sameTypeName(each.name, name));
  const type = {
    name: stored?.name ?? name,
    needsBalance: input.needsBalance,
    counts: input.counts ?? stored?.counts ?? 'working-days',
  };
  if (stored && (stored.needsBalance !== type.needsBalance || stored.counts !== type.counts)) {
    const [used] =
      await tx.rows`SELECT FROM plans WHERE kind = ${LEAVE} AND details ->> 'leaveType' = ${type.name} LIMIT 1`;
    if (used)
      throw new Problem(
        'wrong-status',
        `${type.name} has plans, whose figures would change. Add a new leave type instead.`,
      );
  }
  await tx.prisma.leaveType.upsert({ where: { name: type.name }, create: type, update: type });
  return { type, created: !stored };
}
