// What a rehire, and taking one back, make of an employee.
import { FOR_EVER, type IsoDate } from '../base/dates.js';
import type { Edit } from '../base/edit-log.js';
import { Problem } from '../base/problem.js';
import { rosterWith, type SingleDates } from '../calendar/roster.rules.js';
import { requireConsistent } from './employee-changes.rules.js';
import type { Employee } from './employees.js';
import { employmentsOf } from './employments.rules.js';
import { membershipIn } from './memberships.rules.js';
import { requireSingleDatesFit } from './shift-changes.rules.js';

/** A repeat changes nothing. */
export function rehired(stored: Employee, hiredOn: IsoDate): Employee {
  const { lastWorkingDay, earlierEmployments, accrual } = stored;
  if (earlierEmployments.length > 0 && stored.hiredOn === hiredOn) return stored;
  if (!lastWorkingDay) throw new Problem('wrong-status', { why: 'has-not-left' });
  return requireConsistent({
    ...stored,
    earlierEmployments: employmentsOf(stored),
    hiredOn,
    lastWorkingDay: null,
    accrualFrom: accrual && hiredOn,
  });
}

type Fields = Edit['fields'];

const countOf = (employments: unknown) => (Array.isArray(employments) ? employments.length : 0);

/** With the rehire's own, since one PUT can bring a schedule too. All of them, if the rehire is older than the log. */
function sinceRehire({ earlierEmployments: { length } }: Employee, edits: Fields[]): Fields[] {
  const isRehire = ({ earlierEmployments: edit }: Fields) =>
    edit !== undefined && countOf(edit.from) < length && countOf(edit.to) >= length;
  return edits.slice(Math.max(0, edits.findLastIndex(isRehire)));
}

/** The field as it was before these edits. */
function valueBefore<Name extends 'schedules' | 'policies'>(stored: Employee, edits: Fields[], name: Name) {
  const first = edits.find((fields) => name in fields)?.[name];
  return first ? ((first.from ?? []) as Employee[Name]) : stored[name];
}

/**
 * `edits` are those of the employee's record, oldest first. The schedules, single dates and memberships that start after
 * the earlier employment become what they were before the rehire. A correction to that employment stands.
 */
export function withoutRehire(stored: Employee, edits: Fields[]): Employee {
  const earlier = stored.earlierEmployments.at(-1);
  if (!earlier) throw new Problem('wrong-status', { why: 'not-rehired' });
  const isLater = (date: IsoDate | null) => date !== null && date > (earlier.lastWorkingDay ?? FOR_EVER);
  const since = sinceRehire(stored, edits);

  const schedules = [
    ...stored.schedules.filter(({ from }) => !isLater(from)),
    ...valueBefore(stored, since, 'schedules').filter(({ from }) => isLater(from)),
  ];
  const beforeRehire = { policies: valueBefore(stored, since, 'policies') };
  const policies = stored.policies.flatMap((each) =>
    isLater(each.from) ? (membershipIn(beforeRehire, each.name) ?? []) : each,
  );
  // Newest first, so that each date ends with its oldest value.
  const singleDates = since.toReversed().flatMap(({ shifts }) => Object.entries((shifts?.from ?? {}) as SingleDates));
  const roster = rosterWith(stored.roster, Object.fromEntries(singleDates.filter(([date]) => isLater(date))));

  const restored = requireConsistent({
    ...stored,
    ...earlier,
    leaveYearStart: earlier.leaveYearStart ?? null,
    earlierEmployments: stored.earlierEmployments.slice(0, -1),
    schedules,
    policies,
    roster,
  });
  return requireSingleDatesFit(stored, restored);
}
