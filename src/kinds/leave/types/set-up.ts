import type { Parts } from '../../../approvals/context.js';
import { lockCalendar } from '../../../calendar/holidays.js';
import { koreanSetOver } from './korean-set.rules.js';
import { leaveTypesTable, listLeaveTypes } from './leave-types.js';

/** Adds the region's statutory types, once. It runs after the migrations, before the first request. */
export async function setUpLeaveTypes({ database, context: { region } }: Parts): Promise<void> {
  if (region !== 'KR' || (await database.sql.prisma.leaveTypeSet.findUnique({ where: { region } }))) return;
  await database.transaction(async (tx) => {
    await lockCalendar(tx);
    const { count } = await tx.prisma.leaveTypeSet.createMany({ data: { region }, skipDuplicates: true });
    if (count > 0) await leaveTypesTable.upsert(tx, koreanSetOver(await listLeaveTypes(tx)), ['name']);
  });
}
