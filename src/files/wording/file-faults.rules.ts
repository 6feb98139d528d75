// What can be wrong with a file as a whole, or with its header.
import type { Sentences } from '../../base/wording.js';

const LIMITS = {
  rows: 'rows',
  'sheet-rows': 'rows, counting empty ones',
  columns: 'columns',
  cells: 'cells',
  characters: 'characters',
  sheets: 'sheets',
  formats: 'cell formats',
  unpacked: 'MB once it is unpacked',
};
export type Limit = keyof typeof LIMITS;

export const FILE_FAULTS = {
  'over-limit': ({ limit, most }: { limit: Limit; most: number }) =>
    `The file has more than ${most} ${LIMITS[limit]}. Split it, or copy only the table that is needed into a new file.`,
  'empty-file': () => 'The file is empty. Send a CSV or xlsx file as the body of the request.',
  'old-workbook': () =>
    'The file is an old .xls workbook, or has a password. Save it as xlsx or CSV, without a password.',
  'damaged-workbook': () =>
    'The file is a zip archive, but not a sound xlsx workbook. Open it, and save it again as xlsx or CSV.',
  'wrong-encoding': ({ encoding }: { encoding: string }) =>
    `The file is not xlsx, and its text is not in the encoding ${encoding}. Save it as xlsx or "CSV UTF-8", or name its encoding: ?encoding=cp949 for Korean Excel, windows-1252 for Western Excel, or utf-16le.`,
  'no-such-sheet': ({ sheet, sheets }: { sheet: string; sheets: string[] }) =>
    `The workbook has no sheet ${sheet}. Its visible sheets are ${sheets.join(', ')}.`,
  'several-sheets': ({ sheets }: { sheets: string[] }) =>
    `Several sheets fit: ${sheets.join(', ')}. Name one with ?sheet=, or save it as a file of its own.`,
  'wrong-table': ({ table, columns }: { table: string; columns: string[] }) =>
    `The file looks like ${table}, by its columns ${columns.join(', ')}. Import it as ${table}, or remove those columns.`,
  'leave-as-permits': () =>
    'The days fill their periods, so the file looks like leave-plans. Import it as that. If these are permits, name the dates validFrom and validTo.',
  'missing-column': ({ choices }: { choices: { field: string; label: string }[] }) =>
    `is missing from the header. Add a column ${choices.map(({ field, label }) => `${field} (${label})`).join(' or ')}`,
  'repeated-column': ({ field, first }: { field: string; first: string }) =>
    `holds ${field}, as column ${first} does. Remove or rename one of them`,
  'leaving-date': () =>
    'can mean the last working day or the day after it. Check which it is, and name the column lastWorkingDay (마지막 근무일)',
  'personal-holidays': () => 'names employees, but a holiday is for everyone. Check that this is the right file',
} satisfies Sentences;
