// A file is read whole before its transaction begins, so that no lock is held meanwhile.
import { describeWarning } from '../../base/sentences/files.js';
import type { Hints } from '../cells/cell.rules.js';
import { columnLetters } from '../reading/grid.js';
import { readTable, type FileOptions, type FileTable } from '../reading/table.js';
import { invalidFile, rowError } from '../refusals.rules.js';
import { employeeImporter } from './employees.js';
import { holidayImporter } from './holidays.js';
import { BalanceWatch, type Importer, type ImportFile, type Run } from './importer.js';
import { leavePlanImporter } from './leave-plans.js';
import { betterFit } from './lookalikes.rules.js';
import { permitImporter } from './permits.js';
import { readLines } from './read-lines.js';
import { Report } from './report.js';

export const IMPORTERS = {
  employees: employeeImporter,
  permits: permitImporter,
  'leave-plans': leavePlanImporter,
  holidays: holidayImporter,
} satisfies Record<string, Importer>;
export type ImportTable = keyof typeof IMPORTERS;

/** Whose file could pass for a table's own. One sheet may well hold both employees and their permits. */
const LOOKALIKES: Partial<Record<ImportTable, ImportTable>> = {
  employees: 'leave-plans',
  permits: 'leave-plans',
  'leave-plans': 'permits',
};

/** A column without a label is named by its letter, if it holds anything. */
function ignoredColumnsOf({ header: { labels, fields }, rows }: FileTable): string[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), labels.length);
  return Array.from({ length: width }, (_, index) => index)
    .filter((index) => !fields[index] && (labels[index] || rows.some(({ cells }) => cells[index]?.trim())))
    .map((index) => labels[index] || columnLetters(index));
}

/** Only what this gives stays in memory, and not the file's cells. */
export async function readImport(
  name: ImportTable,
  bytes: Buffer,
  options: FileOptions & Pick<Hints, 'dateOrder'>,
): Promise<ImportFile> {
  const importer: Importer = IMPORTERS[name];
  const table = await readTable(bytes, importer, importer.maxRows, options);
  const { grid, header, rows, ignoredSheets, hiddenColumns } = table;
  const wrongTable = LOOKALIKES[name] && betterFit(header, IMPORTERS, name, LOOKALIKES[name]);
  if (wrongTable) throw invalidFile([rowError(header.row, null, wrongTable)], grid.sheet);

  const report = new Report(header);
  const hints = { dateOrder: options.dateOrder, decimalComma: grid.delimiter === ';' };
  const { lines, flawed } = await readLines(table, importer, hints, report);
  const fault = importer.faultOf?.(header, lines);
  if (fault) throw invalidFile([rowError(header.row, null, fault)], grid.sheet);

  if (ignoredSheets.length > 0)
    report.warnings.push({ code: 'other-sheets', sheet: grid.sheet ?? '', others: ignoredSheets });
  const hiddenRows = new Set(rows.filter(({ isHidden }) => isHidden).map(({ row }) => row));
  report.warnOf(
    lines.filter(({ row }) => hiddenRows.has(row)),
    'hidden-rows',
  );
  const columns = header.labels.filter((_, index) => header.fields[index] && hiddenColumns?.has(index));
  if (columns.length > 0) report.warnings.push({ code: 'hidden-columns', columns });
  return { importer, lines, flawed, ...reporting(header, grid.sheet, ignoredColumnsOf(table), report) };
}

/** Apart from `readImport`, where these closures would keep the cells. */
const reporting = (
  header: FileTable['header'],
  sheet: FileTable['grid']['sheet'],
  ignoredColumns: string[],
  found: Report,
): Pick<ImportFile, 'newReport' | 'summaryOf' | 'requireNoErrors'> => ({
  newReport: (progress) => new Report(header, [...found.errors], [...found.warnings], progress),
  summaryOf: ({ counts, warnings }) => ({
    ...counts,
    ignoredColumns,
    warnings: warnings.map((warning) => describeWarning(warning)),
    warningFacts: warnings,
  }),
  requireNoErrors({ errors }) {
    errors.sort((a, b) => a.row - b.row);
    if (errors.length > 0) throw invalidFile(errors, sheet);
  },
});

/** It throws if any row is bad, so its transaction keeps nothing. */
export async function applyImport(
  run: Omit<Run, 'report' | 'balances'>,
  file: ImportFile,
  progress: (done: number, total: number) => void,
) {
  const { importer, lines, flawed } = file;
  const report = file.newReport((done) => progress(done, lines.length));
  const balances = new BalanceWatch(run.tx, run.context);
  // The sound rows go through the rules even if others are bad, so that one answer names every bad row.
  await importer.apply?.({ ...run, report, balances }, lines, flawed);
  file.requireNoErrors(report);
  return { ...file.summaryOf(report), balances: await balances.changes() };
}
