// A workbook written page by page, so that its size does not decide the memory used.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { dayNumber } from '../../base/dates.js';
import { asLiteral, CLEAR } from '../cells/cell.rules.js';
import { columnLetters, MAX_SHEET_ROWS } from '../reading/grid.js';
import { EPOCH_1900, FIRST_DATE_SERIAL } from '../reading/xlsx-formats.rules.js';
import { REMOVED, type CellType, type Writer } from './table.js';
import { SHEET_END, sheetPath, sheetStart, STYLE, workbookParts } from './xlsx-frame.js';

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
