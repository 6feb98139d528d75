// Why a row is refused.
import type { Fault } from '../../../files/wording/faults.rules.js';
import { faultText } from '../../text/field-faults.js';
import { say, wording } from '../../text/language.js';
import { meaningOf } from '../../text/problems.js';
import { statusName } from '../../text/words.js';
import { CELL_WORDING, FILE_WORDING } from './file-faults.js';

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
