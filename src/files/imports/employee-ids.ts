// An import adds the employees that it does not know. Some common slips would so add people who do not exist.
import { indexBy } from '../../base/lists.js';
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
};

const TOTALS = /^(합 ?계|총 ?계|소 ?계|총 ?합|계|(sub|grand )?total|sum):?$/i;

/** A remark under the table, which fills only the first column. */
const isRemark = (row: { employeeId: string }) =>
  Object.keys(row).length === 1 && /^[^\p{L}\p{N}]|[\s:]/u.test(row.employeeId);

/** A row that names its region, as those of an export do, is taken at its word. */
const isFooter = (row: { employeeId: string; region?: unknown }) =>
  !row.region && (TOTALS.test(row.employeeId) || isRemark(row));

const withoutZeros = (id: string) => id.replace(/^0+/, '');

export async function withoutSlips<Value extends { employeeId: string; region?: string | null }>(
  { tx, report }: Run,
  lines: Line<Value>[],
): Promise<Line<Value>[]> {
  const given = new Set(lines.map(({ value }) => value.employeeId));
  const numbers = [...given].filter((id) => /^\d+$/.test(id));
  const footers = lines.filter(({ value }) => isFooter(value)).map(({ value }) => value.employeeId);
  if (numbers.length + footers.length === 0) return lines;
  const stored = await tx.rows<{ id: string }>`
    SELECT "employeeId" AS id FROM employees WHERE "employeeId" ~ '^[0-9]+$' OR "employeeId" = ANY (${footers}::text[])`;
  const known = new Set(stored.map(({ id }) => id));
  const absent = indexBy(
    [...known].filter((id) => !given.has(id)),
    withoutZeros,
  );

  return lines.filter(({ row, value }) => {
    const { employeeId } = value;
    if (known.has(employeeId)) return true;
    const twin = /^\d+$/.test(employeeId) && absent.get(withoutZeros(employeeId));
    if (twin)
      report.refuse(
        row,
        'employeeId',
        `${employeeId} is unknown, but ${twin} exists. Format the column as text so that leading zeros stay. If this is another person, add them on their own first`,
      );
    else if (isFooter(value))
      report.refuse(
        row,
        'employeeId',
        `${employeeId} looks like a total or a remark. Delete that row, or fill in the person's details`,
      );
    else return true;
    return false;
  });
}
