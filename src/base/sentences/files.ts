// What an import refuses in a file, and what it points out about one that it accepts.
import { describeFieldError, type FieldError } from './fields.js';
import { describeProblem, type ProblemFact } from './problems.js';
import { describer, type FactOf, type Phrase, type Reader, type Sentences } from './reader.js';

const LIMITS = {
  rows: ['rows', '행'],
  'sheet-rows': ['rows, counting empty ones', '행(빈 행 포함)'],
  columns: ['columns', '열'],
  cells: ['cells', '셀'],
  days: ['days', '일'],
  characters: ['characters', '자'],
  sheets: ['sheets', '시트'],
  formats: ['cell formats', '셀 서식'],
  unpacked: ['MB once it is unpacked', 'MB(압축을 푼 크기)'],
} as const;
export type FileLimit = keyof typeof LIMITS;

const OTHER_FORMATS = {
  html: ['a web page (HTML)', '웹 페이지(HTML)'],
  xml: ['XML', 'XML'],
  json: ['JSON', 'JSON'],
  xlsb: ['a binary workbook (xlsb)', '바이너리 통합 문서(xlsb)'],
  'open-document': ['an OpenDocument file, such as ods', 'OpenDocument(ods)'],
  numbers: ['an Apple Numbers file', 'Apple Numbers'],
  document: ['a word processor’s document', '워드·한글 문서'],
  pdf: ['a PDF', 'PDF'],
  image: ['a picture', '그림'],
} as const;
export type OtherFormat = keyof typeof OTHER_FORMATS;

