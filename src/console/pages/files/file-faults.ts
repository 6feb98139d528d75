// What is wrong with a file, or with one of its cells. The advice names this page's fields, not the API's parameters.
import type { FactOf } from '../../../base/wording.js';
import type { CELL_FAULTS } from '../../../files/wording/cell-faults.rules.js';
import type { FILE_FAULTS, Limit } from '../../../files/wording/file-faults.rules.js';
import { formatNumber } from '../../text/format.js';
import { glossary, language, say, type Wording } from '../../text/language.js';
import { tableName } from './tables.js';

const limitName = glossary<Limit>({
  rows: ['rows', '행'],
  'sheet-rows': ['rows, counting empty ones', '행(빈 행 포함)'],
  columns: ['columns', '열'],
  cells: ['cells', '셀'],
  characters: ['characters', '자'],
  sheets: ['sheets', '시트'],
  formats: ['cell formats', '셀 서식'],
  unpacked: ['MB once it is unpacked', 'MB(압축을 푼 크기)'],
});

export const FILE_WORDING: Wording<FactOf<typeof FILE_FAULTS>> = {
  'over-limit': ({ limit, most }) =>
    say(
      [
        'The file has more than {most} {what}. Split it.',
        '파일이 한도인 {most} {what}을(를) 넘습니다. 나누어 가져와 주세요.',
      ],
      { most: formatNumber(most), what: limitName(limit) },
    ),
  'empty-file': ['The file is empty.', '빈 파일입니다.'],
  'old-workbook': [
    'This is an old .xls workbook, or it has a password. Save it as xlsx, without one.',
    '예전 형식(.xls)이거나 암호가 걸린 파일입니다. 암호 없이 xlsx로 저장해 주세요.',
  ],
  'damaged-workbook': [
    'The workbook is damaged. Open it, and save it again as xlsx or CSV.',
    '파일이 손상되었습니다. 엑셀에서 열어 xlsx나 CSV로 다시 저장해 주세요.',
  ],
  'wrong-encoding': [
    'The text cannot be read. Choose its encoding above, or save it as xlsx.',
    '글자를 읽을 수 없습니다. 엑셀에서 저장한 CSV라면 위에서 CP949를 골라 주세요.',
  ],
  'no-such-sheet': ({ sheets }) =>
    say(['There is no such sheet. The sheets are: {names}', '그런 시트가 없습니다. 시트 목록: {names}'], {
      names: sheets.join(', '),
    }),
  'several-sheets': ({ sheets }) =>
    say(['Several sheets fit: {names}. Enter one name above.', '{names} 중 가져올 시트의 이름을 위에 입력해 주세요.'], {
      names: sheets.join(', '),
    }),
  'wrong-table': ({ table, columns }) =>
    say(
      [
        'The columns {names} belong to “{table}”. Choose that above, or remove them.',
        '{names} 열은 “{table}”의 열입니다. 위에서 가져올 자료를 바꾸거나 이 열을 지워 주세요.',
      ],
      { table: tableName(table), names: columns.join(', ') },
    ),
  'leave-as-permits': [
    'This looks like leave that was taken. Choose “Leave plans” above. If these are permits, name the dates “Valid from” and “Valid to”.',
    '휴가 신청 내역으로 보입니다. 위에서 가져올 자료를 바꿔 주세요. 부여 내역이 맞다면 날짜 열의 이름을 “사용 시작일”, “사용 종료일”로 바꿔 주세요.',
  ],
  'missing-column': ({ choices }) =>
    say(['The header needs a column “{names}”.', '머리글에 “{names}” 열이 필요합니다.'], {
      names: choices
        .map(({ field, label }) => (language.value === 'ko' ? label : field))
        .join(say(['” or “', '” 또는 “'])),
    }),
  'repeated-column': [
    'Column {first} holds the same field. Remove one of them.',
    '{first}열과 같은 항목입니다. 둘 중 하나를 지워 주세요.',
  ],
  'leaving-date': [
    'This can mean the last working day or the day after. Check which it is, and name the column “Last working day”.',
    '마지막 근무일인지 그다음 날인지 확인한 뒤, 열 이름을 “마지막 근무일”로 바꿔 주세요.',
  ],
  'personal-holidays': [
    'A list of holidays names no employees. Check that this is the right file.',
    '휴일 목록에는 사번이 없어야 합니다. 파일이 맞는지 확인해 주세요.',
  ],
};

