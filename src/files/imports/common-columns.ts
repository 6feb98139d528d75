// The columns that several tables have, and the slips that people make in them.
import { findLeaveType, type LeaveType } from '../../balances/leave.rules.js';
import { indexBy } from '../../base/lists.js';
import { koreanSetOver } from '../../policies/korea/leave-types.js';
import { plainText } from '../cells/cell.rules.js';
import { employeeIdsIn, type Column, type Line, type Run } from './importer.js';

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

const TOTAL =
  /(^|[\s[(<])(합 ?계|총 ?계|소 ?계|누 ?계|총 ?합계?|총 ?원|계|평 ?균|(sub-?|grand )?totals?|sum|average)($|[\s:()\]>])/i;

export const isTotal = (text: string) => TOTAL.test(text);

/** Words, where an id would be one piece that starts with a letter or digit. */
export const isRemark = (text: string) => /^[^\p{L}\p{N}]|[\s:]/u.test(text);

/** A row that names its region, as those of an export do, is taken at its word. A remark fills only the first column. */
const isFooter = (row: { employeeId: string; region?: unknown }) =>
  !row.region && (isTotal(row.employeeId) || (Object.keys(row).length === 1 && isRemark(row.employeeId)));

const withoutZeros = (id: string) => id.replace(/^0+/, '');

/** An import adds the employees that it does not know, so a slip would add someone who does not exist. */
export async function withoutSlips<Value extends { employeeId: string; region?: string | null }>(
  { tx, report }: Run,
  lines: Line<Value>[],
): Promise<Line<Value>[]> {
  const given = new Set(employeeIdsIn(lines));
  const numbers = [...given].filter((id) => /^\d+$/.test(id));
  const footers = employeeIdsIn(lines.filter(({ value }) => isFooter(value)));
  if (numbers.length + footers.length === 0) return lines;
  const stored = await tx.rows<{ id: string }>`
    SELECT "employeeId" AS id FROM employees WHERE "employeeId" ~ '^[0-9]+$' OR "employeeId" = ANY (${footers}::text[])`;
  const known = new Set(stored.map(({ id }) => id));
  const absent = [...known].filter((id) => !given.has(id));
  const twins = indexBy(absent, withoutZeros);

  return lines.filter(({ row, value }) => {
    const { employeeId } = value;
    if (known.has(employeeId)) return true;
    const twin = /^\d+$/.test(employeeId) && twins.get(withoutZeros(employeeId));
    if (twin) report.refuse(row, 'employeeId', { code: 'lost-zeros', employeeId, twin });
    else if (isFooter(value)) report.refuse(row, 'employeeId', { code: 'total-row' });
    else return true;
    return false;
  });
}

export const leaveTypeColumn: Column = {
  labels: ['휴가종류', '휴가구분', '휴가유형'],
  otherwise: ['휴가명', 'type of leave', 'absence type', 'time off type'],
};

/** Without spaces, or a closing word for leave: 연차 유급휴가 is 연차, and Annual leave is Annual. */
const stemOf = (word: string) =>
  plainText(word)
    .replace(/[ _-]/g, '')
    .replace(/(?<=.)((유급)?휴가|leave)$/, '');

/** The type's stored name. A word that names none, or could name several, is given back. */
export function typeNameFor(types: LeaveType[], given: string): string {
  const named = findLeaveType(types, given);
  if (named) return named.name;
  const isAlike = ({ name, labels }: LeaveType) => [name, ...labels].map(stemOf).includes(stemOf(given));
  // Outside Korea the starting types have no labels, but a sheet may still be in Korean.
  const [alike, another] = types.some(isAlike) ? types.filter(isAlike) : koreanSetOver(types).filter(isAlike);
  return alike && !another && findLeaveType(types, alike.name) ? alike.name : given;
}
