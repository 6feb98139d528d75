import { z } from 'zod';
import { readBalances, readUpcoming } from '../../balances/balances.js';
import { readLedger } from '../../balances/ledger.js';
import { LEDGER_KINDS } from '../../balances/ledger.rules.js';
import { possiblyOverdrawn, readOverdrafts } from '../../balances/overdrafts.js';
import { causeFields } from '../../base/causes.js';
import { flag, isoDate, optional } from '../../base/fields.js';
import { describeCause, type Cause } from '../../base/sentences/history.js';
import { byEmployee, listOf, offsetFields, pairFields } from '../pages.js';
import { forOthers, hidingType, privateField, privateText } from '../privacy.js';
import { reply, route, type Route, type Services } from '../route.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';
import { provenance, validity } from './permits.js';

const noteSchema = z.discriminatedUnion('code', [
  z.object({ code: z.literal('valid'), from: z.iso.date(), to: z.iso.date() }),
  z.object({ code: z.literal('type-changed'), leaveType: z.string() }),
  z.object({ code: z.enum(['carried-to', 'carried-from', 'carry-taken-back']), permit: z.string() }),
  z.object({ code: z.literal('used-before'), through: z.iso.date().nullable() }),
  z.object({ code: z.enum(['from-file', 'repriced', 'derived-early', 'rehire-taken-back', 'not-due', 'new-rules']) }),
]);

const amounts = { granted: z.number(), reserved: z.number(), used: z.number(), available: z.number() };
const figures = { ...amounts, hours: z.object(amounts) };
const charge = z.object({ planId: z.uuid(), days: z.number(), hours: z.number() });
const balanceSchema = z.object({
  leaveType: hidingType,
  ...figures,
  advanced: z.number().describe('Days taken by that date, and charged to permits that start later'),
  overdrawn: z.number().describe('Days beyond what is allowed, from that date until these permits end'),
  dayHours: z.number().describe('The average working day on that date, which turns hours into days'),
  permits: z.array(z.object({ ...validity, ...provenance, ...figures, charges: z.array(charge) })),
});
export type Balance = z.output<typeof balanceSchema>;

/** Others cannot tell an accrual that attendance has set off from any other. */
const withoutAttendance = (cause: Cause): Cause => (cause.code === 'attendance' ? { code: 'daily-accrual' } : cause);

const ledgerEntry = z.object({
  at: z.iso.datetime(),
  kind: z
    .enum(LEDGER_KINDS)
    .describe('A `conversion` restates what is available when the working day gets another length'),
  leaveType: hidingType,
  needsBalance: z.boolean(),
  days: z.number(),
  change: z.number().describe('Its effect on the days available, in days of the working day as it then was'),
  hours: z.number().describe('`change` in hours'),
  available: z.number().nullable().describe('The days then available on all permits of a type that needs a balance'),
  permit: z.string().nullable(),
  planId: z.uuid().nullable(),
  startDate: z.iso.date().nullable().describe("The plan's first day, or the permit's"),
  endDate: z.iso.date().nullable(),
  dates: z.array(z.iso.date()).nullable().describe('The days that were given back or counted again, if only some'),
  cause: forOthers(causeFields.cause, (_, { object }) => describeCause(withoutAttendance(object.because as Cause))),
  because: forOthers(causeFields.because, withoutAttendance),
  reason: privateText,
  note: privateField(noteSchema.nullable()).describe('`reason` as a code with its values, where Leavebook wrote it'),
});

const overdraftSchema = z.object({
  employeeId: z.string(),
  leaveType: hidingType,
  days: z.number(),
  hours: z.number(),
  since: z.iso.date(),
  repaidOn: z.iso.date().nullable().describe('The first day of the later permit that will pay for it, if one does'),
});

export const balanceRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/balances`,
    summary: 'Sum the permits valid on a date, by default today',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({
      on: optional(isoDate),
      upcoming: flag.describe('Sums the permits that start after that date instead. Each reads as on its first day'),
      ...offsetFields,
    }),
    answer: listOf(balanceSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, { employeeId }) => {
        const on = call.query.on ?? context.clock.today();
        if (call.query.upcoming) return call.page(await readUpcoming(sql, employeeId, on));
        const balances = await readBalances(sql, [employeeId], on);
        return call.page(balances.get(employeeId) ?? []);
      }),
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/ledger`,
    summary: 'List every grant, adjustment, reservation, use and return, oldest first. A line never changes',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject(offsetFields),
    answer: listOf(ledgerEntry),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, employee) => call.page(await readLedger(sql, context.clock, employee))),
  }),
  route({
    method: 'get',
    path: '/v1/overdrafts',
    summary: 'List the balances that have more booked, paid out or carried than is allowed',
    needs: 'read-all',
    query: z.strictObject({
      open: flag.describe(
        "Only what is left to settle: not what a later permit has paid, or a leaver's unused days cover",
      ),
      ...pairFields,
    }),
    answer: listOf(overdraftSchema),
    async handle({ query, page }) {
      const openOn = query.open ? context.clock.today() : undefined;
      const overdrafts = byEmployee(database, {
        candidates: possiblyOverdrawn,
        read: (sql, employeeIds) => readOverdrafts(sql, employeeIds, openOn),
        nameOf: ({ leaveType }) => leaveType,
      });
      return reply(await page(overdrafts));
    },
  }),
];