/** Of the file as a whole, or of its header. English that starts in lower case follows the name of a row or column. */
const FILE_FAULTS = {
  'over-limit': ({ limit, most }: { limit: FileLimit; most: number }, reader) =>
    reader.say(
      [
        'The file has more than {most:number} {what}. Split it, or copy only the table that is needed into a new file.',
        '파일이 한도인 {most:number} {what}을(를) 넘습니다. 나누어 가져와 주세요.',
      ],
      { most, what: reader.say(LIMITS[limit], {}) },
    ),
  'empty-file': [
    'The file is empty.',
    '빈 파일입니다.',
    'The file is empty. Send a CSV or xlsx file as the body of the request.',
  ],
  'old-workbook': [
    'The file is an old .xls workbook, or has a password. Save it as xlsx or CSV, without a password.',
    '예전 형식(.xls)이거나 암호가 걸린 파일입니다. 암호 없이 xlsx로 저장해 주세요.',
  ],
  'other-format': ({ format }: { format: OtherFormat }, reader) =>
    reader.say(
      [
        'The file is {what}, whatever its name says. Open its table in a spreadsheet, and save that as xlsx or CSV.',
        '확장자와 관계없이 실제 내용이 {what} 형식인 파일입니다. 표를 엑셀에서 열어 xlsx나 CSV로 다시 저장해 주세요.',
      ],
      { what: reader.say(OTHER_FORMATS[format], {}) },
    ),
  'protected-file': [
    'The file is encrypted by document security software (DRM). Have it released, and send that copy.',
    '문서 보안(DRM)이 걸린 파일입니다. 보안을 해제한 뒤 가져와 주세요.',
  ],
  'calendar-file': [
    'The file is a calendar (ICS), which can only be imported as holidays.',
    '캘린더(ICS) 파일은 휴일로만 가져올 수 있습니다.',
  ],
  'no-events': ['The calendar has no events.', '캘린더에 일정이 없습니다.'],
  'damaged-calendar': [
    'The calendar is cut short, or has a line that is not iCalendar. Export it again.',
    '캘린더 파일이 잘렸거나 손상되었습니다. 다시 내보내 주세요.',
  ],
  'damaged-workbook': [
    'The file is a zip archive, but not a sound xlsx workbook. Open it, and save it again as xlsx or CSV.',
    '파일이 손상되었습니다. 엑셀에서 열어 xlsx나 CSV로 다시 저장해 주세요.',
  ],
  'wrong-encoding': [
    'The text cannot be read. Choose its encoding above, or save it as xlsx.',
    '글자를 읽을 수 없습니다. 엑셀에서 저장한 CSV라면 위에서 CP949를 골라 주세요.',
    'The file is not xlsx, and its text is not in the encoding {encoding}. Save it as xlsx or "CSV UTF-8", or name its encoding: ?encoding=cp949 for Korean Excel, windows-1252 for Western Excel, or utf-16le.',
  ],
  'no-such-sheet': [
    'The workbook has no sheet {sheet}. Its visible sheets are {sheets:list}.',
    '그런 시트가 없습니다. 시트 목록: {sheets:list}',
  ],
  'several-sheets': [
    'Several sheets fit: {sheets:list}. Enter one name above.',
    '{sheets:list} 중 가져올 시트의 이름을 위에 입력해 주세요.',
    'Several sheets fit: {sheets:list}. Name one with ?sheet=, or save it as a file of its own.',
  ],
  'wrong-table': [
    'The file looks like {table:table}, by its columns {columns:list}. Import it as that, or remove those columns.',
    '{columns:list} 열은 {table:table}의 열입니다. 위에서 가져올 자료를 바꾸거나 이 열을 지워 주세요.',
  ],
  'leave-as-permits': [
    'The days fill their periods, so the file looks like leave plans. Import it as that. If these are permits, name the dates validFrom and validTo.',
    '휴가 신청 내역으로 보입니다. 위에서 가져올 자료를 바꿔 주세요. 부여 내역이 맞다면 날짜 열의 이름을 “사용 시작일”, “사용 종료일”로 바꿔 주세요.',
  ],
  'missing-column': ({ choices }: { choices: { field: string; label: string }[] }, reader) => {
    const missing = reader.say(
      ['is missing from the header. Add a column {fields}.', '머리글에 “{labels}” 열이 필요합니다.'],
      {
        fields: choices.map(({ field, label }) => `${field} (${label})`).join(' or '),
        labels: choices.map(({ label }) => label).join('” 또는 “'),
      },
    );
    if (choices[0]?.field !== 'year') return missing;
    const otherWay = [
      'If all rows are for one year, enter it above instead.',
      '모든 행이 같은 해라면 위에 연도를 입력해도 됩니다.',
      'If all rows are for one year, send the file with ?year= instead.',
    ] as const;
    return `${missing} ${reader.say(otherWay, {})}`;
  },
  'total-beside-carried': [
    'The column {total} may or may not hold the carried days too. Give the days without them in a column days, or add a column remaining.',
    '“{total}” 열에 이월 일수가 들어 있는지 알 수 없습니다. 이월을 뺀 일수를 “발생일수” 열에 적거나 “잔여일수” 열을 추가해 주세요.',
  ],
  'repeated-column': [
    'holds {field}, as column {first} does. Remove or rename one of them.',
    '{first}열과 같은 항목입니다. 둘 중 하나를 지워 주세요.',
  ],
  'week-history': [
    'This column is no longer read. Export the employees again, which gives the column schedules, or remove it and give workWeek with workWeekSince.',
    '이 열은 더 이상 읽지 않습니다. 직원 목록을 다시 내보내 “근무 조건 이력” 열을 쓰거나, 이 열을 지우고 “근무시간표”와 “근무시간표 적용일”을 입력해 주세요.',
  ],
  'roster-layout': [
    'A roster has either the columns date and shifts, or a column for each date. The dates must be in the same row as the heading employeeId.',
    '근무표에는 “날짜”와 “근무시간” 열이 있거나, 날짜마다 열이 하나씩 있어야 합니다. 날짜는 “사번”과 같은 행에 적어 주세요.',
  ],
  'dates-out-of-order': [
    'The dates of the columns are not in order. If they are of two months, write each like 2027-03-08.',
    '열의 날짜가 순서대로가 아닙니다. 두 달에 걸친 근무표라면 날짜를 2027-03-08 형식으로 적어 주세요.',
  ],
  'personal-holidays': [
    'names employees, but a holiday is for everyone. Check that this is the right file.',
    '휴일 목록에는 사번이 없어야 합니다. 파일이 맞는지 확인해 주세요.',
  ],
} as const satisfies Sentences;

const ambiguous =
  (phrase: Phrase) =>
  ({ text, readings = [] }: { text: string; readings?: string[] }, reader: Reader) =>
    reader.say(phrase, { text, either: readings.join(' or ') });

