// The usual columns of each file that can be imported: as a blank file, and as a list with examples.
import { useState } from 'preact/hooks';
import type { Phrase } from '../../../base/sentences/reader.js';
import { download } from '../../api/client.js';
import { say, translator } from '../../text/language.js';
import { Table } from '../../ui/table.js';
import './blank-file.css';

const t = translator({
  download: ['Download a blank file', '빈 양식 내려받기'],
  howToFill: ['How to fill it in', '작성 방법'],
  blanks: [
    'A blank cell changes nothing, and columns that you do not need can go. To keep the zeros of an ID such as 00101, format its column as text first, and save as xlsx.',
    '빈칸은 아무것도 바꾸지 않으며, 필요 없는 열은 지워도 됩니다. 00101 같은 사번의 앞자리 0이 지워지지 않도록, 그 열의 셀 서식을 텍스트로 바꾼 뒤 입력하고 xlsx로 저장하세요.',
  ],
  column: ['Column', '열'],
  example: ['Example', '예'],
  note: ['Note', '설명'],
});

interface BlankColumn {
  heading: Phrase;
  example: Phrase;
  note?: Phrase;
}

const column = (heading: Phrase, example: Phrase | string, note?: Phrase): BlankColumn => ({
  heading,
  example: typeof example === 'string' ? [example, example] : example,
  note,
});

const REQUIRED: Phrase = ['Required.', '필수입니다.'];
const EMPLOYEE_ID = column(['Employee ID', '사번'], 'E1001', REQUIRED);
const NAME = column(['Name', '이름'], ['Hong Gildong', '홍길동']);
const LEAVE_TYPE = column(['Leave type', '휴가종류'], ['Annual', '연차']);
const PART = ['am or pm, for half a day.', '반일이면 오전 또는 오후로 적습니다.'] as const;

const EMPLOYEES = {
  employeeId: EMPLOYEE_ID,
  name: NAME,
  team: column(['Team', '부서'], ['Sales', '영업팀']),
  hiredOn: column(['Hired on', '입사일'], '2024-03-04', [
    'Needed for automatic grants.',
    '연차를 자동으로 부여하려면 필요합니다.',
  ]),
  lastWorkingDay: column(['Last working day', '마지막 근무일'], '2028-06-30', [
    'Only for a leaver.',
    '퇴사자만 적습니다.',
  ]),
  accrual: column(
    ['Accrual', '연차 기준'],
    ['kr-fiscal-year', '회계연도'],
    [
      'Grants Korea’s statutory leave. Or kr-hire-date.',
      '법정 연차를 자동으로 부여합니다. 회계연도 또는 입사일로 적습니다.',
    ],
  ),
  accrualFrom: column(['Accrual from', '자동 부여 시작일'], '2027-03-02', [
    'Required with Accrual: the day on which you go live. Earlier grants go in the permits file.',
    '연차 기준을 적었다면 필수입니다. Leavebook으로 관리를 시작하는 날로 하고, 그 전에 발생한 연차는 ‘휴가 부여 내역’ 파일로 가져옵니다.',
  ]),
  email: column(['Email', '회사 이메일'], 'name@example.com', [
    'For mail and sign-in.',
    '메일 알림과 로그인에 씁니다.',
  ]),
  language: column(['Mail language', '메일 언어'], ['English', '한국어']),
  workWeek: column(
    ['Work week', '근무시간표'],
    ['mon-thu 09:00-12:00 13:00-18:00', '월-목 09:00-12:00 13:00-18:00'],
    ['Only if it is not Monday to Friday, 09:00 to 18:00.', '월~금 09:00~18:00 근무가 아닐 때만 적습니다.'],
  ),
  rota: column(
    ['Rota', '교대 근무 주기'],
    ['2027-03-01: 08:00-20:00 x2; off x2', '2027-03-01: 08:00-20:00 x2; 휴무 x2'],
    [
      'In place of a work week: the cycle’s first date, and then its days.',
      '근무시간표 대신 적습니다. 주기의 첫날에 이어 날마다의 근무를 적습니다.',
    ],
  ),
  worksHolidays: column(['Works holidays', '공휴일 근무'], ['no', '아니요']),
  policies: column(
    ['Grant policies', '부여 정책'],
    ['Refresh 2027-03-02', '리프레시 2027-03-02'],
    [
      'A policy that you have added, and its first day. Put | between several.',
      '미리 만든 정책의 이름과 적용 시작일입니다. 여러 개는 |로 구분합니다.',
    ],
  ),
  leads: column(
    ['Leads', '관리 부서'],
    ['Sales', '영업팀'],
    ['The teams that they lead, with ; between.', '팀장으로서 맡은 부서입니다. 여러 개는 ;로 구분합니다.'],
  ),
  aliases: column(['Aliases', '다른 ID'], 'u20417', [
    'Their IDs in the approval system, if those differ.',
    '결재 시스템의 ID가 사번과 다를 때 적습니다.',
  ]),
};

