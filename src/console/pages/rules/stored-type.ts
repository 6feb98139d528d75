import { api } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { LeaveType } from '../../api/types.js';
import { leaveTypeName } from '../../text/words.js';

/** The type as it is now. A PUT would add one that has been deleted meanwhile. */
export async function readStoredType({ name }: LeaveType): Promise<LeaveType> {
  const stored = (await api.all('/v1/leave-types')).find((type) => type.name === name);
  if (!stored) throw new Refusal({ code: 'not-found', why: 'leave-type', name: leaveTypeName(name) });
  return stored;
}