export const CELL_FAULTS = {
  'not-calculated': [
    '{text:quoted} is a formula with no value. Open the file in a spreadsheet, and save it again.',
    '계산되지 않은 수식입니다. 엑셀에서 열어 다시 저장해 주세요.',
  ],
  'error-value': [
    '{text:quoted} is a spreadsheet error. Correct the formula, or type the value, and save again.',
    '{text:quoted}: 수식 오류입니다. 수식을 고치거나 값을 직접 입력해 주세요.',
  ],
  'rounded-number': [
    '{text:quoted} is a long number that a spreadsheet has rounded. Format the column as text, and enter it again.',
    '{text:quoted}: 엑셀이 반올림한 숫자입니다. 셀 서식을 텍스트로 바꿔 다시 입력해 주세요.',
  ],
  'long-cell': ['{text:quoted} is too long for a cell.', '{text:quoted}: 너무 깁니다.'],
  'not-clearable': [
    '{text:quoted} cannot be used in this column. Give a value, or leave the cell blank.',
    '{text:quoted}: 이 열의 값은 지울 수 없습니다. 값을 적거나 칸을 비워 주세요.',
  ],
  'not-a-date': [
    '{text:quoted} is not a date. Write it like 2027-03-08.',
    '{text:quoted}: 올바른 날짜가 아닙니다. 2027-03-08 형식으로 입력해 주세요.',
  ],
  'unreal-date': ['{text:quoted} is not a real date.', '{text:quoted}: 달력에 없는 날짜입니다.'],
  'not-a-period': [
    '{text:quoted} is neither one date nor a period. Write it like 2027-03-08 ~ 2027-03-10, and give separate dates a row each.',
    '{text:quoted}: 날짜 하나 또는 2027-03-08 ~ 2027-03-10 형식으로 입력하고, 떨어진 날짜는 행을 나누어 주세요.',
  ],
  'short-year': [
    '{text:quoted} has no four-digit year. Write it like 2027-03-08.',
    '{text:quoted}: 연도를 네 자리로 입력해 주세요.',
  ],
  'day-number': [
    '{text:quoted} looks like a spreadsheet’s day number. Format the column as dates, and save again.',
    '{text:quoted}: 셀 서식을 날짜로 바꾼 뒤 다시 저장해 주세요.',
  ],
  'date-with-time': [
    '{text:quoted} has a time of day. Give the date alone; the times of leave go in startTime and endTime.',
    '{text:quoted}: 시각 없이 날짜만 입력해 주세요.',
  ],
  'ambiguous-date': ambiguous([
    '{text:quoted} can mean {either}. Choose the date order above.',
    '{text:quoted}: 월과 일을 구분할 수 없습니다. 위에서 날짜 순서를 골라 주세요.',
    '{text:quoted} can mean {either}. Write the year first, or send the file with ?dateOrder=dmy or mdy.',
  ]),
  'not-a-time': ['{text:quoted} is not a time. Write it like 14:00.', '{text:quoted}: 14:00 형식으로 입력해 주세요.'],
  'not-a-number': [
    '{text:quoted} is not a number. Write it like 15 or 7.5.',
    '{text:quoted}: 15, 7.5처럼 숫자로 입력해 주세요.',
  ],
  'ambiguous-number': ambiguous([
    '{text:quoted} can mean {either}. Write it as one of those.',
    '{text:quoted}: 쉼표의 뜻이 분명하지 않습니다. 쉼표 없이 입력해 주세요.',
  ]),
  'not-a-year': ['{text:quoted} is not a year. Write it like 2027.', '{text:quoted}: 2027처럼 연도를 입력해 주세요.'],
  'not-yes-or-no': ['{text:quoted} is neither yes nor no.', '{text:quoted}: 예 또는 아니요로 입력해 주세요.'],
  'not-a-week': [
    '{text:quoted} is not a work week. Write it like: mon-thu 09:00-12:00 13:00-18:00; fri 09:00-13:00',
    '{text:quoted}: “월-금 09:00-12:00 13:00-18:00” 형식으로 입력해 주세요.',
  ],
  'not-shifts': [
    '{text:quoted} is no shift. Write it like 09:00-18:00 or off, or say above what the code stands for.',
    '{text:quoted}: 09:00-18:00 또는 휴무로 적거나, 위의 근무 코드에 뜻을 입력해 주세요.',
    '{text:quoted} is no shift. Write it like 09:00-18:00 or off, or say what each code stands for: ?codes=D=08:00-20:00;N=20:00-08:00',
  ],
  'which-month': [
    '{text:quoted} is not a whole date. Choose the roster’s month above.',
    '{text:quoted}: 몇 년 몇 월인지 알 수 없습니다. 위에서 근무표의 월을 골라 주세요.',
    '{text:quoted} is not a whole date. Send the file with its month, such as ?month=2027-03.',
  ],
  'other-month': [
    '{text:quoted} is not in the month that was given. Check the month and the date order, or write it like 2027-03-08.',
    '{text:quoted}: 고른 월의 날짜가 아닙니다. 월과 날짜 순서를 확인하거나 2027-03-08 형식으로 적어 주세요.',
  ],
  'not-a-rota': [
    '{text:quoted} is not a rota. Write its first date and then its days, like: 2027-03-01: 08:00-20:00 x2; off x2; 20:00-08:00 x2; off x2',
    '{text:quoted}: “2027-03-01: 08:00-20:00 x2; 휴무 x2; 20:00-08:00 x2; 휴무 x2”처럼 주기의 첫날과 날마다의 근무를 입력해 주세요.',
  ],
  'not-a-membership': [
    '{text:quoted} is not a policy with its first day. Write it like: PTO 2027-01-01 | Summer 2027-01-01~2028-12-31',
    '{text:quoted}: “리프레시 2027-01-01 | 하계휴가 2027-01-01~2028-12-31”처럼 정책 이름과 적용 시작일을 입력해 주세요.',
  ],
  'not-as-exported': [
    '{text:quoted} is not as an export writes it. Put the exported value back, or leave the cell blank.',
    '{text:quoted}: 내보낸 형식과 다릅니다. 원래 값으로 되돌리거나 비워 주세요.',
  ],
} as const satisfies Sentences;

