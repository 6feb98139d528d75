// A workbook written page by page, so that its size does not decide the memory used.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { dayNumber } from '../../base/dates.js';
import { asLiteral, CLEAR } from '../cells/cell.rules.js';
import { columnLetters, MAX_SHEET_ROWS } from '../reading/grid.js';
import { EPOCH_1900, FIRST_DATE_SERIAL } from '../reading/xlsx-formats.rules.js';
import { REMOVED, type CellType, type Writer } from './table.js';

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Places in `cellXfs` below. A text cell keeps its leading zeros, and stays text when it is edited. */
const STYLE = { number: 0, text: 1, date: 2, header: 3 };

const font = (more: string) => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
const cellFormat = (numberFormat: number, fontId = 0) =>
  `<xf numFmtId="${numberFormat}" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

const STYLES = `${PROLOG}<styleSheet xmlns="${MAIN}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/></numFmts>
<fonts count="2">${font('')}${font('<b/>')}</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">${cellFormat(0)}${cellFormat(49)}${cellFormat(164)}${cellFormat(49, 1)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

const sheetPath = (number: number) => `xl/worksheets/sheet${number}.xml`;

function sheetStart(types: CellType[]): string {
  const columns = types.map(
    (type, index) => `<col min="${index + 1}" max="${index + 1}" width="16" customWidth="1" style="${STYLE[type]}"/>`,
  );
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `${PROLOG}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

const SHEET_END = '</sheetData></worksheet>';

function relationships(targets: [type: string, path: string][]): string {
  const each = targets.map(
    ([type, path], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `${PROLOG}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** Every part but the sheets, by path. */
function workbookParts(sheetNames: string[]): Record<string, string> {
  const parts = sheetNames.map((_, index): [string, string] => ['worksheet', sheetPath(index + 1)]);
  parts.push(['styles', 'xl/styles.xml']);
  const types = [...parts, ['sheet.main', 'xl/workbook.xml'] as const].map(
    ([type, path]) => `<Override PartName="/${path}" ContentType="${CONTENT}.${type}+xml"/>`,
  );
  const sheets = sheetNames.map(
    (name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return {
    '[Content_Types].xml': `${PROLOG}<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relationships(parts.map(([type, path]) => [type, path.slice('xl/'.length)])),
    'xl/workbook.xml': `${PROLOG}<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
}

/** What XML cannot hold is spelt _xHHHH_, and so is the underscore of text that already looks like that. */
const escaped = (text: string) =>
  text
    .replace(
      /_(?=x[\dA-Fa-f]{4}_)|[^\t\n\x20-\uFFFD]/g,
      (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);

const textCell = (address: string, text: string, style: number) =>
  `<c r="${address}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;

function cellOf(address: string, type: CellType, value: unknown): string {
  if (value === REMOVED) return textCell(address, CLEAR, STYLE.text);
  if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
  if (typeof value !== 'string' || value === '') return '';
  const serial = type === 'date' ? dayNumber(value) - EPOCH_1900 : 0;
  if (serial >= FIRST_DATE_SERIAL) return `<c r="${address}" s="${STYLE.date}"><v>${serial}</v></c>`;
  return textCell(address, asLiteral(value), STYLE.text);
}

export const writeXlsx: Writer = async function* (name, columns, pages) {
  const fields = columns.map((column, index) => ({ ...column, letters: columnLetters(index) }));
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  function openPart(path: string) {
    const part = new ZipDeflate(path, { level: 3 });
    zip.add(part);
    return (xml: string, isLast = false) => part.push(strToU8(xml), isLast);
  }

  const sheetNames: string[] = [];
  function openSheet() {
    const number = sheetNames.push(sheetNames.length === 0 ? name : `${name} ${sheetNames.length + 1}`);
    const write = openPart(sheetPath(number));
    const header = fields.map(({ heading, letters }) => textCell(`${letters}1`, heading, STYLE.header));
    write(`${sheetStart(columns.map(({ type }) => type))}<row r="1">${header.join('')}</row>`);
    return { write, rows: 1 };
  }

  let sheet = openSheet();
  for await (const page of pages) {
    if (sheet.rows + page.length > MAX_SHEET_ROWS) {
      sheet.write(SHEET_END, true);
      sheet = openSheet();
    }
    const rows = page.map((values) => {
      const row = ++sheet.rows;
      return `<row r="${row}">${fields.map(({ field, type, letters }) => cellOf(`${letters}${row}`, type, values[field])).join('')}</row>`;
    });
    sheet.write(rows.join(''));
    yield* ready.splice(0);
  }
  sheet.write(SHEET_END, true);
  for (const [path, xml] of Object.entries(workbookParts(sheetNames))) openPart(path)(xml, true);
  zip.end();
  yield* ready;
};
