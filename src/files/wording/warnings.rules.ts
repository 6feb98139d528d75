// What an import points out about a file that it accepts.
import { sentenceFor, type FactOf } from '../../base/wording.js';

const ROWS_NAMED = 10;

type Rows = Record<'rows', number[]>;
type Year = Record<'region', string> & Record<'year', number>;

const aboutRows =
  (doubt: string) =>
  ({ rows }: Rows) => {
    const more = rows.length > ROWS_NAMED ? ` and ${rows.length - ROWS_NAMED} more` : '';
    return `${rows.length === 1 ? 'Row' : 'Rows'} ${rows.slice(0, ROWS_NAMED).join(', ')}${more}: ${doubt}.`;
  };

const WARNINGS = {
  'other-sheets': ({ sheet, others }: { sheet: string; others: string[] }) =>
    `Only the sheet ${sheet} was read, not ${others.join(', ')}.`,
  'hidden-rows': aboutRows('hidden or filtered out in the sheet, and imported all the same'),
  'hidden-columns': ({ columns }: { columns: string[] }) =>
    `These columns are hidden in the sheet, and imported all the same: ${columns.join(', ')}.`,
  'new-employees': aboutRows('the employee was not known, and is added with an id alone'),
  'same-period': aboutRows(
    'these days come on top of a permit with the same type and period. Check that they are not the same days',
  ),
  'accrual-stands': aboutRows(
    'statutory accrual gives other days, and those stand. They follow attendance once the leave plans are imported',
  ),
  'hours-unread': aboutRows('hours does not agree with days and dayHours, so only days was read'),
  'no-status': aboutRows('without a status, the days are only reserved. Give leave that was taken the status Approved'),
  'public-holiday-stays': aboutRows('the public holiday stays. To remove it too, put yes in a column hidesPublic'),
  'year-covered': ({ region, year, lacks }: Year & { lacks: string[] }) =>
    `${region} ${year} becomes covered: leave can be booked in it, and any date that was not imported is a normal day.${
      lacks.length > 0 ? ` It lacks these usual holidays: ${lacks.join(', ')}.` : ''
    }`,
  'year-not-covered': ({ region, year }: Year) =>
    `${region} ${year} stays without a calendar. Once you have all of its public holidays, import them with completeYear=${year}.`,
};

export type Warning = FactOf<typeof WARNINGS>;

export const warningText = (warning: Warning) => sentenceFor(WARNINGS, warning);
