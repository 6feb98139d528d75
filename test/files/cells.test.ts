import fc from 'fast-check';
import { describeFileFault } from '../../src/base/sentences/files.js';
import { workWeekField } from '../../src/calendar/shift-fields.rules.js';
import { asInertText, asLiteral, readCell, Unreadable } from '../../src/files/cells/cell.rules.js';
import { readDate, readDates, readTime } from '../../src/files/cells/dates.rules.js';
import { readWeek, writeWeek } from '../../src/files/cells/schedules.rules.js';
import { readNumber, readYear } from '../../src/files/cells/values.rules.js';

const complaint = (value) =>
  value instanceof Unreadable ? describeFileFault(value.fault) : `read as ${JSON.stringify(value)}`;

test.each([
  '2027-03-08',
  '2027.3.8',
  '2027. 3. 8.',
  '2027/3/8',
  '20270308',
  '2027년 3월 8일',
  '2027년3월8일 월요일',
  '2027-03-08 (월)',
  '２０２７－０３－０８',
  '2027-03-08 00:00:00',
  '2027-03-08T00:00:00.000Z',
  '2027-03-08 오전 12:00:00',
  '8 March 2027',
  '08-Mar-2027',
  'Monday, March 8, 2027',
])('%s is 8 March 2027', (cell) => expect(readDate(cell, {})).toBe('2027-03-08'));

test.each([
  ['03/04/2027', 'can mean 2027-04-03 or 2027-03-04'],
  ['3.4.2027', 'dateOrder'],
  ['27.3.8', 'four-digit year'],
  ['2027-02-29', 'not a real date'],
  ['46454', 'Format the column as dates'],
  ['2027-03-08 14:00', 'time of day'],
  ['2027-03-07T15:00:00Z', 'time of day'],
  ['2027-03', 'not a date'],
])('%s is not guessed', (cell, cause) => expect(complaint(readDate(cell, {}))).toContain(cause));

test('a date with the year last is read if it has one meaning, or the order is given', () => {
  expect(['25/03/2027', '3/25/2027'].map((cell) => readDate(cell, {}))).toEqual(['2027-03-25', '2027-03-25']);
  expect(readDate('03/04/2027', { dateOrder: 'dmy' })).toBe('2027-04-03');
  expect(readDate('03/04/2027', { dateOrder: 'mdy' })).toBe('2027-03-04');
  expect(complaint(readDate('25/03/2027', { dateOrder: 'mdy' }))).toContain('not a real date');
});

test.each([
  '2027-03-09 2027-03-10',
  '2027. 3. 9., 2027. 3. 10.',
  '["2027-03-09","2027-03-10"]',
  '2027년 3월 9일 2027년 3월 10일',
])('%s is a list of dates', (cell) => expect(readDates(cell, {})).toEqual(['2027-03-09', '2027-03-10']));

test('times', () => {
  const spellings = {
    '9:00': '09:00',
    '14:30:00': '14:30',
    '2:30 PM': '14:30',
    '오후 2:30:00': '14:30',
    '14시 30분': '14:30',
    '12 am': '00:00',
    '24:00': '24:00',
  };
  expect(Object.keys(spellings).map(readTime)).toEqual(Object.values(spellings));
  for (const cell of ['14', '0.5', '14:75', '14:00:30', '14:00 pm'])
    expect(complaint(readTime(cell))).toContain('not a time');
});

test('numbers, years and ids', () => {
  expect(['15,5', '15.50', '15.5일', '+15.5', '１５．５'].map((cell) => readNumber(cell, {}))).toEqual(
    Array(5).fill(15.5),
  );
  expect([readNumber('0,125', {}), readNumber('1,125', { decimalComma: true })]).toEqual([0.125, 1.125]);
  expect(complaint(readNumber('1,125', {}))).toContain('can mean 1.125 or 1125');
  for (const cell of ['NaN', '15%', '0x10', '1 5', '½'])
    expect(complaint(readNumber(cell, {}))).toContain('not a number');
  expect(['2027', '2027년', '2027.0', '2,027'].map(readYear)).toEqual(Array(4).fill(2027));
  expect(complaint(readCell('2.02403E+11'))).toContain('rounded');
});

test('blank, clearing and guarded cells', () => {
  expect([' ', '-', '\u00A0\u200B'].map(readCell)).toEqual([undefined, undefined, undefined]);
  expect(['(clear)', '(지움)'].map(readCell)).toEqual([null, null]);
  expect(["'00123", '="00123"', "'=1+2", "'t Hooft"].map(readCell)).toEqual(['00123', '00123', '=1+2', "'t Hooft"]);
  expect(complaint(readCell('#N/A'))).toContain('spreadsheet error');
});

test('any text is written so that it cannot run, and reads back the same', () => {
  const piece = fc.constantFrom(
    "'",
    '=',
    '"',
    '+',
    '-',
    '@',
    '＝',
    '0',
    '7',
    'a',
    ' ',
    '\t',
    '\u200B',
    ';',
    ',',
    '\n',
    '(clear)',
    '#N/A',
  );
  const text = fc
    .array(piece, { maxLength: 6 })
    .map((pieces) => pieces.join('').trim())
    .filter(Boolean);
  fc.assert(
    fc.property(text, (value) => {
      expect(asInertText(value)).not.toMatch(/^[\s=+\-@＝]|[,;\t\n][" ]*[=+\-@＝]/);
      expect([readCell(asInertText(value)), readCell(asLiteral(value))]).toEqual([value, value]);
    }),
    { seed: 5, numRuns: 3000 },
  );
});

test('work weeks', () => {
  const week = (cell) => workWeekField.parse(readWeek(cell));
  const long = ['09:00-12:00', '13:00-18:00'];
  const short = ['09:00-13:00'];
  const expected = { mon: long, tue: long, wed: long, fri: short };
  expect(writeWeek(expected)).toBe('mon-wed 09:00-12:00 13:00-18:00; fri 09:00-13:00');
  for (const cell of [
    writeWeek(expected),
    '월~수 9:00~12:00, 13:00~18:00 / 금요일 9:00~13:00',
    JSON.stringify(expected),
  ])
    expect(week(cell)).toEqual(expected);
  expect(week(writeWeek({}))).toEqual({});
  for (const cell of ['mon-fri', '09:00-18:00', '주 5일', '{mon'])
    expect(complaint(readWeek(cell))).toContain('not a work week');
});
