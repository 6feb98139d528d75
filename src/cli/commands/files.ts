import { readFile, stat, writeFile } from 'node:fs/promises';
import { Argument, Option, type Command } from 'commander';
import type { ImportAnswer } from '../../http/routes/files.js';
import { Failure, v1 } from '../client.js';
import { followProgress, whileWaiting } from '../progress.js';
import { examples, remote, type Session } from '../remote.js';
import { listing, printable } from '../text.js';

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const TABLES = ['employees', 'permits', 'leave-plans', 'holidays', 'shifts'];
const REPORTS = ['balances', 'register', 'absences', 'payouts', 'edits'];
/** Well over the server's limit, which gives its own refusal. This only keeps a wrong file out of memory. */
const MAX_FILE_BYTES = 64 * 1024 * 1024;

const isWorkbook = (file: string) => /\.xlsx$/i.test(file);

async function readImport(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_FILE_BYTES) throw new Error('it is over the limit of 20 MB');
    return await readFile(file);
  } catch (error) {
    throw new Failure(`Cannot read ${file}: ${(error as Error).message}`);
  }
}

const errorListing = (errors: { row?: number | null; column?: string | null; message: string }[]) =>
  listing(errors, { ROW: ({ row }) => row, COLUMN: ({ column }) => column, PROBLEM: ({ message }) => message });

const balanceListing = ({ balances }: ImportAnswer) =>
  listing(balances, {
    EMPLOYEE: ({ employeeId }) => employeeId,
    TYPE: ({ leaveType }) => leaveType,
    BEFORE: ({ before }) => before,
    AFTER: ({ after }) => after,
  });

const valueText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

/** A line for each field that is replaced. A new record's are as the file has them. */
function changeListing({ changes }: ImportAnswer): string[] {
  const fields = changes
    .filter(({ action }) => action !== 'added')
    .flatMap(({ row, key, fields }) =>
      Object.entries(fields).map(([field, values]) => ({ row, key, field, ...values })),
    );
  if (fields.length === 0) return [];
  return [
    listing(fields, {
      ROW: ({ row }) => row,
      RECORD: ({ key }) => key,
      FIELD: ({ field }) => field,
      FROM: ({ from }) => valueText(from),
      TO: ({ to }) => valueText(to),
    }),
  ];
}

/** Its options have the names of the route's query. */
async function importFile({ api, options, json, show }: Session<{ dryRun?: boolean }>, table: string, name: string) {
  const file = { contentType: isWorkbook(name) ? XLSX : 'text/csv', bytes: await readImport(name) };
  const request = { query: options, file, patient: true };
  const report = await followProgress(api, 'import', options.dryRun ? 'Checking' : 'Importing', () =>
    api.call<ImportAnswer>('POST', v1('imports', table), request),
  ).catch((error: unknown) => {
    const rows = error instanceof Failure && error.problem?.code === 'invalid-file' && error.problem.errors;
    if (rows && rows.length > 0 && !json) console.log(errorListing(rows));
    throw error;
  });
  const { created, updated, unchanged, ignoredColumns, warnings, errors = [] } = report;
  const leftOut = new Set(errors.map(({ row }) => row)).size;
  const outcome = options.dryRun ? 'Dry run, nothing stored' : leftOut > 0 ? 'Imported in part' : 'Imported';
  const lines = [
    `${outcome}: ${created} created, ${updated} updated, ${unchanged} unchanged${leftOut > 0 ? `, ${leftOut} left out` : ''}.`,
    ...(ignoredColumns.length > 0 ? [`Columns not read: ${ignoredColumns.join(', ')}`] : []),
    ...(options.dryRun && report.unlistedChanges > 0 ? [`Records not listed: ${report.unlistedChanges}`] : []),
    ...warnings,
  ];
  const listings = [
    // A scheduled import would write personal details into its log.
    ...(options.dryRun ? changeListing(report) : []),
    ...(report.balances.length > 0 ? [balanceListing(report)] : []),
    ...(leftOut > 0 ? [errorListing(errors)] : []),
  ];
  show(report, [...listings, ...lines.map(printable)].join('\n'));
  // So that a scheduled job notices.
  if (leftOut > 0) throw new Failure(`${leftOut} of the rows cannot be imported`);
}

