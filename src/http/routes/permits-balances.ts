import { z } from 'zod';
import { readBalances } from '../../balances/balances.js';
import { LEDGER_KINDS, readLedger } from '../../balances/ledger.js';
import { noteSchema } from '../../balances/notes.rules.js';
import { possiblyOverdrawn, readOverdrafts } from '../../balances/overdrafts.js';
import { causeFields, showCause } from '../../base/causes.js';
import { isoDate, optional } from '../../base/fields.js';
import { privateText } from '../../plans/plan-view.js';
import { seesPrivate } from '../auth/caller.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';
import { companyPageFields, readCompanyPage } from './permits-pages.js';
import { discretionFor, provenance, validity } from './permits-shown.js';

const amounts = { granted: z.number(), reserved: z.number(), used: z.number(), available: z.number() };
const figures = { ...amounts, hours: z.object(amounts) };
const charge = z.object({ planId: z.uuid(), days: z.number(), hours: z.number() });
const balanceSchema = z.object({
  leaveType: z.string(),
  ...figures,
  advanced: z.number().describe('Days taken by that date, and charged to permits that start later'),
  overdrawn: z.number().describe('Days beyond what is allowed, from that date until these permits end'),
  dayHours: z.number().describe('The average working day on that date, which turns hours into days'),
  permits: z.array(z.object({ ...validity, ...provenance, ...figures, charges: z.array(charge) })),
});

const ledgerEntry = z.object({
  at: z.iso.datetime(),
  kind: z.enum(LEDGER_KINDS),
  leaveType: z.string(),
  needsBalance: z.boolean(),
  days: z.number(),
  change: z.number().describe("Its effect on the days available, in days of today's length"),
  hours: z.number().describe('`change` in hours'),
  available: z.number().nullable().describe('The days then available on all permits of a type that needs a balance'),
  permit: z.string().nullable(),
  planId: z.uuid().nullable(),
  startDate: z.iso.date().nullable().describe("The plan's first day, or the permit's"),
  endDate: z.iso.date().nullable(),
  dates: z.array(z.iso.date()).nullable().describe('The days that were given back or counted again, if only some'),
  ...causeFields,
  reason: privateText,
  note: noteSchema.nullish().describe('`reason` as a code with its values, where Leavebook wrote it'),
});

/** Without its words, and without telling an accrual that attendance has set off from any other. */
const discreetLine = ({ reason, note, ...line }: z.input<typeof ledgerEntry>) =>
  line.because.code === 'attendance' ? { ...line, ...showCause({ code: 'daily-accrual' }) } : line;

const overdraftSchema = z.object({
  employeeId: z.string(),
  leaveType: z.string(),
  days: z.number(),
  hours: z.number(),
  since: z.iso.date(),
  repaidOn: z.iso.date().nullable().describe('The first day of the later permit that pays for it, if one does'),
});

export const balanceRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/balances`,
    summary: 'Sum the permits valid on a date, by default today',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({ on: optional(isoDate), ...offsetFields }),
    answer: listOf(balanceSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, { employeeId }) => {
        const balances = await readBalances(sql, [employeeId], call.query.on ?? context.clock.today());
        const { mayKnow, maskBasis } = await discretionFor(sql, call.caller);
        const shown = (balances.get(employeeId) ?? [])
          .filter(mayKnow(employeeId))
          .map((balance) => ({ ...balance, permits: balance.permits.map(maskBasis(employeeId)) }));
        return pageOf(shown, call.query);
      }),
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/ledger`,
    summary: 'List every grant, adjustment, reservation, use and return, oldest first',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject(offsetFields),
    answer: listOf(ledgerEntry),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, employee) => {
        const { mayKnow } = await discretionFor(sql, call.caller);
        const entries = (await readLedger(sql, employee, context.clock.today())).filter(mayKnow(employee.employeeId));
        const isTrusted = seesPrivate(call.caller, employee.employeeId);
        return pageOf(isTrusted ? entries : entries.map(discreetLine), call.query);
      }),
  }),
  route({
    method: 'get',
    path: '/v1/overdrafts',
    summary: 'List the balances that have more booked, paid out or carried than is allowed',
    needs: 'read-all',
    query: z.strictObject(companyPageFields),
    answer: listOf(overdraftSchema),
    async handle({ caller, query }) {
      const { mayKnow } = await discretionFor(database.sql, caller);
      const page = await readCompanyPage(database, query, {
        candidates: possiblyOverdrawn,
        read: async (sql, employeeIds) =>
          (await readOverdrafts(sql, employeeIds)).filter((item) => mayKnow(item.employeeId)(item)),
        nameOf: ({ leaveType }) => leaveType,
      });
      return reply(page);
    },
  }),
];
