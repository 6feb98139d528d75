// The fixed XML around an exported workbook's rows.
import type { CellType } from './table.js';

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Places in `cellXfs` below. A text cell keeps its leading zeros, and stays text when it is edited. */
export const STYLE = { number: 0, text: 1, date: 2, header: 3 };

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

export const sheetPath = (number: number) => `xl/worksheets/sheet${number}.xml`;

export function sheetStart(types: CellType[]): string {
  const columns = types.map(
    (type, index) => `<col min="${index + 1}" max="${index + 1}" width="16" customWidth="1" style="${STYLE[type]}"/>`,
  );
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `${PROLOG}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

export const SHEET_END = '</sheetData></worksheet>';

function relationships(targets: [type: string, path: string][]): string {
  const each = targets.map(
    ([type, path], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `${PROLOG}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** Every part but the sheets, by path. */
export function workbookParts(sheetNames: string[]): Record<string, string> {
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
