// What an employee may still take of each limited type.
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME, type IsoDate } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import { toDays } from '../base/units.js';
import { livePlansIn } from '../plans/plan-queries.js';
import { scenariosOf } from '../plans/scenarios.rules.js';
import type { LeaveType } from './leave-type.rules.js';
import { listLeaveTypes } from './leave-types.js';
import { isOfType, leftIn, windowAround, type LimitedPlan } from './limits.rules.js';

function leftOf(type: LeaveType, plans: LimitedPlan[], on: IsoDate) {
  const eventDates = distinct(plans.map(({ details }) => details.eventDate)).sort();
  return type.limits.flatMap((limit) => {
    const isForEvent = limit.per === 'event';
    return (isForEvent && eventDates.length > 0 ? eventDates : [null]).map((eventDate) => {
      const window = windowAround(limit.per, on, eventDate);
      const { taken, units, pieces } = leftIn(window, limit, isForEvent && !eventDate ? [[]] : scenariosOf(plans));
      return {
        leaveType: type.name,
        per: limit.per,
        days: limit.days,
        taken: toDays(taken),
        available: toDays(units),
        piecesLeft: pieces ?? null,
        until: isForEvent ? null : window.endDate,
        eventDate,
      };
    });
  });
}

/** Confidential types and events are only for those who may see what is private. */
export async function readLimitsLeft(sql: Sql, employeeId: string, on: IsoDate, seesPrivate: boolean) {
  const [types, plans] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    livePlansIn(batch, [{ employeeId, ...ALL_TIME }]),
  ]);
  return types
    .filter(({ confidential }) => seesPrivate || !confidential)
    .flatMap((type) => leftOf(type, (plans.get(employeeId) ?? []).filter(isOfType(type)), on))
    .filter(({ per }) => seesPrivate || per !== 'event');
}
