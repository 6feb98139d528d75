// HR's work through the year.
import { z } from 'zod';
import { readLeaveType } from '../../balances/balances.js';
import { measureOn } from '../../balances/measure.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { externalId, fromThenTo, isoDate, optional } from '../../base/fields.js';
import { requireTeam } from '../../bulk/selection.js';
import { payoutsExport } from '../../files/exports/payouts.js';
import { bookCompanyDay, bookingSchema, companyDayInput, passedOverSchema } from '../../year/company-day.js';
import {
  checkEnding,
  dayHoursToday,
  endingFields,
  listLapsing,
  statementOfYear,
  type Lapsing,
} from '../../year/lapsing.js';
import { commonestLeaveYearStart, firstPermitDay } from '../../year/leave-year.js';
import { leftoverSchema, showLeftover } from '../../year/notices/leftovers.js';
import { noticeSchema, showNotice } from '../../year/notices/notices.js';
import {
  carryOverInput,
  closedSchema,
  closeYear,
  movedSchema,
  runCarryOver,
  yearEndInput,
} from '../../year/year-end.js';
import { forfeitedOf, noticesInTime } from '../../year/year-end.rules.js';
import { exportQuery, exportRoutes } from '../export-routes.js';
import { listOf, pairFields } from '../pages.js';
import { reply, route, workRequestOf, type Route, type Services } from '../route.js';
import { byLeftover } from './notices.js';
import { statementFields } from './statements.js';

const noticeSummary = noticeSchema.pick({ id: true, step: true, issuedOn: true, acknowledgedAt: true, signedOn: true });

const lapsingSchema = leftoverSchema.extend({
  notices: z.array(noticeSummary),
  noticesInTime: z.boolean().nullable().describe('Whether both were. Null for an employee outside Korea'),
  forfeited: z
    .number()
    .describe('The days that the second notice set and that were not taken, which may be written off'),
  forfeitedHours: z.number(),
  dayHoursToday,
  lastWorkingDay: z.iso.date().nullable().describe('Of the employment that the leave belongs to'),
  leftOn: z.iso.date().nullable().describe("The last working day, if that is before the leave's last valid day"),
  statement: z
    .object({ from: z.iso.date(), to: z.iso.date(), ...statementFields })
    .describe("For the twelve months that end on the leave's last valid day"),
});

const showLapsing = (leftover: Lapsing, today: IsoDate) => ({
  ...showLeftover(leftover),
  notices: [leftover.notices.first, leftover.notices.second].flatMap((notice) =>
    notice ? noticeSummary.parse(showNotice(notice)) : [],
  ),
  noticesInTime: noticesInTime(leftover),
  forfeited: leftover.measure.days(forfeitedOf(leftover)),
  forfeitedHours: leftover.measure.hours(forfeitedOf(leftover)),
  dayHoursToday: measureOn(leftover.employee, today).dayHours,
  lastWorkingDay: leftover.lastWorkingDay,
  leftOn: leftover.leftOn,
  statement: statementOfYear(leftover),
});

export const yearRoutes = (services: Services): Route[] => [
  route({
    method: 'post',
    path: '/v1/company-days',
    summary: 'Book one date of approved leave for a team or for everyone. A repeat books nobody twice',
    needs: 'manage',
    refusals: ['unknown-leave-type', 'unknown-employee'],
    body: companyDayInput,
    answer: listOf(bookingSchema).extend({
      passedOver: z.array(passedOverSchema).describe('Those who are not employed on that date, unless they were named'),
    }),
    handle: async (call) => reply(await bookCompanyDay(services, workRequestOf(call, call.body.dryRun), call.body)),
  }),
  route({
    method: 'get',
    path: '/v1/leave-year',
    summary: 'When the leave year of most employees starts',
    needs: 'manage',
    answer: z.object({
      leaveYearStart: z.string().describe('As MM-DD'),
      firstPermitDay: z.iso.date().nullable().describe('The earliest `validFrom` of any permit'),
    }),
    async handle() {
      const { database, context } = services;
      return reply({
        leaveYearStart: await commonestLeaveYearStart(database.sql, context.clock.today()),
        firstPermitDay: await firstPermitDay(database.sql),
      });
    },
  }),
  route({
    method: 'get',
    path: '/v1/year-end',
    summary: 'What is left on the permits that end between two dates, and whether both notices were in time',
    needs: 'manage',
    refusals: ['unknown-leave-type'],
    query: z.strictObject({ ...endingFields, team: optional(externalId), ...pairFields }).superRefine(checkEnding),
    answer: listOf(lapsingSchema),
    async handle({ query, page }) {
      const lapsing = byLeftover(services.database, (sql, from) =>
        listLapsing(sql, services.context.clock, query, from),
      );
      const today = services.context.clock.today();
      return reply(await page({ ...lapsing, show: (leftover) => showLapsing(leftover, today) }));
    },
  }),
  route({
    method: 'post',
    path: '/v1/year-end',
    summary: 'Carry, write off or pay out what is left on those permits. A repeat moves nothing more',
    needs: 'manage',
    refusals: ['unknown-leave-type', 'unknown-employee', 'permit-in-use'],
    body: yearEndInput,
    answer: listOf(closedSchema),
    handle: async (call) => reply(await closeYear(services, workRequestOf(call, call.body.dryRun), call.body)),
  }),
  route({
    method: 'post',
    path: '/v1/carry-overs',
    summary: "Year-end's carry, answering only with those for whom days moved. A lower cap takes days back",
    refusals: ['permit-in-use', 'unknown-leave-type', 'unknown-employee'],
    needs: 'manage',
    body: carryOverInput,
    answer: listOf(movedSchema),
    handle: async (call) => reply(await runCarryOver(services, workRequestOf(call, call.body.dryRun), call.body)),
  }),
  ...exportRoutes(services, {
    table: payoutsExport(services.context.clock),
    needs: 'read-payroll',
    refusals: ['unknown-leave-type'],
    query: exportQuery
      .extend({
        from: isoDate.describe('The first day of posting'),
        to: isoDate,
        leaveType: optional(externalId),
        team: optional(externalId),
      })
      .check(fromThenTo),
    async filter({ query }) {
      const { sql } = services.database;
      await requireTeam(sql, query.team);
      return {
        ...query,
        leaveType: query.leaveType && (await readLeaveType(sql, query.leaveType)).name,
      };
    },
  }),
];
