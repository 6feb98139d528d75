// Why a cell cannot be read.
import type { Sentences } from '../../base/wording.js';

interface Cell {
  text: string;
}

const saying =
  (advice: string) =>
  ({ text }: Cell) =>
    `${JSON.stringify(text)} ${advice}`;

export const CELL_FAULTS = {
  'not-calculated': saying('is a formula with no value. Open the file in a spreadsheet, and save it again'),
  'error-value': saying('is a spreadsheet error. Correct the formula, or type the value, and save again'),
  'rounded-number': saying(
    'is a long number that a spreadsheet has rounded. Format the column as text, and enter it again',
  ),
  'long-cell': saying('is too long for a cell'),
  'not-clearable': saying('cannot be used in this column'),
  'not-a-date': saying('is not a date. Write it like 2027-03-08'),
  'unreal-date': saying('is not a real date'),
  'short-year': saying('has no four-digit year. Write it like 2027-03-08'),
  'day-number': saying("looks like a spreadsheet's day number. Format the column as dates, and save again"),
  'date-with-time': saying('has a time of day. Give the date alone; the times of leave go in startTime and endTime'),
  'ambiguous-date': ({ text, readings = [] }: Cell & { readings?: string[] }) =>
    `${JSON.stringify(text)} can mean ${readings.join(' or ')}. Write the year first, or send the file with ?dateOrder=dmy or mdy`,
  'not-a-time': saying('is not a time. Write it like 14:00'),
  'not-a-number': saying('is not a number. Write it like 15 or 7.5'),
  'ambiguous-number': ({ text, readings = [] }: Cell & { readings?: string[] }) =>
    `${JSON.stringify(text)} can mean ${readings.join(' or ')}. Write it as one of those`,
  'not-a-year': saying('is not a year. Write it like 2027'),
  'not-yes-or-no': saying('is neither yes nor no'),
  'not-a-week': saying('is not a work week. Write it like: mon-thu 09:00-12:00 13:00-18:00; fri 09:00-13:00'),
  'not-as-exported': saying('is not as an export writes it. Put the exported value back, or leave the cell blank'),
} satisfies Sentences;
