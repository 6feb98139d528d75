// An import adds the employees that it does not know. Some common slips would so add people who do not exist.
import { indexBy } from '../../base/lists.js';
import type { Column, Line, Run } from './importer.js';
import { isRemark, isTotal } from './read-lines.js';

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
  otherwise: [
    '직원 ID',
    '사원 ID',
    '직번',
    'employee code',
    'emp code',
    'staff no',
    'staff number',
    'personnel number',
    'worker id',
  ],
};

/** A row that names its region, as those of an export do, is taken at its word. A remark fills only the first column. */
const isFooter = (row: { employeeId: string; region?: unknown }) =>
  !row.region && (isTotal(row.employeeId) || (Object.keys(row).length === 1 && isRemark(row.employeeId)));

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
    if (twin) report.refuse(row, 'employeeId', { code: 'lost-zeros', employeeId, twin });
    else if (isFooter(value)) report.refuse(row, 'employeeId', { code: 'total-row' });
    else return true;
    return false;
  });
}