export type Repeatable = 'employee' | 'permit' | 'plan' | 'holiday' | 'date of an employee';

const OPEN_QUOTE =
  'a quotation mark that is not closed. Put no space before a quoted cell, and inside it write one as two: ""';

const ROW_FAULTS = {
  /** A field's own rule, or a rule that the API has too. */
  'invalid-field': ({ issue }: { issue: FieldError }, reader) => {
    if (reader.language !== 'api') return describeFieldError(issue, reader);
    return issue.given ? `${issue.message}. The row has ${JSON.stringify(issue.given)}` : issue.message;
  },
  refused: ({ problem }: { problem: ProblemFact }, reader) => describeProblem(problem, reader),

  'open-quote': [`has ${OPEN_QUOTE}`, '큰따옴표가 닫히지 않았습니다.'],
  'long-row': [
    `is longer than {most:number} characters, or has ${OPEN_QUOTE}`,
    '행이 너무 길거나 큰따옴표가 닫히지 않았습니다.',
  ],
  'extra-cells': [
    'The row has more cells than the header. Name every column, and put a cell that holds {delimiter:quoted} in quotation marks.',
    '머리글보다 칸이 많습니다. {delimiter:quoted} 문자가 든 값은 큰따옴표로 감싸 주세요.',
  ],
  'total-row': [
    'This looks like a total or a remark. Delete that row, or fill in its details.',
    '합계나 비고 행으로 보입니다. 이 행을 지워 주세요.',
  ],
  repeat: (values: { first: number; of: Repeatable }, reader) =>
    reader.say(
      values.of === 'permit'
        ? [
            'This repeats row {first:digits}. Add the two up, or tell them apart by names in a column permit.',
            '{first:digits}행과 중복됩니다. 일수를 합치거나 “부여명” 열에 서로 다른 이름을 적어 주세요.',
          ]
        : ['This repeats row {first:digits}. Keep one row for each {of}.', '{first:digits}행과 중복됩니다.'],
      values,
    ),
  'lost-zeros': [
    '{employeeId} is unknown, but {twin} exists. Format the column as text so that leading zeros stay. If this is another person, add them on their own first.',
    '{employeeId} 사번은 없고 {twin} 사번이 있습니다. 앞자리 0을 확인해 주세요.',
  ],
  'twin-ids': [
    'The file has both {employeeId} and {twin}, which would make two people. Format the column as text so that leading zeros stay. If they are two people, add this one on their own first.',
    '파일에 {employeeId} 사번과 {twin} 사번이 함께 있어 두 사람으로 등록됩니다. 앞자리 0을 확인해 주세요.',
  ],
  // It names nobody, because an answer can be kept.
  erased: [
    'This employee has been erased, and a file does not bring them back. Delete the row. If they have returned, add them on their own first.',
    '개인정보가 삭제된 직원이어서 파일로는 다시 등록할 수 없습니다. 이 행을 지우거나, 재입사자라면 직원 화면에서 먼저 추가해 주세요.',
    'This employee has been erased, and a file does not bring them back. Delete the row. If they have returned, add them by PUT first.',
  ],
  'leaving-date': [
    'This date can mean the last working day or the day after it. Check which it is, and name the column lastWorkingDay (마지막 근무일).',
    '마지막 근무일인지 그다음 날인지 확인한 뒤, 열 이름을 “마지막 근무일”로 바꿔 주세요.',
  ],

  'no-balance': [
    '{leaveType:type} needs no balance, so a permit would have no effect. Delete the row, or give the type a balance first.',
    '{leaveType:type}: 잔여 일수를 관리하지 않는 휴가 종류여서 부여할 수 없습니다. 이 행을 지우거나 휴가 종류 설정을 먼저 바꿔 주세요.',
  ],
  'remaining-differs': (values: { remaining: number; left: number; unread: string[] }, reader) => {
    const differs = reader.say(
      [
        'The row’s other figures leave {left:number}, not {remaining:number}.',
        '다른 열로 계산한 잔여 일수는 {left:number}일로, 적힌 {remaining:number}일과 다릅니다.',
      ],
      values,
    );
    const advice: Phrase =
      values.unread.length > 0
        ? [
            'These columns were not read: {unread:list}. If one of them counts, name it used, carriedIn, corrected, paidOut or lapsed.',
            '읽지 않은 열: {unread:list}. 계산에 들어가는 열이라면 이름을 사용일수, 이월일수, 조정일수, 수당 지급일수, 소멸일수 중 하나로 바꿔 주세요.',
          ]
        : ['Every column was read, so correct one of the figures.', '모든 열을 읽었으니 숫자를 확인해 주세요.'];
    return `${differs} ${reader.say(advice, values)}`;
  },
  'granted-by-accrual': [
    'Statutory accrual or a policy grants the days of {validFrom} to {validTo} too. Move the employee’s accrualFrom, or their policy’s first day, past {validFrom}, and past every grant that this row counts. If these are extra or carried days, name the permit in a column permit.',
    '{validFrom} ~ {validTo} 연차는 자동 부여되므로 중복됩니다. 직원의 자동 부여 시작일(또는 부여 정책의 적용 시작일)을 이 행에 든 연차가 모두 발생한 뒤로 옮겨 주세요. 추가로 주거나 이월한 휴가라면 “부여명” 열에 이름을 적어 주세요.',
  ],
  'carried-differs': [
    'The ledger has {days:number} carried into this period. Give that figure, and post any difference as a correction.',
    '원장에는 이 기간으로 {days:exactDays}이 이월되어 있습니다. 그 일수를 적고, 차이는 직원 화면에서 조정해 주세요.',
  ],
  'carried-twice': [
    'The carried days have a row or a permit of their own. Leave this cell blank.',
    '이월 일수가 다른 행이나 부여 내역에 따로 있습니다. 이 칸을 비워 주세요.',
    'These days would go to the permit {permit}, which has a row or days of its own. Leave this cell blank.',
  ],
  'overlapping-permit': [
    'This would add days beside the imported permit {permit} ({validFrom} to {validTo}). To correct that one, put {permit} in a column permit. To add a second, give this row another name there.',
    '이미 가져온 부여({validFrom} ~ {validTo})와 기간이 겹칩니다. 그 부여를 고치려면 “부여명” 열에 {permit}을(를), 따로 더 부여하려면 다른 이름을 적어 주세요.',
  ],
  'used-over-days': [
    '{used:number} used must not be more than days. Take leave that was used in advance off a later permit.',
    '사용 일수({used:number}일)가 부여 일수보다 많습니다.',
  ],
  'used-and-planned': [
    'This counts the leave up to {usedThrough}, but the leave of {startDate} was imported as a plan. Take such days out of used, and set usedThrough to a day before them.',
    '사용 일수는 {usedThrough}까지의 휴가를 뜻하는데, {startDate} 휴가는 신청 내역으로 이미 가져왔습니다. 사용 일수에서 빼고 “사용일수 기준일” 열에 그보다 앞선 날짜를 적어 주세요.',
  ],
  'adjustment-differs': [
    'This is {days:number} in the ledger. Leave the cell blank, and post any change as an adjustment.',
    '원장에는 {days:exactDays}로 기록되어 있습니다. 칸을 비우고 직원 화면에서 조정해 주세요.',
  ],
  'not-accrued': [
    'This name is kept for statutory accrual, which does not grant it. Import the employees’ accrual first, or use another name.',
    '연차 자동 부여에 쓰이는 이름입니다. 직원 명단을 먼저 가져오거나 다른 이름을 써 주세요.',
  ],
  'not-by-policy': [
    'This name is kept for the policy {policy}, which does not grant it. Add that policy and import the employees first, or use another name.',
    '부여 정책({policy})에 쓰이는 이름입니다. 그 정책을 만들고 직원 명단을 먼저 가져오거나 다른 이름을 써 주세요.',
  ],
  'accrual-differs': [
    'The accrual gives {days:exactDays} from {validFrom:date} to {validTo:date}. Put any difference in a column “Corrected”.',
    '자동 부여된 휴가는 {days:exactDays}({validFrom:date} ~ {validTo:date})입니다. 차이는 “조정일수” 열에 적어 주세요.',
    'The accrual gives {days:days} from {validFrom} to {validTo}, as {permit}. Put any difference in the column corrected.',
  ],

  'beyond-capped-balance': [
    'From {since} this employee’s leave needs {days:days} more than their policy grants under its cap. Correct the leave, or grant more first.',
    '{since}부터 보유 한도 안에서 부여되는 일수보다 {days:days}을 더 씁니다. 신청 내역을 고치거나 휴가를 먼저 더 부여해 주세요.',
  ],
  'planned-and-used': [
    'This is counted already: “Used” in the permits file holds the leave up to {usedThrough:date}. Remove this row, or import that permit again with a lower “Used” and an earlier “Used through”.',
    '{usedThrough:date}까지의 휴가는 가져온 부여 내역의 사용 일수에 이미 들어 있습니다. 이 행을 지우거나, 부여 내역의 “사용일수 기준일”을 앞당겨 다시 가져와 주세요.',
    'This is counted already: the imported used of permit {permit} holds the leave up to {usedThrough}. Remove this row, or import that permit again with a lower used and an earlier usedThrough.',
  ],
  'which-half': [
    'This does not say which half. Write 오전반차 or 오후반차, or put am or pm in a column part. Both count 0.5 days, so either will do for past leave whose time is not known.',
    '오전인지 오후인지 알 수 없습니다. 오전반차 또는 오후반차로 적어 주세요. 둘 다 0.5일이므로, 시간대를 모르는 지난 휴가는 어느 쪽으로 적어도 됩니다.',
  ],
  'which-quarter': [
    'This does not say which quarter of the day. Write 오전반반차 for the first or 오후반반차 for the last, or give startTime and endTime. Both count 0.25 days, so either will do for past leave whose time is not known.',
    '하루 중 언제인지 알 수 없습니다. 오전반반차(근무일의 처음) 또는 오후반반차(근무일의 끝)로 적거나, 시작시간과 종료시간을 입력해 주세요. 둘 다 0.25일이므로, 시간대를 모르는 지난 휴가는 어느 쪽으로 적어도 됩니다.',
  ],
  'which-part': [
    'This is part of a day, but the row does not say which. Put am or pm in a column part, or give startTime and endTime. For annual leave, the type may also be 오전반차, 오후반차, 오전반반차 or 오후반반차.',
    '하루보다 짧은 휴가인데 언제인지 알 수 없습니다. “반차 구분” 열에 오전 또는 오후를 적거나, 시작시간과 종료시간을 입력해 주세요. 연차라면 휴가종류를 오전반차, 오후반차, 오전반반차, 오후반반차로 적어도 됩니다.',
  ],
  'which-hours': ['This does not say which hours. Give startTime and endTime.', '시작시간과 종료시간을 입력해 주세요.'],
  'half-of-several': ['Part of a day cannot span several dates.', '반차·반반차는 시작일과 종료일이 같아야 합니다.'],
  'moved-plan': [
    'This belongs to a plan with other details. An import does not move a plan: cancel it, and add a row without a planId.',
    '가져오기로는 신청 내용을 바꿀 수 없습니다. 신청을 취소한 뒤 신청 ID 없이 새 행으로 적어 주세요.',
  ],
  'decided-otherwise': [
    'The plan {planId:id} is {status:status}, and an import does not change that. Decide or cancel the plan itself.',
    '이미 {status:status} 상태인 신청이며, 가져오기로는 바꿀 수 없습니다.',
  ],

  'several-days': [
    'This runs from {startDate} to {endDate}. Write one row for each date that is free.',
    '휴일은 하루에 한 행씩 적어 주세요.',
  ],
  'damaged-event': [
    'The event that begins on this line has no readable start and end.',
    '이 줄에서 시작하는 일정의 시작일이나 종료일을 읽을 수 없습니다.',
  ],
  'unknown-recurrence': [
    'The event that begins on this line repeats by a rule that is not read, such as a lunar one. Make each date an event of its own.',
    '이 줄에서 시작하는 일정의 반복 규칙(음력 반복 등)은 읽을 수 없습니다. 날짜마다 일정을 따로 만들어 주세요.',
  ],
} as const satisfies Sentences;

