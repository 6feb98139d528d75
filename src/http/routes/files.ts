import { z } from 'zod';
import { balanceChangeSchema } from '../../balances/balance-changes.rules.js';
import { byCaller } from '../../base/causes.js';
import { yearOf } from '../../base/dates.js';
import { advice, anyCase, externalId, flag, isoDate, optional, yearParameter } from '../../base/fields.js';
import { regionField } from '../../calendar/regions.js';
import { codesField } from '../../files/cells/roster.rules.js';
import {
  employeesExport,
  holidaysExport,
  leavePlansExport,
  permitsExport,
  shiftsExport,
} from '../../files/exports/records.js';
import { importHolidays, type HolidayRow } from '../../files/imports/holidays.js';
import { applyImport, readImport, type ImportTable } from '../../files/imports/import-file.js';
import { MAX_CHANGES_LISTED, type ImportFile } from '../../files/imports/importer.js';
import { importQueue } from '../../files/imports/queue.js';
import { MAX_FILE_BYTES } from '../../files/reading/grid.js';
import { withProgress } from '../../jobs/progress.js';
import { PLAN_STATUSES } from '../../plans/plan.js';
import { exportQuery, exportRoutes } from '../export-routes.js';
import { RawBody, reply, route, workRequestOf, type Route, type Services } from '../route.js';
import { recordEditSchema } from './edits.js';

const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T & string)[];

const importQuery = z.strictObject({
  dryRun: flag.describe('Check everything, and keep nothing'),
  encoding: optional(z.string()).describe('For text that is not Unicode, such as cp949'),
  sheet: optional(externalId).describe('The worksheet to read, if several fit'),
  dateOrder: optional(anyCase(['dmy', 'mdy'])).describe('How to read dates such as 03/04/2027'),
});

const employeeQuery = importQuery.extend({
  partial: flag.describe('Keep the good rows, and list the others in `errors`'),
});
const permitQuery = importQuery.extend({
  year: yearParameter.describe('The year of each row that has neither a year nor dates'),
});
const holidayQuery = importQuery.extend({
  completeYear: yearParameter.describe('The year whose public holidays the file lists in full'),
  region: optional(regionField).describe('The region of each holiday that names none'),
});
const shiftQuery = importQuery.extend({
  month: optional(
    z.string().regex(/^(19|2\d)\d\d-(0[1-9]|1[0-2])$/, advice({ code: 'malformed', why: 'month' })),
  ).describe('The month of a roster whose columns are days, such as 1 to 31'),
  codes: optional(codesField).describe(
    "What the roster's own words stand for: D=08:00-20:00;N=20:00-08:00;O=off. One without a meaning leaves its date as it is",
  ),
});
type AnyQuery = z.ZodObject<
  typeof shiftQuery.shape & typeof employeeQuery.shape & typeof permitQuery.shape & typeof holidayQuery.shape
>;

/** An event of a calendar that repeats for ever is imported for this many years ahead. */
const YEARS_AHEAD = 2;

const years = z.array(z.object({ region: z.string(), year: z.int() })).optional();
const importAnswer = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  changes: z
    .array(recordEditSchema.extend({ row: z.int(), name: z.string().nullable().describe('Of the employee') }))
    .describe(
      `The employees, rosters or holidays that change, as in the edit log: up to ${MAX_CHANGES_LISTED}, and as many new ones`,
    ),
  unlistedChanges: z.int().describe('How many more there are'),
  balances: z
    .array(
      balanceChangeSchema.extend({
        name: z.string().nullish().describe('Of the employee, unless the file is of holidays'),
      }),
    )
    .describe('Each that changes'),
  ignoredColumns: z.array(z.string()),
  warnings: z.array(z.string()),
  warningFacts: z.array(z.looseObject({ code: z.string() })).describe('Each warning as a code with its values'),
});
const employeeAnswer = importAnswer.extend({
  errors: z
    .array(z.looseObject({ row: z.int(), column: z.string().nullable(), code: z.string(), message: z.string() }))
    .optional()
    .describe('With `partial`: why each of the other rows was left out'),
  headings: z.record(z.string(), z.string()).optional().describe('With `errors`: what the file calls each field'),
});
export type ImportAnswer = z.output<typeof employeeAnswer>;
const holidayAnswer = importAnswer.extend({
  recounted: z.int().optional(),
  coveredYears: years.describe('The years that this file opens for booking'),
  uncoveredYears: years.describe('The years in this file that still lack their public holidays'),
});

