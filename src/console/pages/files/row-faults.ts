// Why a row is refused, and what an import points out.
import type { Fault } from '../../../files/wording/faults.rules.js';
import type { Warning } from '../../../files/wording/warnings.rules.js';
import { faultText } from '../../text/field-faults.js';
import { formatNumber } from '../../text/format.js';
import { say, wording, type Phrase } from '../../text/language.js';
import { meaningOf } from '../../text/problems.js';
import { statusName } from '../../text/words.js';
import { CELL_WORDING, FILE_WORDING } from './file-faults.js';

const ROWS_NAMED = 30;

export const fileFaultText = wording<Fault>({
  ...FILE_WORDING,
  ...CELL_WORDING,
  'invalid-field': ({ issue }) => faultText(issue),
  refused: ({ problem }) => meaningOf(problem),

  'open-quote': ['A quotation mark is not closed.', '큰따옴표가 닫히지 않았습니다.'],
  'long-row': [
    'The row is too long, or a quotation mark is not closed.',
    '행이 너무 길거나 큰따옴표가 닫히지 않았습니다.',
  ],
  'extra-cells': [
    'The row has more cells than the header. Put a value that holds “{delimiter}” in quotation marks.',
    '머리글보다 칸이 많습니다. “{delimiter}” 문자가 든 값은 큰따옴표로 감싸 주세요.',
  ],
  'total-row': [
    'This looks like a total or a remark. Delete the row.',
    '합계나 비고 행으로 보입니다. 이 행을 지워 주세요.',
  ],
  repeat: ({ first, of }) =>
    say(
      of === 'permit'
        ? [
            'This repeats row {first}. Add the two up, or name them in a column “Permit”.',
            '{first}행과 중복됩니다. 일수를 합치거나 “부여명” 열에 서로 다른 이름을 적어 주세요.',
          ]
        : ['This repeats row {first}.', '{first}행과 중복됩니다.'],
      { first },
    ),
  'lost-zeros': [
    '{employeeId} is unknown, but {twin} exists. Check the leading zeros.',
    '{employeeId} 사번은 없고 {twin} 사번이 있습니다. 앞자리 0을 확인해 주세요.',
  ],

  'overlapping-permit': [
    'This would add days beside the permit imported for {validFrom} to {validTo}. To correct that one, put {permit} in a column “Permit”. To add a second, put another name there.',
    '이미 가져온 부여({validFrom} ~ {validTo})와 기간이 겹칩니다. 그 부여를 고치려면 “부여명” 열에 {permit}을(를), 따로 더 부여하려면 다른 이름을 적어 주세요.',
  ],
  'used-over-days': [
    'The {used} days used are more than those granted.',
    '사용 일수({used}일)가 부여 일수보다 많습니다.',
  ],
  'used-and-planned': [
    '“Used” counts the leave up to {usedThrough}, but that of {startDate} was imported as a plan. Take it out of “Used”, and put an earlier day in a column “Used through”.',
    '사용 일수는 {usedThrough}까지의 휴가를 뜻하는데, {startDate} 휴가는 신청 내역으로 이미 가져왔습니다. 사용 일수에서 빼고 “사용일수 기준일” 열에 그보다 앞선 날짜를 적어 주세요.',
  ],
  'adjustment-differs': [
    'The ledger has {days}. Leave the cell blank, and adjust the permit on the employee’s page.',
    '원장에는 {days}일로 기록되어 있습니다. 칸을 비우고 직원 화면에서 조정해 주세요.',
  ],
  'not-accrued': [
    'This name is kept for statutory leave. Import the employees first, or use another name.',
    '연차 자동 부여에 쓰이는 이름입니다. 직원 명단을 먼저 가져오거나 다른 이름을 써 주세요.',
  ],
  'accrual-differs': [
    'Statutory leave gives {days} days from {validFrom} to {validTo}. Put any difference in a column “Corrected”.',
    '자동 부여된 연차는 {days}일({validFrom} ~ {validTo})입니다. 차이는 “조정일수” 열에 적어 주세요.',
  ],

  'planned-and-used': [
    'Leave up to {usedThrough} is counted already, in “Used” of the permit {permit}. Delete this row, or import that permit again with an earlier “Used through”.',
    '{usedThrough}까지의 휴가는 부여 {permit}의 사용 일수에 이미 들어 있습니다. 이 행을 지우거나, 부여 내역의 “사용일수 기준일”을 앞당겨 다시 가져와 주세요.',
  ],
  'which-half': ['Say which half: put am or pm in a column “Part”.', '오전반차 또는 오후반차로 적어 주세요.'],
  'half-of-several': ['Half a day cannot span several dates.', '반차는 시작일과 종료일이 같아야 합니다.'],
  'moved-plan': [
    'An import does not move a plan. Cancel it, and add a row without its id.',
    '가져오기로는 신청 내용을 바꿀 수 없습니다. 신청을 취소한 뒤 신청 ID 없이 새 행으로 적어 주세요.',
  ],
  'decided-otherwise': ({ status }) =>
    say(
      [
        'The plan is {status}, and an import does not change that.',
        '이미 {status} 상태인 신청이며, 가져오기로는 바꿀 수 없습니다.',
      ],
      { status: statusName(status) },
    ),

  'several-days': ['Write one row for each date that is free.', '휴일은 하루에 한 행씩 적어 주세요.'],
});

