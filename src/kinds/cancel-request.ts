// A request to cancel an Approved plan of any kind, or some dates of leave. The plan stands until it is approved.
import { z } from 'zod';
import { listLeaveTypes } from '../balances/leave-types.js';
import { isLeave, leaveTypeNamed } from '../balances/leave.rules.js';
import type { IsoDate } from '../base/dates.js';
import { externalId } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { datesToCancel, documentFields, type Kind } from '../plans/kind.js';
import { requireSelfService } from './leave/company.rules.js';

const cancelRequestInput = z.strictObject({ planId: externalId, dates: datesToCancel, ...documentFields });
type Input = z.output<typeof cancelRequestInput>;

const datesOf = ({ dates }: Input) => (dates ? distinct(dates).sort() : null);

export const cancelRequestKind: Kind<Input, { dates: IsoDate[] | null }> = {
  name: 'cancel-request',
  lane: 'none',
  input: cancelRequestInput,
  refusals: ['company-rule'],
  shown: z.object({
    planId: z.uuid(),
    startDate: z.iso.date().describe('Of the plan'),
    endDate: z.iso.date().describe('Of the plan'),
    dates: z.array(z.iso.date()).nullable().describe('Null for the whole plan'),
  }),
  previewed: ['planId', 'dates'],
  async readRules(batch, proposed) {
    const types = proposed.some(({ requester }) => requester === 'employee') ? await listLeaveTypes(batch) : [];
    return {
      detailsOf: (input) => ({ dates: datesOf(input) }),
      isRepeat: ({ details }, input) => details.dates?.join() === datesOf(input)?.join(),
      checkNew(_, { target, requester }) {
        if (requester === 'employee' && target && isLeave(target))
          requireSelfService(leaveTypeNamed(types, target.details.leaveType));
      },
    };
  },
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
