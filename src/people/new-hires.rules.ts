// What a region gives its new hires, where their own request is silent.
import { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import { anyCase, firstOfMonth, isoDate, optional } from '../base/fields.js';
import { compareText, distinct } from '../base/lists.js';
import { scheduleOn } from '../calendar/schedule.rules.js';
import type { Employee } from './employees.js';
import { ACCRUAL_BASES } from './employments.rules.js';
import { MAX_MEMBERSHIPS, policyName } from './memberships.rules.js';

export interface NewHireDefaults extends Pick<Employee, 'accrual' | 'leaveYearStart'> {
  region: string;
  /** The first hire date that they are for. */
  from: IsoDate;
  /** The names of grant policies, in order. */
  policies: string[];
}

const orNull = <T extends z.ZodType>(schema: T) => optional(schema).transform((given) => given ?? null);

export const newHiresInput = z.strictObject({
  from: isoDate.describe('They are for those hired on this date or later'),
  accrual: orNull(anyCase(ACCRUAL_BASES)).describe('It starts on the hire date'),
  leaveYearStart: orNull(firstOfMonth),
  policies: optional(z.array(policyName).max(MAX_MEMBERSHIPS))
    .transform((names) => distinct(names ?? []).sort(compareText))
    .describe('The names of the grant policies that they join on their hire date'),
});

type Defaulted = 'accrual' | 'accrualFrom' | 'leaveYearStart' | 'policies';

/** `added` is what their request makes of a new employee. A field that it names keeps that value, even null. */
export function withNewHireDefaults(
  added: Employee,
  request: Partial<Record<Defaulted, unknown>>,
  byRegion: ReadonlyMap<string, NewHireDefaults>,
): Employee {
  const { hiredOn } = added;
  if (!hiredOn) return added;
  const defaults = byRegion.get(scheduleOn(added, hiredOn).region);
  if (!defaults || hiredOn < defaults.from) return added;

  const accrues = defaults.accrual && request.accrual !== null && request.accrualFrom !== null;
  return {
    ...added,
    ...(accrues && { accrual: added.accrual ?? defaults.accrual, accrualFrom: added.accrualFrom ?? hiredOn }),
    ...(request.leaveYearStart !== null && { leaveYearStart: added.leaveYearStart ?? defaults.leaveYearStart }),
    ...(request.policies === undefined && {
      policies: defaults.policies.map((name) => ({ name, from: hiredOn, to: null })),
    }),
  };
}