const aboutRows =
  (doubt: Phrase) =>
  ({ rows }: { rows: number[] }) => {
    const [named, more] = [rows.slice(0, ROWS_NAMED).join(', '), rows.length - ROWS_NAMED];
    const phrase: Phrase =
      more > 0
        ? ['Rows {named} and {more} more', '{named}행 외 {more}건']
        : [rows.length > 1 ? 'Rows {named}' : 'Row {named}', '{named}행'];
    return `${say(phrase, { named, more: formatNumber(more) })}: ${say(doubt)}`;
  };

export const warningText = wording<Warning>({
  'other-sheets': ({ sheet, others }) =>
    say(['Only the sheet {sheet} was read, not {others}.', '{sheet} 시트만 읽었습니다. 읽지 않은 시트: {others}'], {
      sheet,
      others: others.join(', '),
    }),
  'hidden-rows': aboutRows([
    'hidden in the sheet, and imported all the same.',
    '시트에서 숨겨진 행도 함께 가져옵니다.',
  ]),
  'hidden-columns': ({ columns }) =>
    say(['These hidden columns are imported too: {names}', '숨겨진 열도 함께 가져옵니다: {names}'], {
      names: columns.join(', '),
    }),
  'new-employees': aboutRows([
    'the employee was not known, and is added with an id alone.',
    '등록되지 않은 직원이 사번만으로 새로 등록됩니다.',
  ]),
  'same-period': aboutRows([
    'a permit with this type and period exists. Check that these are not the same days.',
    '종류와 기간이 같은 부여가 이미 있습니다. 중복이 아닌지 확인해 주세요.',
  ]),
  'accrual-stands': aboutRows([
    'statutory leave gives other days, and those stand. They follow attendance once the leave plans are imported.',
    '자동 부여된 일수가 파일과 달라 자동 부여 일수를 유지합니다. 휴가 신청 내역을 가져오면 출근율이 반영됩니다.',
  ]),
  'hours-unread': aboutRows([
    'the hours do not agree with the days, so only the days were read.',
    '부여 시간이 일수와 맞지 않아 일수만 읽었습니다.',
  ]),
  'no-status': aboutRows([
    'without a status, the days are only reserved. Give leave that was taken the status Approved.',
    '상태가 없어 일수만 예약됩니다. 이미 사용한 휴가는 상태를 “승인”으로 적어 주세요.',
  ]),
  'year-covered': ({ region, year, lacks }) =>
    say(
      [
        'Leave can be booked in {region} {year}. Any date that is not imported is a normal day.',
        '{region} {year}년 휴가를 신청할 수 있게 됩니다. 파일에 없는 날은 휴일이 아닙니다.',
      ],
      { region, year },
    ) +
    (lacks.length > 0
      ? say([' These usual holidays are missing: {dates}', ' 매년 있는 공휴일 중 빠진 날: {dates}'], {
          dates: lacks.join(', '),
        })
      : ''),
  'year-not-covered': [
    'No leave can be booked in {region} {year} yet. If the file has all of its public holidays, enter {year} above.',
    '{region} {year}년 휴가는 아직 신청할 수 없습니다. 파일에 그해 공휴일이 모두 들어 있다면 위에 {year}을(를) 입력해 주세요.',
  ],
});
