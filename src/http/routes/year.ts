// HR's work through the year.
import { z } from 'zod';
import { externalId, fault, isoDate, optional } from '../../base/fields.js';
import { listAbsences } from '../../year/absences.js';
import { bookCompanyDay, bookingSchema, companyDayInput } from '../../year/company-day.js';
import { checkEnding, endingFields, listLapsing } from '../../year/lapsing.js';
import { leftoverSchema, showLeftover, type Leftover } from '../../year/notices/leftovers.js';
import { noticeSchema, showNotice } from '../../year/notices/notice.js';
import { closeYear, settledSchema, yearEndInput } from '../../year/year-end.js';
import { forfeitedOf, noticesInTime } from '../../year/year-end.rules.js';
import { listOf, readPage } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { noticeRoutes } from './year-notices.js';
import { pairPageFields, readLeftoverPage } from './year-pages.js';

const absenceQuery = z
  .strictObject({
    from: isoDate,
    to: isoDate,
    employeeId: optional(externalId),
    team: optional(externalId),
    ...pairPageFields,
  })
  .refine(({ from, to }) => from <= to, {
    path: ['to'],
    ...fault('must not be before from', { code: 'not-before', other: 'from' }),
  });

const noticeSummary = noticeSchema.pick({ id: true, step: true, issuedOn: true, acknowledgedAt: true });

const lapsingSchema = leftoverSchema.extend({
  notices: z.array(noticeSummary),
  noticesInTime: z.boolean().nullable().describe('Whether both were. Null for an employee outside Korea'),
  forfeited: z
    .number()
    .describe('The days that the second notice set and that were not taken, which may be written off'),
});

const showLapsing = (leftover: Leftover) => ({
  ...showLeftover(leftover),
  notices: [leftover.notices.first, leftover.notices.second].flatMap((notice) =>
    notice ? noticeSummary.parse(showNotice(notice)) : [],
  ),
  noticesInTime: noticesInTime(leftover),
  forfeited: leftover.measure.days(forfeitedOf(leftover)),
});

export const yearRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/absences',
    summary: 'For payroll: the Approved leave within some dates, by employee and type',
    needs: 'read-payroll',
    query: absenceQuery,
    answer: listOf(z.object({ employeeId: z.string(), leaveType: z.string(), days: z.number(), hours: z.number() })),
    async handle({ caller: { scope }, query: { cursor, limit, ...filter } }) {
      const [employeeId = '', leaveType = ''] = cursor?.split('\n') ?? [];
      const read = (count: number) =>
        listAbsences(services.database.sql, { ...filter, scope, after: { employeeId, leaveType } }, count);
      return reply(
        await readPage(
          limit,
          read,
          (row) => `${row.employeeId}\n${row.leaveType}`,
          (row) => row,
        ),
      );
    },
  }),
  route({
    method: 'post',
    path: '/v1/company-days',
    summary: 'Book one date of approved leave for a team or for everyone. A repeat books nobody twice',
    needs: 'manage',
    refusals: ['unknown-leave-type', 'unknown-employee'],
    body: companyDayInput,
    answer: listOf(bookingSchema),
    handle: async ({ caller, claim, body }) =>
      reply(await bookCompanyDay(services, { by: caller.name, claim, dryRun: body.dryRun }, body)),
  }),
  ...noticeRoutes(services),
  route({
    method: 'get',
    path: '/v1/year-end',
    summary: 'What is left on the permits that end between two dates, and whether both notices were in time',
    needs: 'manage',
    refusals: ['unknown-leave-type'],
    query: z.strictObject({ ...endingFields, ...pairPageFields }).superRefine(checkEnding),
    answer: listOf(lapsingSchema),
    handle: ({ query }) =>
      readLeftoverPage(
        services.database,
        query,
        (sql, from) => listLapsing(sql, query, services.context.clock.today(), from),
        showLapsing,
      ),
  }),
  route({
    method: 'post',
    path: '/v1/year-end',
    summary: 'Carry, write off or pay out what is left on those permits. A repeat moves nothing more',
    needs: 'manage',
    refusals: ['unknown-leave-type', 'unknown-employee', 'permit-in-use'],
    body: yearEndInput,
    answer: listOf(settledSchema),
    handle: async ({ caller, claim, body }) =>
      reply(await closeYear(services, { by: caller.name, claim, dryRun: body.dryRun }, body)),
  }),
];
