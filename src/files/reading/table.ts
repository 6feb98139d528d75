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

async function chooseGrid(grids: Grid[], layout: Layout) {
  const candidates: { grid: Grid; header: Header; hasRows: boolean }[] = [];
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
  const fit = ({ header, hasRows }: (typeof candidates)[number]) =>
    hasRows ? header.score : Math.min(header.score, 0.9);
  const [best, ...others] = candidates.sort((a, b) => fit(b) - fit(a));
  if (refusal && !best?.header.score) throw refusal;
  if (!best) throw unreadableFile('The file is empty. Send a CSV or xlsx file as the body of the request.');

  const otherSheets = others.filter(({ grid }) => grid.sheet !== undefined);
  const rival = otherSheets.find((other) => fit(other) === fit(best) && fit(best) >= 1);
  if (rival) {
    const message = `The sheets ${best.grid.sheet ?? ''} and ${rival.grid.sheet ?? ''} both fit. Import one at a time, with ?sheet= and its name, or save each as a file.`;
    throw unreadableFile(message);
  }
  return { ...best, ignoredSheets: otherSheets.flatMap(({ grid }) => grid.sheet ?? []) };
}

export async function readTable(bytes: Buffer, layout: Layout, maxRows: number, options: FileOptions) {
  const { grid, header, ignoredSheets } = await chooseGrid(await gridsOf(bytes, options), layout);
  if (header.errors.length > 0) throw invalidFile(header.errors);
  const most = HEAD_ROWS + maxRows;
  const all = await grid.read(most + 1);
  const rows = all.filter((each) => each.row > header.row && !repeatsHeader(each, header));
  if (all.length > most || rows.length > maxRows) throw tooLarge(`has more than ${maxRows} rows`);
  return { grid, header, rows, ignoredSheets };
}
