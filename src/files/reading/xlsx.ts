// Read tag by tag, because the figures depend on what ready-made readers drop: an error cell is not a blank one, and
// 123 in the format 00000 is the id 00123.
import { posix } from 'node:path';
import { Problem } from '../../base/problem.js';
import { tooLarge, unreadableFile, type Grid } from './grid.js';
import { EPOCH_1900, EPOCH_1904, numberFormatOf, type NumberFormat } from './xlsx-formats.rules.js';
import { openParts, type Parts } from './xlsx-parts.js';
import { MAX_CELLS, readSheet, textCollector } from './xlsx-sheet.js';

const MAX_SHEETS = 200;
const MAX_FORMATS = 100_000;

async function readRelations(parts: Parts) {
  const relations = new Map<string | undefined, { type: string; path: string }>();
  await parts.read('xl/_rels/workbook.xml.rels', {
    open(tag, attributes) {
      const { Id, Type = '', Target = '' } = attributes();
      if (tag === 'Relationship')
        relations.set(Id, { type: posix.basename(Type), path: posix.resolve('/xl', Target).slice(1) });
    },
  });
  return relations;
}

async function readWorkbook(parts: Parts) {
  const workbook = { epoch: EPOCH_1900, sheets: [] as { name: string; relation: string | undefined }[] };
  await parts.read('xl/workbook.xml', {
    open(tag, attributes, decode) {
      const { date1904, name = '', state = 'visible', ...others } = attributes();
      if (tag === 'workbookPr' && (date1904 === '1' || date1904 === 'true')) workbook.epoch = EPOCH_1904;
      if (tag !== 'sheet' || state !== 'visible') return;
      const relation = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      if (workbook.sheets.push({ name: decode(name), relation }) > MAX_SHEETS)
        throw tooLarge(`has more than ${MAX_SHEETS} sheets`);
    },
  });
  return workbook;
}

/** By a cell's style number. */
async function readFormats(parts: Parts, path: string): Promise<NumberFormat[]> {
  const [custom, formats] = [new Map<string, NumberFormat>(), [] as NumberFormat[]];
  let list = '';
  await parts.read(path, {
    open(tag, attributes, decode) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(tag)) list = tag;
      const { numFmtId = '0', formatCode = '' } = attributes();
      if (list === 'numFmts' && tag === 'numFmt')
        custom.set(numFmtId, numberFormatOf(Number(numFmtId), decode(formatCode).slice(0, 255)));
      if (list === 'cellXfs' && tag === 'xf')
        formats.push(custom.get(numFmtId) ?? numberFormatOf(Number(numFmtId), undefined));
      if (formats.length + custom.size > MAX_FORMATS) throw tooLarge(`has more than ${MAX_FORMATS} cell formats`);
    },
  });
  return formats;
}

async function readStrings(parts: Parts, path: string): Promise<string[]> {
  const [strings, collector] = [[] as string[], textCollector()];
  await parts.read(path, {
    ...collector,
    close(tag) {
      collector.close(tag);
      if (tag === 'si' && strings.push(collector.take()) > MAX_CELLS)
        throw tooLarge(`has more than ${MAX_CELLS} cells`);
    },
  });
  return strings;
}

function damaged(error: unknown): never {
  if (error instanceof Problem) throw error;
  throw unreadableFile(
    'The file is a zip archive, but not a sound xlsx workbook. Open it, and save it again as xlsx or CSV.',
  );
}

async function openSheets(bytes: Buffer): Promise<Grid[]> {
  const parts = openParts(bytes);
  const relations = await readRelations(parts);
  const pathOf = (wanted: string) => [...relations.values()].find(({ type }) => type === wanted)?.path;
  const [stylesPath, stringsPath] = [pathOf('styles'), pathOf('sharedStrings')];
  const { epoch, sheets } = await readWorkbook(parts);
  const formats = stylesPath ? await readFormats(parts, stylesPath) : [];
  // Some programs name this part even where they wrote none.
  const strings = stringsPath && parts.has(stringsPath) ? await readStrings(parts, stringsPath) : [];
  return sheets.map(({ name, relation }) => ({
    sheet: name,
    read: (count) =>
      readSheet(parts, relations.get(relation)?.path ?? '', { epoch, formats, strings }, count).catch(damaged),
  }));
}

/** One for each sheet that is not hidden. */
export const xlsxGrids = (bytes: Buffer) => openSheets(bytes).catch(damaged);
