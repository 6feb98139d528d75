import { confidentialTypeNames } from '../../balances/leave-types.js';
import type { Sql } from '../../base/database/sql.js';
import { seesPrivate, type Caller } from '../auth/caller.js';

export { validity } from './permits.js';

export async function discretionFor(sql: Sql, caller: Caller) {
  const confidential = await confidentialTypeNames(sql);
  return {
    mayKnow: (employeeId: string) => (item: { leaveType: string }) =>
      seesPrivate(caller, employeeId) || !confidential.has(item.leaveType),
  };
}
