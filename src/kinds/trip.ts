// A business trip. It takes its whole calendar days.
import { z } from 'zod';
import { lengthOf, MINUTES_A_DAY } from '../base/dates.js';
import { freeText, isoDate } from '../base/fields.js';
import { onDate } from '../plans/booking.rules.js';
import { checkPeriod, requestFields, type Kind } from '../plans/kind.js';

const tripInput = z
  .strictObject({ ...requestFields, startDate: isoDate, endDate: isoDate, destination: freeText })
  .superRefine(checkPeriod);

export const tripKind: Kind<z.output<typeof tripInput>, { destination: string }> = {
  name: 'trip-plan',
  lane: 1,
  input: tripInput,
  refusals: [],
  shown: z.object({ startDate: z.iso.date(), endDate: z.iso.date(), destination: z.string(), tripDays: z.int() }),
  previewed: ['tripDays'],
  periodOf: ({ startDate, endDate }) => ({ startDate, endDate }),
  readRules: () => ({
    detailsOf: ({ destination }) => ({ destination }),
    isRepeat: ({ details }, { destination }) => details.destination === destination,
  }),
  show: (plan) => ({
    startDate: plan.startDate,
    endDate: plan.endDate,
    destination: plan.details.destination,
    tripDays: lengthOf(plan),
  }),
  booked: (plan) => [onDate(plan.startDate, [0, lengthOf(plan) * MINUTES_A_DAY])],
  amount: lengthOf,
};
