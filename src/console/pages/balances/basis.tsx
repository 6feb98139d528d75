import type { Basis } from '../../api/types.js';
import { formatDays, formatHours, formatNumber, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import './balances.css';

const t = translator({
  why: ['How this was worked out', '산정 근거'],
  earned: ['Earned {range}.', '산정 기간: {range}'],
  seniority: ['Year {years} of service gives {days}.', '근속 {years}년: {days}'],
  firstYear: ['The first year gives {days} for this period.', '입사 첫해의 이 기간: {days}'],
  noneMissed: ['No absence counts against it.', '출근율에 반영되는 결근·휴직이 없습니다.'],
  attendance: [
    'Of {scheduled} working days, {excluded} were excluded and {absent} absent.',
    '소정근로일 {scheduled}일 중 제외 {excluded}일, 결근 {absent}일.',
  ],
  full: ['That is enough for all of it.', '출근 요건을 채워 전부 부여합니다.'],
  'pro-rata': ['The excluded days reduce it in proportion, to {days}.', '제외 기간에 비례해 {days}을 부여합니다.'],
  'by-month': ['Only fully attended months earn a day: {days}.', '개근한 달마다 1일씩 {days}을 부여합니다.'],
  earnedBefore: [
    'Months that gave a monthly day do not count again: {months}.',
    '월 단위 연차가 이미 발생한 {months}개월은 다시 세지 않습니다.',
  ],
  part: ['{range}: {weekly} a week, so a day is worth {day}.', '{range}: 주 {weekly} 근무, 1일 = {day}'],
  total: ['That makes {hours}.', '합계 {hours}'],
  roundedUp: ['That makes {hours}, rounded up to an hour.', '합계 {hours}(1시간 단위 올림)'],
  kept: ['It keeps the size that the earlier rules gave it.', '이전 기준으로 산정한 일수를 유지합니다.'],
});

function attendanceText({ rule, scheduled, excluded, absent, days }: NonNullable<Basis['attendance']>): string {
  if (scheduled === null) return t('noneMissed');
  const counts = { scheduled: formatNumber(scheduled), excluded: formatNumber(excluded), absent: formatNumber(absent) };
  return `${t('attendance', counts)} ${t(rule, { days: formatDays(days) })}`;
}

const linesOf = ({ earnedFrom, earnedTo, seniority: { years, days }, attendance, hours }: Basis) => [
  t('earned', { range: formatRange(earnedFrom, earnedTo) }),
  t(years > 0 ? 'seniority' : 'firstYear', { years, days: formatDays(days) }),
  ...(attendance ? [attendanceText(attendance)] : []),
  ...(attendance?.earnedBefore ? [t('earnedBefore', { months: attendance.earnedBefore })] : []),
  ...(hours.parts ?? []).map(({ from, to, weeklyHours, hoursADay }) =>
    t('part', { range: formatRange(from, to), weekly: formatHours(weeklyHours), day: formatHours(hoursADay) }),
  ),
  t(hours.roundedUp ? 'roundedUp' : 'total', { hours: formatHours(hours.total) }),
];

/** Why a statutory grant has its size. */
export function BasisNote({ basis, kept }: { basis: Basis | null; kept?: boolean }) {
  if (!basis && !kept) return null;
  return (
    <details class="basis">
      <summary>{t('why')}</summary>
      <ul>
        {[...(basis ? linesOf(basis) : []), ...(kept ? [t('kept')] : [])].map((line) => (
          <li>{line}</li>
        ))}
      </ul>
    </details>
  );
}
