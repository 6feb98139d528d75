// From a file's bytes to its header and the rows under it.
import { invalidFile, rowError, tooLarge, unreadableFile } from '../refusals.rules.js';
import { kindOf } from './file-kind.rules.js';
import { MAX_COLUMNS, type CalendarOptions, type Grid, type GridRow } from './grid.js';
import { findHeader, repeatsHeader, type Header, type Layout } from './header.rules.js';

/** The header is among this many rows that are not empty. */
const HEAD_ROWS = 30;

export interface FileOptions {
  encoding?: string | null;
  sheet?: string | null;
  /** Without it, a calendar is refused. */
  calendar?: CalendarOptions;
}

const sheetsOf = (grids: Grid[]) => grids.flatMap(({ sheet }) => sheet ?? []);

/** The parsers are loaded on first use, so that they cost nothing at start. */
async function gridsOf(bytes: Buffer, { encoding, sheet, calendar }: FileOptions): Promise<Grid[]> {
  const kind = kindOf(bytes);
  switch (kind) {
    case 'text':
      return (await import('./csv.js')).csvGrids(bytes, encoding);
    case 'zip':
      return sheetsNamed(await (await import('./xlsx.js')).xlsxGrids(bytes), sheet);
    case 'calendar':
      if (!calendar) throw unreadableFile({ code: 'calendar-file' });
      return [await (await import('./ics.js')).calendarGrid(bytes, encoding, calendar)];
    case 'old-office':
      throw unreadableFile({ code: 'old-workbook' });
    case 'protected':
      throw unreadableFile({ code: 'protected-file' });
    default:
      throw unreadableFile({ code: 'other-format', format: kind });
  }
}

function sheetsNamed(grids: Grid[], sheet: FileOptions['sheet']): Grid[] {
  if (!sheet) return grids;
  const wanted = grids.filter((grid) => grid.sheet?.trim().normalize('NFC') === sheet);
  if (wanted.length > 0) return wanted;
  throw unreadableFile({ code: 'no-such-sheet', sheet, sheets: sheetsOf(grids) });
}

interface Candidate {
  grid: Grid;
  header: Header;
  head: GridRow[];
}

/** Below 1 if it cannot be imported, or has nothing to import. */
const fit = ({ header, head }: Candidate) =>
  head.some(({ row }) => row > header.row) ? header.score : Math.min(header.score, 0.9);

async function chooseGrid(grids: Grid[], layout: Layout) {
  const candidates: Candidate[] = [];
  for (const grid of grids) {
    const { rows: head } = await grid.read(HEAD_ROWS);
    const header = findHeader(head, layout);
    if (header) candidates.push({ grid, header, head });
  }
  const [best, ...others] = candidates.sort((a, b) => fit(b) - fit(a));
  if (!best) throw unreadableFile({ code: 'empty-file' });
  // An open quotation mark may have swallowed the header.
  const broken = best.head.find(({ fault }) => fault);
  if (broken?.fault && best.header.score === 0) throw invalidFile([rowError(broken.row, null, broken.fault)]);

  const otherSheets = others.filter(({ grid }) => grid.sheet !== undefined);
  // Only a sheet with all of the others' fields and more is clearly the one meant. A list of leave can pass for permits.
  const isLesser = (other: Candidate) =>
    fit(other) < fit(best) && other.header.fields.every((field) => !field || best.header.fields.includes(field));
  const rivals = otherSheets.filter((other) => fit(other) >= 1 && !isLesser(other));
  if (rivals.length > 0)
    throw unreadableFile({ code: 'several-sheets', sheets: sheetsOf([best, ...rivals].map(({ grid }) => grid)) });
  return { ...best, ignoredSheets: sheetsOf(otherSheets.map(({ grid }) => grid)) };
}

export async function readTable(bytes: Buffer, layout: Layout, maxRows: number, options: FileOptions) {
  const { grid, header, ignoredSheets } = await chooseGrid(await gridsOf(bytes, options), layout);
  if (header.errors.length > 0) throw invalidFile(header.errors, grid.sheet);
  const most = HEAD_ROWS + maxRows;
  const { rows: all, hiddenColumns } = await grid.read(most + 1);
  const rows = all.filter(
    (each) => each.row > header.row && !repeatsHeader(each, header) && !layout.isSubheading?.(each, header),
  );
  if (all.length > most || rows.length > maxRows) throw tooLarge('rows', maxRows);
  if (all.some(({ isTooWide }) => isTooWide)) throw tooLarge('columns', MAX_COLUMNS);
  return { grid, header, rows, ignoredSheets, hiddenColumns };
}

export type FileTable = Awaited<ReturnType<typeof readTable>>;