const FAULTS = { ...FILE_FAULTS, ...CELL_FAULTS, ...ROW_FAULTS };

export type FileFault = FactOf<typeof FAULTS>;
export const describeFileFault = describer(FAULTS);

/** `column` is as the file's header spells it. */
export type RowError = FileFault & { row: number; column: string | null; message: string };

const ROWS_NAMED = 30;

const aboutRows =
  (doubt: Phrase) =>
  ({ rows }: { rows: number[] }, reader: Reader) => {
    const named = rows.slice(0, ROWS_NAMED);
    const more = rows.length - named.length;
    const which =
      more > 0
        ? reader.say(['Rows {named:list} and {more:number} more', '{named:list}행 외 {more:number}건'], { named, more })
        : reader.say([rows.length > 1 ? 'Rows {named:list}' : 'Row {named:list}', '{named:list}행'], { named });
    return `${which}: ${reader.say(doubt, {})}`;
  };

/** A calendar's events go by their names. `lastYear` is how far repeating ones were followed. */
const aboutEvents =
  (remark: Phrase) =>
  ({ names, lastYear = 0 }: { names: string[]; lastYear?: number }, reader: Reader) =>
    `${reader.say(remark, { lastYear })} ${names.join(', ')}`;

const WARNINGS = {
  'other-sheets': [
    'Only the sheet {sheet} was read, not {others:list}.',
    '{sheet} 시트만 읽었습니다. 읽지 않은 시트: {others:list}',
  ],
  'hidden-rows': aboutRows([
    'hidden or filtered out in the sheet, and imported all the same.',
    '시트에서 숨겨진 행도 함께 가져옵니다.',
  ]),
  'hidden-columns': [
    'These columns are hidden in the sheet, and imported all the same: {columns:list}.',
    '숨겨진 열도 함께 가져옵니다: {columns:list}',
  ],
  'new-employees': aboutRows([
    'the employee was not known, and is added with an id alone.',
    '등록되지 않은 직원이 사번만으로 새로 등록됩니다.',
  ]),
  'same-period': aboutRows([
    'these days come on top of a permit with the same type and period. Check that they are not the same days.',
    '종류와 기간이 같은 부여가 이미 있습니다. 중복이 아닌지 확인해 주세요.',
  ]),
  'within-grant': aboutRows([
    'these days come on top of a statutory or policy grant that is valid on their first day. If they are its balance, move accrualFrom, or the policy’s first day, past that grant’s first day.',
    '같은 시기에 자동 부여된 연차에 더해집니다. 그 연차의 잔여분이라면 자동 부여 시작일을 뒤로 옮겨 주세요.',
  ]),
  'accrual-stands': aboutRows([
    'statutory accrual gives other days, and those stand. They follow attendance once the leave plans are imported.',
    '자동 부여된 일수가 파일과 달라 자동 부여 일수를 유지합니다. 휴가 신청 내역을 가져오면 출근율이 반영됩니다.',
  ]),
  'policy-stands': aboutRows([
    'the policy gives other days, and those stand. Under a cap, they follow the leave plans once those are imported.',
    '부여 정책의 일수가 파일과 달라 정책의 일수를 유지합니다. 보유 한도가 있는 정책은 휴가 신청 내역을 가져오면 다시 계산됩니다.',
  ]),
  'hours-unread': aboutRows([
    'hours does not agree with days and dayHours, so only days was read.',
    '부여 시간이 일수와 맞지 않아 일수만 읽었습니다.',
  ]),
  'no-status': aboutRows([
    'without a status, the days are only reserved. Give leave that was taken the status Approved.',
    '상태가 없어 일수만 예약됩니다. 이미 사용한 휴가는 상태를 “승인”으로 적어 주세요.',
  ]),
  'no-document': aboutRows([
    'without an approvalId, no decision can find a pending request. It is Planned, and its days are reserved until HR approves or cancels it.',
    '결재번호가 없어 결재 결과를 받을 수 없습니다. 상신 전 상태로 일수만 예약되니 직접 승인하거나 취소해 주세요.',
  ]),
  'part-time-rota': aboutRows([
    'the rota has fewer hours than fullTimeHours, so it counts as part time. For a full-timer, write (clear) there.',
    '교대 근무 시간이 “통상 근로시간(주)”보다 적어 단시간 근로자로 계산합니다. 통상 근로자라면 그 칸에 (clear)를 적어 주세요.',
  ]),
  'dates-left': aboutRows([
    'some dates give no shift, and stay as they are. For a free day, write off.',
    '근무가 적히지 않은 날짜는 그대로 둡니다. 쉬는 날은 “휴무”로 적어 주세요.',
  ]),
  'new-days-off': aboutEvents([
    'These become days off, so check that nobody works on them:',
    '새로 휴일이 되는 일정입니다. 근무하는 날이 없는지 확인해 주세요:',
  ]),
  observances: aboutEvents([
    'These are observances and no days off, so they are left out:',
    '쉬는 날이 아닌 기념일이어서 가져오지 않습니다:',
  ]),
  'regional-holidays': aboutEvents([
    'These are holidays in only some regions, so they are left out:',
    '일부 지역만의 휴일이어서 가져오지 않습니다:',
  ]),
  'timed-events': aboutEvents([
    'These are not all-day events, so they are left out:',
    '종일 일정이 아니어서 가져오지 않습니다:',
  ]),
  'repeats-on': aboutEvents([
    'These go on repeating, but are imported only to the end of {lastYear:digits}:',
    '계속 반복되는 일정이며 {lastYear:digits}년까지만 가져옵니다:',
  ]),
  'public-holiday-stays': aboutRows([
    'the public holiday stays. To remove it too, put yes in a column hidesPublic.',
    '공휴일은 그대로 유지됩니다. 공휴일도 없애려면 “공휴일 제외” 열에 yes를 적어 주세요.',
  ]),
  'year-covered': (values: { region: string; year: number; lacks: string[] }, reader) => {
    const covered = reader.say(
      [
        'Leave can be booked in {region} {year:digits}. Any date that is not imported is a normal day.',
        '{region} {year:digits}년 휴가를 신청할 수 있게 됩니다. 파일에 없는 날은 휴일이 아닙니다.',
        '{region} {year:digits} becomes covered: leave can be booked in it, and any date that was not imported is a normal day.',
      ],
      values,
    );
    if (values.lacks.length === 0) return covered;
    return `${covered} ${reader.say(['It lacks these usual holidays: {lacks:list}.', '매년 있는 공휴일 중 빠진 날: {lacks:list}'], values)}`;
  },
  'year-not-covered': [
    'No leave can be booked in {region} {year:digits} yet. If the file has all of its public holidays, enter {year:digits} above.',
    '{region} {year:digits}년 휴가는 아직 신청할 수 없습니다. 파일에 그해 공휴일이 모두 들어 있다면 위에 {year:digits}을(를) 입력해 주세요.',
    '{region} {year:digits} stays without a calendar. Once you have all of its public holidays, import them with completeYear={year:digits}.',
  ],
} as const satisfies Sentences;

export type Warning = FactOf<typeof WARNINGS>;
export const describeWarning = describer(WARNINGS);
