// The figures of a statement, and the period that one is asked for.
import type { StatementFigures } from '../../api/types.js';
import { leaveYear, leaveYearOf, wholeDateIn } from '../../dates.js';
import { today } from '../../session.js';
import { translator } from '../../text/language.js';

export type Figure = keyof StatementFigures;

export const figureName = translator<Figure>({
  opening: ['Opening', '기초 잔여'],
  granted: ['Granted', '부여'],
  carriedIn: ['Carried in', '이월받음'],
  corrected: ['Corrected', '조정'],
  taken: ['Taken', '사용'],
  paidOut: ['Paid out', '수당 지급'],
  lapsed: ['Written off', '소멸'],
  carriedOut: ['Carried out', '이월함'],
  closing: ['Closing', '기말 잔여'],
  ended: ['Of which ended', '그중 기한 만료'],
});

const ADDED: Figure[] = ['granted', 'carriedIn', 'corrected'];
const SUBTRACTED: Figure[] = ['taken', 'paidOut', 'lapsed', 'carriedOut'];
export const FIGURES: Figure[] = ['opening', ...ADDED, ...SUBTRACTED, 'closing', 'ended'];

/** Those that are not 0, and the closing. */
export const figuresToShow = (statement: StatementFigures) =>
  FIGURES.filter((figure) => statement[figure] !== 0 || figure === 'closing');

/** With the sign that it has in the sum. */
export const signedName = (figure: Figure) =>
  (ADDED.includes(figure) ? '+ ' : SUBTRACTED.includes(figure) ? '− ' : figure === 'closing' ? '= ' : '') +
  figureName(figure);

export const thisYear = (leaveYearStart: string | null = null) =>
  leaveYear(leaveYearOf(today(), leaveYearStart), leaveYearStart);

/** A date that is still being typed counts as this year's first or last. */
export const periodIn = ({ from, to }: { from?: string; to?: string }, year = thisYear()) => ({
  from: wholeDateIn(from) ?? year.from,
  to: wholeDateIn(to) ?? year.to,
});
