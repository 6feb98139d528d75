// A request to cancel an Approved plan of any kind, or some dates of leave. The plan stands until it is approved.
import { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import { externalId } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { datesToCancel, documentFields, type Kind } from '../plans/kind.js';

const cancelRequestInput = z.strictObject({ planId: externalId, dates: datesToCancel, ...documentFields });
type Input = z.output<typeof cancelRequestInput>;

const datesOf = ({ dates }: Input) => (dates ? distinct(dates).sort() : null);

export const cancelRequestKind: Kind<Input, { dates: IsoDate[] | null }> = {
  name: 'cancel-request',
  lane: 'none',
  input: cancelRequestInput,
  refusals: [],
  shown: z.object({
    planId: z.uuid(),
    startDate: z.iso.date().describe('Of the plan'),
    endDate: z.iso.date().describe('Of the plan'),
    dates: z.array(z.iso.date()).nullable().describe('Null for the whole plan'),
  }),
  previewed: ['planId', 'dates'],
  readRules: () => ({
    detailsOf: (input) => ({ dates: datesOf(input) }),
    isRepeat: ({ details }, input) => details.dates?.join() === datesOf(input)?.join(),
  }),
  show: ({ targetId, startDate, endDate, details }) => ({ planId: targetId, startDate, endDate, dates: details.dates }),
  booked: () => [],
  amount: () => 0,
  targeting: {
    field: 'planId',
    effectOf: ({ details }) => ({ do: 'cancel', dates: details.dates }),
    cause: 'cancel-request-approved',
  },
  isFinal: true,
};