const PERMITS = {
  employeeId: EMPLOYEE_ID,
  leaveType: LEAVE_TYPE,
  year: column(['Year', '연도'], '2027', ['Or else the two dates.', '연도 대신 사용 시작일과 종료일을 적어도 됩니다.']),
  validFrom: column(['Valid from', '사용 시작일'], '2027-01-01'),
  validTo: column(['Valid to', '사용 종료일'], '2027-12-31'),
  days: column(['Days', '발생일수'], '15', REQUIRED),
  carriedIn: column(['Carried in', '이월일수'], '2'),
  used: column(['Used', '사용일수'], '3.5', [
    'Leave that is not in the plans file.',
    '휴가 신청 내역으로 가져오지 않을 휴가의 합계입니다.',
  ]),
  usedThrough: column(['Used through', '사용일수 기준일'], '2027-03-01', [
    'The last day that Used counts.',
    '사용일수에 이날까지의 휴가가 들어 있습니다.',
  ]),
  remaining: column(['Remaining', '잔여일수'], '13.5', [
    'A row is refused if its other figures do not give this.',
    '다른 열로 계산한 값과 다르면 알려 줍니다.',
  ]),
  permit: column(
    ['Permit', '부여명'],
    ['Long service', '장기근속 휴가'],
    ['A name, only for days on top of the year’s own.', '그해의 연차 외에 추가로 주는 휴가에만 적습니다.'],
  ),
};

const LEAVE_PLANS = {
  employeeId: EMPLOYEE_ID,
  leaveType: { ...LEAVE_TYPE, note: REQUIRED },
  startDate: column(['Start date', '시작일'], '2027-03-09', REQUIRED),
  endDate: column(['End date', '종료일'], '2027-03-09', [
    'Required, also for a single day.',
    '하루짜리 휴가도 필수입니다.',
  ]),
  part: column(['Part', '반차 구분'], ['pm', '오후'], PART),
  startTime: column(['Start time', '시작시간'], '14:00', [
    'Only for leave by the hour.',
    '시간 단위 휴가에만 적습니다.',
  ]),
  endTime: column(['End time', '종료시간'], '18:00'),
  leaveDays: column(['Leave days', '휴가일수'], '0.5', [
    'Your own count. A row is refused if Leavebook counts otherwise.',
    '기존 대장의 일수입니다. 계산한 일수와 다르면 알려 줍니다.',
  ]),
  status: column(
    ['Status', '상태'],
    ['Approved', '승인'],
    ['Or InApproval, Rejected or Cancelled.', '승인, 결재중, 반려, 취소 중 하나로 적습니다.'],
  ),
  approvalId: column(['Approval ID', '결재번호'], 'DOC-2027-0041', [
    'Required for a request that still waits for its decision.',
    '결재중인 신청은 필수입니다.',
  ]),
  eventDate: column(['Event date', '사유 발생일'], '2027-03-05', [
    'Only for a type that is limited for each event, such as a birth.',
    '출산처럼 사유마다 한도가 있는 휴가에만 적습니다.',
  ]),
};

const HOLIDAYS = {
  date: column(['Date', '날짜'], '2027-06-14', REQUIRED),
  name: column(['Name', '휴일명'], ['Founding day', '창립기념일'], REQUIRED),
  part: column(['Part', '반일 구분'], ['pm', '오후'], PART),
};

/** It stands for a column for each day of the month. */
const DAYS = column(['1 to 31', '1~31'], '08:00-20:00', [
  'That day’s shifts, off, or a shift code. Choose the month above.',
  '그날의 근무 시간, 휴무 또는 근무 코드를 적습니다. 근무표의 월은 위에서 고릅니다.',
]);

/** By table, and then by field. */
const COLUMNS: Partial<Record<string, Record<string, BlankColumn>>> = {
  employees: EMPLOYEES,
  permits: PERMITS,
  'leave-plans': LEAVE_PLANS,
  holidays: HOLIDAYS,
  shifts: {
    employeeId: EMPLOYEE_ID,
    name: { ...NAME, note: ['For your own use. It is not read.', '확인용이며 가져오지 않습니다.'] },
    days: DAYS,
  },
};

export function blankHeadingOf(table: string, field: string): string | undefined {
  const heading = COLUMNS[table]?.[field]?.heading;
  return heading && say(heading);
}

const Instructions = ({ columns }: { columns: BlankColumn[] }) => (
  <>
    <p class="muted">{t('blanks')}</p>
    <Table
      terse
      rows={columns}
      columns={[
        { title: t('column'), cell: ({ heading }) => <strong>{say(heading)}</strong> },
        { title: t('example'), cell: ({ example }) => say(example) },
        { title: t('note'), cell: ({ note }) => note && <span class="muted">{say(note)}</span> },
      ]}
    />
  </>
);

const DAYS_OF_A_MONTH = Array.from({ length: 31 }, (_, index) => String(index + 1));

export function BlankFile({ table }: { table: string }) {
  const [isOpen, setOpen] = useState(false);
  const columns = Object.values(COLUMNS[table] ?? {});
  const headings = columns.flatMap((each) => (each === DAYS ? DAYS_OF_A_MONTH : say(each.heading)));
  // The byte order mark tells Excel that the text is UTF-8.
  const save = () => download(`${table}.csv`, new Blob([`\uFEFF${headings.join()}\r\n`], { type: 'text/csv' }));
  return (
    <>
      <p>
        <button class="link" onClick={save}>
          {t('download')}
        </button>
      </p>
      <details class="instructions" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{t('howToFill')}</summary>
        {isOpen && <Instructions columns={columns} />}
      </details>
    </>
  );
}
