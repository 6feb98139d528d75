import { findLeaveType, type LeaveType } from '../../balances/leave.rules.js';
import { koreanSetOver } from '../../policies/korea/leave-types.js';
import { plainText } from '../cells/cell.rules.js';
import type { Column } from './importer.js';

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
