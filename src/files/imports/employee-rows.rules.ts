// What a row of employees asks for.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { anyCase, isoDate } from '../../base/fields.js';
import { compareText, indexBy } from '../../base/lists.js';
import { employeeChange, type EmployeeChange } from '../../people/employee-changes.rules.js';
import type { Employee } from '../../people/employees.js';
import { ACCRUAL_BASES } from '../../people/employments.rules.js';
import { termFields, type TermsChange } from '../../people/schedule-changes.rules.js';
import { withPlainSpaces } from '../cells/values.rules.js';

const MAX_ENTRIES = 200;
const dateOrNone = isoDate.nullable();

export const employeeRow = employeeChange.extend({
  schedules: z
    .array(z.object({ from: dateOrNone, isShown: z.boolean(), ...termFields }))
    .max(MAX_ENTRIES)
    .optional(),
  earlierEmployments: z
    .array(
      z.object({
        hiredOn: dateOrNone,
        lastWorkingDay: isoDate,
        accrual: anyCase(ACCRUAL_BASES).nullable(),
        accrualFrom: dateOrNone,
      }),
    )
    .max(MAX_ENTRIES)
    .optional(),
});
export type EmployeeRow = z.output<typeof employeeRow>;

const TERMS = Object.keys(termFields) as (keyof TermsChange)[];

const byDate = <Entry extends { from: string | null }>(entries: Entry[]) =>
  entries.toSorted((a, b) => compareText(a.from ?? '', b.from ?? ''));

/** Each schedule in the row is set, and stored ones of other dates stay. */
export function changeOf(row: EmployeeRow, stored: Employee | undefined): EmployeeChange {
  const { schedules, ...change } = row;
  for (const field of ['name', 'team'] as const)
    if (stored?.[field] && withPlainSpaces(stored[field]) === change[field]) change[field] = stored[field];
  if (!schedules) return change;
  // A term as it was exported is no change, even if another schedule has begun since.
  const shown = schedules.find(({ isShown }) => isShown);
  const asExported = TERMS.filter((term) => !change.workWeekSince && isDeepStrictEqual(change[term], shown?.[term]));
  const first = stored?.schedules ?? [{ from: null }];
  return {
    ...change,
    ...Object.fromEntries(asExported.map((term) => [term, undefined])),
    schedules: byDate([...indexBy([...first, ...schedules], ({ from }) => from).values()]),
  };
}
