import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import type { Api } from '../support/api.js';

export const upload = (api: Api, route: string, file: string | Uint8Array, headers = {}) =>
  api.call('POST', `/v1/imports/${route}`, Buffer.from(file), { headers: { 'Content-Type': 'text/csv', ...headers } });

export const imported = (api: Api, route: string, file: string | Uint8Array) =>
  api.expect(200, 'POST', `/v1/imports/${route}`, Buffer.from(file));

/** Each error as [row, column, message]. */
export async function refused(api: Api, route: string, file: string | Uint8Array) {
  const { code, errors } = await api.expect(422, 'POST', `/v1/imports/${route}`, Buffer.from(file));
  expect(code).toBe('invalid-file');
  return errors.map(({ row, column, message }) => [row, column, message]);
}

export const download = async (api: Api, file: string): Promise<Buffer> =>
  (await api.call('GET', `/v1/exports/${file}`).responseType('blob').expect(200)).body;

export const rowsOf = (csv: Buffer) =>
  Papa.parse<Record<string, string>>(csv.toString(), { header: true, skipEmptyLines: true, delimiter: ',' }).data;

export const lines = (...rows: string[]) => rows.join('\n');

export const saying = (text: string) => expect.stringContaining(text);

export const textCell = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;

/** A workbook from bare XML, for what no writing library makes. Style n has the nth of `formats`, counted from 1. */
export function rawWorkbook(sheet: string | Uint8Array, { formats = [], properties = '', strings = '' } = {}) {
  const relation = (type: string) => `<Relationship Id="${type}" Type="x/${type}" Target="/xl/${type}.xml"/>`;
  const codes = formats.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode='${code}'/>`);
  const styles = formats.map((code, index) => `<xf numFmtId="${typeof code === 'number' ? code : 164 + index}"/>`);
  const parts = {
    '_rels/.rels':
      '<Relationships><Relationship Id="a" Type="x/officeDocument" Target="/xl/workbook.xml"/></Relationships>',
    'xl/_rels/workbook.xml.rels': `<Relationships>${['worksheet', 'styles', 'sharedStrings'].map(relation).join('')}</Relationships>`,
    'xl/workbook.xml': `<workbook>${properties}<sheet name="Old" state="hidden" r:id="none"/><sheet name="A" r:id="worksheet"/></workbook>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs><xf/>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/worksheet.xml': typeof sheet === 'string' ? `<worksheet>${sheet}</worksheet>` : sheet,
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, typeof xml === 'string' ? strToU8(xml) : xml]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 1 }));
}

/** `change` gives each part's new path and XML, or nothing to leave it out. */
export function repacked(zip: Buffer, change: (path: string, xml: string) => string[]) {
  const parts = Object.entries(unzipSync(zip)).map(([path, bytes]) => change(path, strFromU8(bytes)));
  return Buffer.from(
    zipSync(Object.fromEntries(parts.filter(([path]) => path).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