export const CELL_WORDING: Wording<FactOf<typeof CELL_FAULTS>> = {
  'not-calculated': [
    'The formula has no value. Open the file in a spreadsheet, and save it again.',
    '계산되지 않은 수식입니다. 엑셀에서 열어 다시 저장해 주세요.',
  ],
  'error-value': [
    '“{text}” is an error. Correct the formula, or type the value.',
    '“{text}”: 수식 오류입니다. 수식을 고치거나 값을 직접 입력해 주세요.',
  ],
  'rounded-number': [
    '“{text}” was rounded by a spreadsheet. Format the column as text, and enter it again.',
    '“{text}”: 엑셀이 반올림한 숫자입니다. 셀 서식을 텍스트로 바꿔 다시 입력해 주세요.',
  ],
  'long-cell': ['“{text}” is too long.', '“{text}”: 너무 깁니다.'],
  'not-clearable': ['This column cannot be cleared.', '이 열의 값은 지울 수 없습니다.'],
  'not-a-date': [
    '“{text}” is not a date. Write it like 2027-03-08.',
    '“{text}”: 올바른 날짜가 아닙니다. 2027-03-08 형식으로 입력해 주세요.',
  ],
  'unreal-date': ['“{text}” is not a real date.', '“{text}”: 달력에 없는 날짜입니다.'],
  'short-year': ['“{text}” needs a year of four digits.', '“{text}”: 연도를 네 자리로 입력해 주세요.'],
  'day-number': [
    '“{text}” looks like a day number. Format the column as dates, and save again.',
    '“{text}”: 셀 서식을 날짜로 바꾼 뒤 다시 저장해 주세요.',
  ],
  'date-with-time': ['“{text}” has a time of day. Give the date alone.', '“{text}”: 시각 없이 날짜만 입력해 주세요.'],
  'ambiguous-date': [
    '“{text}” can be read in two ways. Choose the date order above.',
    '“{text}”: 월과 일을 구분할 수 없습니다. 위에서 날짜 순서를 골라 주세요.',
  ],
  'not-a-time': ['“{text}” is not a time. Write it like 14:00.', '“{text}”: 14:00 형식으로 입력해 주세요.'],
  'not-a-number': ['“{text}” is not a number. Write it like 15 or 7.5.', '“{text}”: 15, 7.5처럼 숫자로 입력해 주세요.'],
  'ambiguous-number': [
    '“{text}” can be read in two ways. Write it without a comma.',
    '“{text}”: 쉼표의 뜻이 분명하지 않습니다. 쉼표 없이 입력해 주세요.',
  ],
  'not-a-year': ['“{text}” is not a year. Write it like 2027.', '“{text}”: 2027처럼 연도를 입력해 주세요.'],
  'not-yes-or-no': ['“{text}” is neither yes nor no.', '“{text}”: 예 또는 아니요로 입력해 주세요.'],
  'not-a-week': [
    '“{text}” is not a work week. Write it like: mon-fri 09:00-12:00 13:00-18:00',
    '“{text}”: “월-금 09:00-12:00 13:00-18:00” 형식으로 입력해 주세요.',
  ],
  'not-as-exported': [
    '“{text}” is not as it was exported. Put that back, or leave the cell blank.',
    '“{text}”: 내보낸 형식과 다릅니다. 원래 값으로 되돌리거나 비워 주세요.',
  ],
};
