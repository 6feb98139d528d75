import { sameTypeName } from '../../kinds/leave/plans/leave-plan.rules.js';
import type { LeaveType } from '../../kinds/leave/types/leave-types.js';
import { readWord } from '../cells/values.rules.js';
import type { Column } from './importer.js';

export const leaveTypeColumn: Column = { labels: ['휴가종류', '휴가구분', '휴가유형'] };

const readUsualName = readWord({
  Annual: ['연차', '연차휴가', '연차유급휴가', 'annual leave'],
  Compensatory: ['보상휴가', 'compensatory leave'],
  Sick: ['병가', 'sick leave'],
  Unpaid: ['무급', '무급휴가', 'unpaid leave'],
});

/** The stored spelling, if there is one. A company's own type wins over the usual meaning of its name. */
export function typeNameFor(types: LeaveType[], given: string): string {
  return types.find(({ name }) => sameTypeName(name, given))?.name ?? readUsualName(given);
}