const ALL_OR_NONE = 'a CSV or xlsx file. All rows land, or none';

/** A row of employees or shifts can do what their PUT can, so it needs the same right. */
const IMPORTS = {
  employees: {
    from: `${ALL_OR_NONE}, unless it is partial`,
    needs: 'keep-records',
    query: employeeQuery,
    answer: employeeAnswer,
  },
  permits: { from: ALL_OR_NONE, needs: 'manage', query: permitQuery, answer: importAnswer },
  'leave-plans': { from: ALL_OR_NONE, needs: 'manage', query: importQuery, answer: importAnswer },
  holidays: {
    from: `an iCalendar file, or ${ALL_OR_NONE}`,
    needs: 'manage',
    query: holidayQuery,
    answer: holidayAnswer,
  },
  shifts: { from: ALL_OR_NONE, needs: 'keep-records', query: shiftQuery, answer: importAnswer },
} as const satisfies Record<ImportTable, object>;

const importRoute = (services: Services, table: ImportTable, queue: ReturnType<typeof importQueue>) =>
  route({
    method: 'post',
    path: `/v1/imports/${table}`,
    summary: `Import ${table} from ${IMPORTS[table].from}`,
    refusals: ['invalid-file'],
    needs: IMPORTS[table].needs,
    queue: queue.enqueue,
    query: IMPORTS[table].query as AnyQuery,
    body: new RawBody({ maxBytes: MAX_FILE_BYTES, contentTypes: ['*/*'] }),
    answer: IMPORTS[table].answer,
    handle: (call) =>
      queue.inTurn(async () => {
        const { caller, query, body, commit } = call;
        const { database, context } = services;
        const { dryRun, partial, completeYear } = query;
        if (table === 'holidays') {
          const lastYear = Math.max(yearOf(context.clock.today()) + YEARS_AHEAD, completeYear ?? 0);
          const file = await readImport(table, body, {
            ...query,
            calendar: { timeZone: context.clock.timeZone, lastYear },
          });
          const request = workRequestOf(call, dryRun);
          return reply(await importHolidays(services, request, file as ImportFile<HolidayRow>, completeYear));
        }
        const file = await readImport(table, body, query);
        const cause = { ...byCaller(caller), imported: true as const };
        return withProgress(database, 'import', (progress) =>
          commit(async (tx) => reply(await applyImport({ tx, context, cause, partial }, file, progress)), {
            bulk: true,
            dryRun,
          }),
        );
      }),
  });

const datesQuery = exportQuery.extend({ from: optional(isoDate), to: optional(isoDate) });
const plansQuery = datesQuery.extend({ status: optional(anyCase(PLAN_STATUSES)) });

export function fileRoutes(services: Services): Route[] {
  const queue = importQueue();
  return [
    ...keysOf(IMPORTS).map((table) => importRoute(services, table, queue)),
    ...[employeesExport, permitsExport, holidaysExport].flatMap((table) =>
      exportRoutes(services, { table, needs: 'manage', query: exportQuery, filter: () => ({}) }),
    ),
    ...exportRoutes(services, {
      table: shiftsExport,
      needs: 'manage',
      query: datesQuery,
      filter: ({ query }) => query,
    }),
    ...exportRoutes(services, {
      table: leavePlansExport,
      needs: 'manage',
      query: plansQuery,
      filter: ({ query }) => query,
    }),
  ];
}
