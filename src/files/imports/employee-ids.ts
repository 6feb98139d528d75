// An import adds the employees that it does not know. Two common slips would so add people who do not exist.
import { indexBy } from '../../base/lists.js';
import { readId } from '../cells/values.rules.js';
import type { Column, Line, Run } from './importer.js';

export const employeeIdColumn: Column = {
  labels: [
    '사번',
    '사원번호',
    '직원번호',
    '사원코드',
    'employee no',
    'employee number',
    'emp id',
    'emp no',
    'staff id',
  ],
  read: readId,
};

const TOTALS = /^(합 ?계|총 ?계|소 ?계|총 ?합|계|(sub|grand )?total|sum):?$/i;

const withoutZeros = (id: string) => id.replace(/^0+/, '');

/** A row that names its region was not typed or summed in a spreadsheet, and is taken at its word. */
export async function withoutSlips<Value extends { employeeId: string; region?: string | null }>(
  { tx, report }: Run,
  lines: Line<Value>[],
): Promise<Line<Value>[]> {
  const given = new Set(lines.map(({ value }) => value.employeeId));
  const numbers = [...given].filter((id) => /^\d+$/.test(id));
  const totals = [...given].filter((id) => TOTALS.test(id));
  if (numbers.length + totals.length === 0) return lines;
  const stored = await tx.rows<{ id: string }>`
    SELECT "employeeId" AS id FROM employees WHERE "employeeId" ~ '^[0-9]+$' OR "employeeId" = ANY (${totals}::text[])`;
  const known = new Set(stored.map(({ id }) => id));
  const absent = indexBy(
    [...known].filter((id) => !given.has(id)),
    withoutZeros,
  );

  return lines.filter(({ row, value: { employeeId, region } }) => {
    if (known.has(employeeId)) return true;
    const twin = absent.get(withoutZeros(employeeId));
    if (twin)
      report.refuse(
        row,
        'employeeId',
        `${employeeId} is unknown, but ${twin} exists. Format the column as text so that leading zeros stay. If this is another person, add them on their own first`,
      );
    else if (!region && TOTALS.test(employeeId))
      report.refuse(row, 'employeeId', `${employeeId} looks like a row of totals. Delete that row`);
    else return true;
    return false;
  });
}
