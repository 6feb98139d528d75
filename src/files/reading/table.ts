// From a file's bytes to its header and the rows under it.
import { Problem } from '../../base/problem.js';
import { invalidFile, tooLarge, unreadableFile, type Grid } from './grid.js';
import { findHeader, repeatsHeader, type Header, type Layout } from './header.rules.js';

/** The header is among this many rows that are not empty. */
const HEAD_ROWS = 30;
const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';

export interface FileOptions {
  encoding?: string | null;
  sheet?: string | null;
}

/** The parsers are loaded on first use, so that they cost nothing at start. */
async function gridsOf(bytes: Buffer, { encoding, sheet }: FileOptions): Promise<Grid[]> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === OLD_OFFICE)
    throw unreadableFile(
      'The file is an old .xls workbook, or has a password. Save it as xlsx or CSV, without a password.',
    );
  if (signature !== ZIP) return (await import('./csv.js')).csvGrids(bytes, encoding);
  const grids = await (await import('./xlsx.js')).xlsxGrids(bytes);
  if (!sheet) return grids;
  const wanted = grids.filter((grid) => grid.sheet?.trim().normalize('NFC') === sheet);
  if (wanted.length > 0) return wanted;
  throw unreadableFile(
    `The workbook has no sheet ${sheet}. Its sheets are ${grids.map((grid) => grid.sheet).join(', ')}.`,
  );
}

interface Candidate {
  grid: Grid;
  header: Header;
  hasRows: boolean;
}

/** Below 1 if it cannot be imported, or has nothing to import. */
const fit = ({ header, hasRows }: Candidate) => (hasRows ? header.score : Math.min(header.score, 0.9));

async function chooseGrid(grids: Grid[], layout: Layout) {
  const candidates: Candidate[] = [];
  let refusal: Problem | undefined;
  for (const grid of grids) {
    try {
      const head = await grid.read(HEAD_ROWS);
      const header = findHeader(head, layout);
      if (header) candidates.push({ grid, header, hasRows: head.some(({ row }) => row > header.row) });
    } catch (error) {
      // Text can look broken merely for being split at the wrong delimiter.
      if (!(error instanceof Problem) || grid.sheet !== undefined) throw error;
      refusal ??= error;
    }
  }
  const [best, ...others] = candidates.sort((a, b) => fit(b) - fit(a));
  if (refusal && !best?.header.score) throw refusal;
  if (!best) throw unreadableFile('The file is empty. Send a CSV or xlsx file as the body of the request.');

  const otherSheets = others.filter(({ grid }) => grid.sheet !== undefined);
  // Only a sheet with all of the others' fields and more is clearly the one meant. A list of leave can pass for permits.
  const isLesser = (other: Candidate) =>
    fit(other) < fit(best) && other.header.fields.every((field) => !field || best.header.fields.includes(field));
  const rivals = otherSheets.filter((other) => fit(other) >= 1 && !isLesser(other));
  if (rivals.length > 0) {
    const names = [best, ...rivals].map(({ grid }) => grid.sheet).join(', ');
    throw unreadableFile(`Several sheets fit: ${names}. Name one with ?sheet=, or save it as a file of its own.`);
  }
  return { ...best, ignoredSheets: otherSheets.flatMap(({ grid }) => grid.sheet ?? []) };
}

export async function readTable(bytes: Buffer, layout: Layout, maxRows: number, options: FileOptions) {
  const { grid, header, ignoredSheets } = await chooseGrid(await gridsOf(bytes, options), layout);
  if (header.errors.length > 0) throw invalidFile(header.errors, grid.sheet);
  const most = HEAD_ROWS + maxRows;
  const all = await grid.read(most + 1);
  const rows = all.filter((each) => each.row > header.row && !repeatsHeader(each, header));
  if (all.length > most || rows.length > maxRows) throw tooLarge(`has more than ${maxRows} rows`);
  return { grid, header, rows, ignoredSheets };
}
