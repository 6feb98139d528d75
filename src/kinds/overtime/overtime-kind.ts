import { z } from 'zod';
import { onDate } from '../../approvals/booking.rules.js';
import { requestFields, type Kind } from '../../approvals/kind.js';
import { weekAround } from '../../base/dates.js';
import { isoDate, timeOfDay } from '../../base/fields.js';
import { checkWeeklyLimit, minutesWorked, spanOf, toHours, type OvertimeTimes } from './overtime.rules.js';

const overtimeInput = z
  .strictObject({
    ...requestFields,
    date: isoDate,
    startTime: timeOfDay.refine((time) => time !== '24:00', 'must be before 24:00; give 00:00 on the next date'),
    endTime: timeOfDay,
  })
  .refine(({ startTime, endTime }) => startTime !== endTime, {
    path: ['endTime'],
    error: 'must differ from startTime',
  });

export const overtimeKind: Kind<z.output<typeof overtimeInput>, OvertimeTimes> = {
  name: 'overtime-plan',
  lane: 2,
  input: overtimeInput,
  refusals: ['weekly-limit'],
  shown: z.object({ date: z.iso.date(), startTime: z.string(), endTime: z.string(), hours: z.number() }),
  previewed: ['hours'],
  periodOf: ({ date }) => ({ startDate: date, endDate: date }),
  open: () => ({
    reach: ({ startDate }) => weekAround(startDate),
    detailsOf: ({ startTime, endTime }) => ({ startTime, endTime }),
    isRepeat: ({ details }, input) => spanOf(details).join() === spanOf(input).join(),
    admit(plan, othersIn, { region }) {
      const others = othersIn(weekAround(plan.startDate)).filter(({ kind }) => kind === plan.kind);
      checkWeeklyLimit(plan, others as (typeof plan)[], region);
    },
  }),
  show: (plan) => ({
    date: plan.startDate,
    startTime: plan.details.startTime,
    endTime: plan.details.endTime,
    hours: toHours(minutesWorked(plan)),
  }),
  booked: ({ startDate, details }) => [onDate(startDate, spanOf(details))],
  amount: minutesWorked,
};
