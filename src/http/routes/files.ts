import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { anyCase, externalId, flag, fromThenTo, isoDate, optional, yearParameter } from '../../base/fields.js';
import type { ExportQuery } from '../../files/exports/table.js';
import { EXPORT_TABLES, exportFile, FORMATS, type ExportName } from '../../files/exports/tables.js';
import { importHolidays, type HolidayRow } from '../../files/imports/holidays.js';
import { applyImport, IMPORTERS, readImport, type ImportTable } from '../../files/imports/import-file.js';
import type { ImportFile } from '../../files/imports/importer.js';
import { importQueue } from '../../files/imports/queue.js';
import { MAX_FILE_BYTES } from '../../files/reading/grid.js';
import { withProgress } from '../../jobs/progress.js';
import { PLAN_STATUSES } from '../../plans/plan.js';
import { RawBody, reply, route, type Route, type Services } from '../route.js';

const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T & string)[];

const importQuery = z.strictObject({
  dryRun: flag.describe('Check everything, and keep nothing'),
  encoding: optional(z.string()).describe('For text that is not Unicode, such as cp949'),
  sheet: optional(externalId).describe('The worksheet to read, if several fit'),
  dateOrder: optional(anyCase(['dmy', 'mdy'])).describe('How to read dates such as 03/04/2027'),
});

const holidayQuery = importQuery.extend({
  completeYear: yearParameter.describe('The year whose public holidays the file lists in full'),
});

const years = z.array(z.object({ region: z.string(), year: z.int() })).optional();
const importAnswer = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  balances: z
    .array(z.object({ employeeId: z.string(), leaveType: z.string(), before: z.number(), after: z.number() }))
    .describe('Each balance that changes, in days available on all permits'),
  ignoredColumns: z.array(z.string()),
  warnings: z.array(z.string()),
  warningFacts: z.array(z.looseObject({ code: z.string() })).describe('Each warning as a code with its values'),
});
export type ImportAnswer = z.output<typeof importAnswer>;
const holidayAnswer = importAnswer.extend({
  recounted: z.int().optional(),
  coveredYears: years.describe('The years that this file opens for booking'),
  uncoveredYears: years.describe('The years in this file that still lack their public holidays'),
});

const importRoute = (services: Services, table: ImportTable, queue: ReturnType<typeof importQueue>) =>
  route({
    method: 'post',
    path: `/v1/imports/${table}`,
    summary: `Import ${table} from a CSV or xlsx file. All rows land, or none`,
    refusals: ['invalid-file'],
    needs: 'manage',
    queue: queue.enqueue,
    query: (table === 'holidays' ? holidayQuery : importQuery) as typeof holidayQuery,
    body: new RawBody({ maxBytes: MAX_FILE_BYTES, contentTypes: ['*/*'] }),
    answer: table === 'holidays' ? holidayAnswer : importAnswer,
    handle: ({ caller, claim, query, body, commit }) =>
      queue.inTurn(async () => {
        const { database, context } = services;
        const { dryRun, completeYear } = query;
        const file = await readImport(table, body, query);
        if (table === 'holidays') {
          const request = { by: caller.name, claim, dryRun };
          return reply(await importHolidays(services, request, file as ImportFile<HolidayRow>, completeYear));
        }
        const cause = { ...byCaller(caller), imported: true as const };
        return withProgress(database, 'import', (progress) =>
          commit(async (tx) => reply(await applyImport({ tx, context, cause }, file, progress)), {
            bulk: true,
            dryRun,
          }),
        );
      }),
  });

const anyExport = z.strictObject({
  headers: optional(anyCase(['en', 'ko'])).describe(
    'The language of the header row. By default, the names of the fields',
  ),
});

const EXPORT_QUERIES: Record<ExportName, z.ZodObject & z.ZodType<ExportQuery>> = {
  employees: anyExport,
  permits: anyExport,
  holidays: anyExport,
  balances: anyExport.extend({ on: optional(isoDate) }),
  'leave-plans': anyExport.extend({
    from: optional(isoDate),
    to: optional(isoDate),
    status: optional(anyCase(PLAN_STATUSES)),
  }),
  absences: anyExport.extend({ from: isoDate, to: isoDate }).check(fromThenTo),
};

const exportRoute = ({ database, context }: Services, table: ExportName, format: keyof typeof FORMATS) =>
  route({
    method: 'get',
    path: `/v1/exports/${table}.${format}`,
    summary: `Export ${table} as ${format}`,
    needs: table === 'absences' ? 'read-payroll' : 'manage',
    query: EXPORT_QUERIES[table],
    produces: FORMATS[format].contentType,
    handle: async ({ query }) => ({
      status: 200,
      file: await exportFile(database, table, format, { ...query, on: query.on ?? context.clock.today() }),
      headers: { 'Content-Disposition': `attachment; filename="${table}-${context.clock.today()}.${format}"` },
    }),
  });

export function fileRoutes(services: Services): Route[] {
  const queue = importQueue();
  return [
    ...keysOf(IMPORTERS).map((table) => importRoute(services, table, queue)),
    ...keysOf(EXPORT_TABLES).flatMap((table) => keysOf(FORMATS).map((format) => exportRoute(services, table, format))),
  ];
}
