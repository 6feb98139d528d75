// HR's work through the year.
import { z } from 'zod';
import { externalId, fault, isoDate, optional } from '../../base/fields.js';
import { listAbsences } from '../../kinds/leave/year/absences.js';
import { resultSchema } from '../../kinds/leave/year/bulk.js';
import { bookCompanyDay, companyDayInput } from '../../kinds/leave/year/company-day.js';
import { listOf, pageFields, readPage } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

/** No id or name holds a control character. */
const absenceKey = z.string().regex(/^\P{Cc}+\n\P{Cc}+$/u);

const absenceQuery = z
  .strictObject({
    from: isoDate,
    to: isoDate,
    employeeId: optional(externalId),
    team: optional(externalId),
    ...pageFields(absenceKey),
  })
  .refine(({ from, to }) => from <= to, {
    path: ['to'],
    ...fault('must not be before from', { code: 'not-before', other: 'from' }),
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
    answer: listOf(resultSchema.extend({ planId: z.uuid().nullable() })),
    handle: ({ caller, body, once }) =>
      once(async () => reply({ items: await bookCompanyDay(services, body, caller.name), next: null }), {
        dryRun: body.dryRun ?? false,
      }),
  }),
];
