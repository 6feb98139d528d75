// What taking back a rehire makes of an employee.
import { ALL_TIME, type IsoDate } from '../base/dates.js';
import type { Edit } from '../base/edit-log.js';
import { Problem } from '../base/problem.js';
import { rosterWith, type SingleDates } from '../calendar/roster.rules.js';
import type { Employee } from './employees.js';
import { membershipIn } from './memberships.rules.js';
import { requireSingleDatesFit } from './shift-changes.rules.js';

type Fields = Edit['fields'];

const countOf = (employments: unknown) => (Array.isArray(employments) ? employments.length : 0);

/** All of them, if the rehire is older than the log. */
function sinceRehire({ earlierEmployments: { length } }: Employee, edits: Fields[]): Fields[] {
  const isRehire = ({ earlierEmployments: edit }: Fields) =>
    edit !== undefined && countOf(edit.from) < length && countOf(edit.to) >= length;
  return edits.slice(edits.findLastIndex(isRehire) + 1);
}

/** The field as it was before these edits. */
function valueBefore<Name extends 'schedules' | 'policies'>(stored: Employee, edits: Fields[], name: Name) {
  const first = edits.find((fields) => name in fields)?.[name];
  return first ? ((first.from ?? []) as Employee[Name]) : stored[name];
}

/**
 * `edits` are those of the employee's record, oldest first. The schedules, single dates and memberships that start after
 * the earlier employment become what they were at the rehire. A correction to that employment stands.
 */
export function withoutRehire(stored: Employee, edits: Fields[]): Employee {
  const earlier = stored.earlierEmployments.at(-1);
  if (!earlier) throw new Problem('wrong-status', { why: 'not-rehired' });
  const isLater = (date: IsoDate | null) => date !== null && date > (earlier.lastWorkingDay ?? ALL_TIME.endDate);
  const since = sinceRehire(stored, edits);

  const schedules = [
    ...stored.schedules.filter(({ from }) => !isLater(from)),
    ...valueBefore(stored, since, 'schedules').filter(({ from }) => isLater(from)),
  ];
  const atRehire = { policies: valueBefore(stored, since, 'policies') };
  const policies = stored.policies.flatMap((each) =>
    isLater(each.from) ? (membershipIn(atRehire, each.name) ?? []) : each,
  );
  // Newest first, so that each date ends with its oldest value.
  const singleDates = since.toReversed().flatMap(({ shifts }) => Object.entries((shifts?.from ?? {}) as SingleDates));
  const roster = rosterWith(stored.roster, Object.fromEntries(singleDates.filter(([date]) => isLater(date))));

  return requireSingleDatesFit(stored, {
    ...stored,
    ...earlier,
    leaveYearStart: earlier.leaveYearStart ?? null,
    earlierEmployments: stored.earlierEmployments.slice(0, -1),
    schedules,
    policies,
    roster,
  });
}
