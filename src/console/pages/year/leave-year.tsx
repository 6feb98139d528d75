// Pages about the whole company take their dates from the leave year that most employees have.
import type { ComponentChildren } from 'preact';
import { useAnswer } from '../../api/hooks.js';
import type { Answer } from '../../api/routes.js';
import { addMonths, leaveYear, leaveYearOf } from '../../dates.js';
import { today } from '../../session.js';
import { Loaded } from '../../ui/states.js';

export type CompanyYear = Answer<'/v1/leave-year'>;

export const WithLeaveYear = ({ children }: { children: (year: CompanyYear) => ComponentChildren }) => (
  <Loaded from={useAnswer('/v1/leave-year')}>{children}</Loaded>
);

/** So long into a leave year, HR is still closing the one before. */
const MONTHS_OF_CLOSING = 3;

export function yearToClose(leaveYearStart: string) {
  const closingDay = `${addMonths(today().slice(0, 7), -MONTHS_OF_CLOSING)}-01`;
  return leaveYear(leaveYearOf(closingDay, leaveYearStart), leaveYearStart);
}
