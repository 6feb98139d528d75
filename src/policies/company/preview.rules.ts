// What a policy would grant to someone with the usual week, who has no other permit and takes no leave.
import { z } from 'zod';
import { measureOn } from '../../balances/measure.rules.js';
import { addMonths, ALL_TIME, earliestOf, latestOf, type IsoDate } from '../../base/dates.js';
import { isoDate, optional, refuserIn } from '../../base/fields.js';
import { defaultTerms } from '../../calendar/schedule.rules.js';
import { MONTHS_AHEAD } from '../policy.js';
import { withinCaps } from './caps.rules.js';
import { grantsOf } from './grants.rules.js';
import { MAX_STEP_MONTHS, newPolicy, policyInput } from './policy.rules.js';

/** A preview goes this far past the last step, and at most this far past the last that a policy can have. */
const MONTHS_PAST_STEPS = 24;

const furthestFor = (hiredOn: IsoDate) => addMonths(hiredOn, MAX_STEP_MONTHS + MONTHS_PAST_STEPS);

export const previewInput = z
  .strictObject({
    policy: policyInput,
    hiredOn: isoDate,
    lastWorkingDay: optional(isoDate),
    through: optional(isoDate).describe('The last due date. By default, a year ahead or two years past the last step'),
  })
  .superRefine(({ hiredOn, lastWorkingDay, through }, context) => {
    const refuse = refuserIn(context);
    const date = furthestFor(hiredOn);
    if (lastWorkingDay && lastWorkingDay < hiredOn) refuse('lastWorkingDay', { code: 'not-before', other: 'hiredOn' });
    if (through && through > date) refuse('through', { code: 'too-late', date });
  });

export function previewOf(input: z.output<typeof previewInput>, region: string, today: IsoDate) {
  const { policy, hiredOn, lastWorkingDay = null, through } = input;
  const pastSteps = addMonths(hiredOn, (policy.steps.at(-1)?.afterMonths ?? 0) + MONTHS_PAST_STEPS);
  const wanted = through ?? latestOf(pastSteps, addMonths(today, MONTHS_AHEAD));
  const endDate = earliestOf(wanted, furthestFor(hiredOn), ALL_TIME.endDate);
  const earner = { hiredOn, lastWorkingDay, schedules: [{ from: null, ...defaultTerms(region) }] };
  const grants = grantsOf(newPolicy('preview', policy), earner, { startDate: hiredOn, endDate });
  const { days, hours } = measureOn(earner, hiredOn);
  return withinCaps(grants, { others: [], adjustments: [], demands: [] }).map(
    ({ validFrom, validTo, worth, basis }) => ({
      validFrom,
      validTo,
      days: days(worth),
      hours: hours(worth),
      basis,
    }),
  );
}