async function exportFile(
  { api, options, show }: Session<{ format?: string; force?: boolean }>,
  table: string,
  name?: string,
) {
  const { force, format = name && isWorkbook(name) ? 'xlsx' : 'csv', ...query } = options;
  const file = name ?? `${table}.${format}`;
  // Read whole first, so that a download that breaks off leaves no file that looks complete.
  const bytes = await whileWaiting('Exporting', () =>
    api.download(v1('exports', `${table}.${format}`), { query, patient: true }),
  );
  if (file === '-') return void process.stdout.write(bytes);
  await writeFile(file, bytes, { flag: force ? 'w' : 'wx', mode: 0o600 }).catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(
      code === 'EEXIST' ? `${file} exists. Name another file, or add --force` : `Cannot write ${file}: ${message}`,
    );
  });
  show({ file, bytes: bytes.length }, `Wrote ${printable(file)} (${bytes.length} bytes).`);
}

export function addFileCommands(program: Command): void {
  remote(
    program
      .command('import')
      .description('import a CSV or xlsx file: all its rows, or none')
      .addArgument(new Argument('<table>', 'what its rows are').choices(TABLES))
      .argument('<file>', 'a .csv or .xlsx file, or for holidays an .ics file')
      .option('--dry-run', 'list its bad rows, or the balances that would change, and store nothing')
      .option('--encoding <name>', 'of a CSV file that is not Unicode, such as euc-kr')
      .option('--sheet <name>', 'which sheet of a workbook')
      .option('--date-order <dmy|mdy>', 'for dates such as 03/04/2027')
      .option('--partial', 'for employees: keep the good rows, list the others, and exit 1 if there are any')
      .option('--year <year>', 'for permits: the year of rows that have neither a year nor dates')
      .option('--region <region>', 'for holidays: the region of those that name none')
      .option('--complete-year <year>', 'for holidays: the year whose public holidays the file lists in full')
      .option('--month <YYYY-MM>', 'for shifts: the month of a roster whose columns are days')
      .option('--codes <codes>', 'for shifts: what its words stand for, such as "D=08:00-20:00;O=off"')
      .addHelpText(
        'after',
        examples('import employees staff.xlsx --dry-run', 'import permits leave.csv --year 2027 --encoding euc-kr'),
      ),
    importFile,
  );
  remote(
    program
      .command('export')
      .description('write a CSV or xlsx file')
      .addArgument(new Argument('<table>', 'what to export').choices([...TABLES, ...REPORTS]))
      .argument('[file]', 'where to, or - for standard output (default: <table>.csv)')
      .addOption(new Option('--format <format>', "by default, what the file's name says").choices(['csv', 'xlsx']))
      .option('--force', 'replace the file if it exists')
      .option('--on <date>', 'for balances: the permits valid on this date (default: today)')
      .option('--from <date>', 'for leave-plans, shifts, register, absences and payouts: the first date')
      .option('--to <date>', 'for leave-plans, shifts, register, absences and payouts: the last date')
      .option('--status <status>', 'for leave-plans: only those with this status')
      .option('--leave-type <type>', 'for register (default: Annual) and payouts: only this type')
      .option('--team <team>', 'for register and payouts: only this team')
      .option('--employee-id <id>', 'for edits: only those of this employee')
      .option('--record <record>', 'for edits: only those of this kind of record, such as permit')
      .addOption(new Option('--headers <language>', 'of the header row').choices(['en', 'ko']))
      .addHelpText(
        'after',
        examples(
          'export balances balances.xlsx --on 2027-12-31',
          'export register --from 2027-01-01 --to 2027-12-31',
          'export employees -',
        ),
      ),
    exportFile,
  );
}
