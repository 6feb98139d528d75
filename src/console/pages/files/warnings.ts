// What an import points out about a file that it accepts.
import type { Warning } from '../../../files/wording/warnings.rules.js';
import { formatNumber } from '../../text/format.js';
import { say, wording, type Phrase } from '../../text/language.js';

const ROWS_NAMED = 30;

const aboutRows =
  (doubt: Phrase) =>
  ({ rows }: { rows: number[] }) => {
    const named = rows.slice(0, ROWS_NAMED).join(', ');
    const more = rows.length - ROWS_NAMED;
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
  'public-holiday-stays': aboutRows([
    'the public holiday stays. To remove it too, put yes in a column hidesPublic.',
    '공휴일은 그대로 유지됩니다. 공휴일도 없애려면 “공휴일 제외” 열에 yes를 적어 주세요.',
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
