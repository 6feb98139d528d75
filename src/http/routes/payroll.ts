// What payroll reads. A run is the whole company's, and the roles that may read payroll see everyone's leave types.
import { z } from 'zod';
import { bySchema, showBy } from '../../base/callers.js';
import { toInstant } from '../../base/dates.js';
import { externalId, flag, fromThenTo, isoDate, optional } from '../../base/fields.js';
import { toDays } from '../../base/units.js';
import { absencesExport, payrollLinesExport } from '../../files/exports/payroll.js';
import { possiblyAbsent, readAbsences } from '../../year/payroll/absences.js';
import type { Line, Total } from '../../year/payroll/lines.rules.js';
import { getRun, listLines, listRuns, totalsOf, type LineKey, type Run } from '../../year/payroll/run-queries.js';
import { makeRun, PREVIEWED_LINES, previewRun, runInput } from '../../year/payroll/runs.js';
import { exportQuery, exportRoutes } from '../export-routes.js';
import { byEmployee, listOf, pageFields, pairFields } from '../pages.js';
import { idParams, reply, route, workRequestOf, type Route, type Services } from '../route.js';

const absenceQuery = z
  .strictObject({
    from: isoDate,
    to: isoDate,
    employeeId: optional(externalId),
    team: optional(externalId),
    ...pairFields,
  })
  .check(fromThenTo);

const amounts = {
  days: z.number(),
  hours: z.number().describe('Of a type that counts calendar days, the working hours missed'),
};

const absenceRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/absences',
    summary: 'For payroll: the Approved leave within some dates, by employee and type',
    needs: 'read-payroll',
    query: absenceQuery,
    answer: listOf(z.object({ employeeId: z.string(), leaveType: z.string(), ...amounts })),
    async handle({ caller: { scope }, query, page }) {
      const absences = byEmployee(services.database, {
        candidates: (sql, firstId) => possiblyAbsent(sql, { ...query, scope }, firstId),
        read: (sql, employeeIds) => readAbsences(sql, employeeIds, query),
        nameOf: ({ leaveType }) => leaveType,
      });
      return reply(await page(absences));
    },
  }),
  ...exportRoutes(services, {
    table: absencesExport,
    needs: 'read-payroll',
    query: exportQuery.extend({ from: isoDate, to: isoDate }).check(fromThenTo),
    filter: ({ query }) => query,
  }),
];

const runSchema = z.object({
  id: z.uuid(),
  from: z.iso.date().describe('That of the first run'),
  through: z.iso.date(),
  createdAt: z.iso.datetime(),
  by: bySchema,
});

const totalsSchema = z
  .array(z.object({ leaveType: z.string(), lines: z.int(), negativeLines: z.int(), ...amounts }))
  .describe('Of its lines, by type');

const lineSchema = z.object({ employeeId: z.string(), leaveType: z.string(), date: z.iso.date(), ...amounts });

const previewSchema = runSchema.pick({ from: true, through: true }).extend({
  id: z.null(),
  totals: totalsSchema,
  lines: z.array(lineSchema).describe(`The first ${PREVIEWED_LINES}, with the negative ones ahead`),
});

const showRun = ({ id, from, through, createdAt, by }: Run) => ({
  id,
  from,
  through,
  createdAt: toInstant(createdAt),
  by: showBy(by),
});

const showTotal = ({ units, hours, ...counts }: Total) => ({ ...counts, days: toDays(units), hours });

const showLine = ({ employeeId, leaveType, date, units, hours }: Line) => ({
  employeeId,
  leaveType,
  date,
  days: toDays(units),
  hours,
});

/** A line's cursor has three parts, joined by line breaks as those of a pair are. */
const cursorOf = ({ employeeId, date, leaveType }: LineKey) => [employeeId, date, leaveType].join('\n');
const cursorParts = z.tuple([externalId, isoDate, externalId]);
const lineCursor = z.string().refine((cursor) => cursorParts.safeParse(cursor.split('\n')).success);

function lineKeyIn(cursor: string): LineKey {
  const [employeeId, date, leaveType] = cursorParts.parse(cursor.split('\n'));
  return { employeeId, date, leaveType };
}

const RUN_PATH = '/v1/payroll-runs/{id}';

function runRoutes(services: Services): Route[] {
  const { database } = services;
  async function withTotals(id: string) {
    const run = await getRun(database.sql, id);
    // A first run may have years of lines.
    const totals = await database.snapshot((sql) => totalsOf(sql, run), { bulk: true });
    return { ...showRun(run), totals: totals.map(showTotal) };
  }

  return [
    route({
      method: 'post',
      path: '/v1/payroll-runs',
      summary: 'Give payroll the Approved days that no run has given, and take back those since cancelled or recounted',
      needs: 'read-payroll',
      refusals: ['wrong-status'],
      body: runInput,
      statuses: [201, 200],
      answer: z.union([runSchema.extend({ totals: totalsSchema }), previewSchema]),
      async handle(call) {
        const { body } = call;
        if (body.dryRun) {
          const { totals, lines, ...dates } = await previewRun(services, body);
          return reply({ id: null, ...dates, totals: totals.map(showTotal), lines: lines.map(showLine) });
        }
        const { id } = await makeRun(services, workRequestOf(call), body);
        return reply(await withTotals(id), 201);
      },
    }),
    route({
      method: 'get',
      path: '/v1/payroll-runs',
      summary: 'List the payroll runs that are finished, newest first',
      needs: 'read-payroll',
      query: z.strictObject(pageFields(z.int32().min(1))),
      answer: listOf(runSchema),
      async handle({ page }) {
        const read = (before: number | undefined, count: number) => listRuns(database.sql, before, count);
        return reply(await page({ read, keyOf: ({ number }) => number, show: showRun }));
      },
    }),
    route({
      method: 'get',
      path: RUN_PATH,
      summary: 'Read a payroll run, with its totals',
      needs: 'read-payroll',
      params: idParams,
      answer: runSchema.extend({ totals: totalsSchema }),
      handle: async ({ params }) => reply(await withTotals(params.id)),
    }),
    route({
      method: 'get',
      path: `${RUN_PATH}/lines`,
      summary: "List a payroll run's lines, by employee and date",
      needs: 'read-payroll',
      params: idParams,
      query: z.strictObject({
        employeeId: optional(externalId),
        negative: flag.describe('Only the lines that take days or hours back, or only the others'),
        ...pageFields(lineCursor),
      }),
      answer: listOf(lineSchema),
      async handle({ params, query, page }) {
        const run = await getRun(database.sql, params.id);
        const read = (cursor: string | undefined, count: number) =>
          listLines(database.sql, run, { ...query, after: cursor ? lineKeyIn(cursor) : undefined }, count);
        return reply(await page({ read, keyOf: cursorOf, show: showLine, smallRows: true }));
      },
    }),
    ...exportRoutes(services, {
      table: payrollLinesExport,
      path: `${RUN_PATH}/lines`,
      needs: 'read-payroll',
      params: idParams,
      query: exportQuery,
      filter: async ({ params }) => ({ run: await getRun(database.sql, params.id) }),
    }),
  ];
}

export const payrollRoutes = (services: Services): Route[] => [...absenceRoutes(services), ...runRoutes(services)];
