import type { Basis, PolicyBasis, StatutoryBasis } from '../../api/types.js';
import { formatDays, formatHours, formatLeave, formatNumber, formatRange } from '../../text/format.js';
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
  step: ['The policy “{policy}” gives {amount} for a period.', '“{policy}” 정책: 주기마다 {amount}'],
  laterStep: [
    'After {months} months of service, the policy “{policy}” gives {amount} for a period.',
    '“{policy}” 정책: 근속 {months}개월부터 주기마다 {amount}',
  ],
  once: [
    'After {months} months of service, the policy “{policy}” gives {amount} once.',
    '“{policy}” 정책: 근속 {months}개월에 한 번 {amount}',
  ],
  joining: ['It began during the period, so {share} count.', '주기 도중에 시작해 {share}만 반영합니다.'],
  leaving: ['They leave during the period, so {share} count.', '주기 도중에 퇴사해 {share}만 반영합니다.'],
  days: ['{counted} of {of} days', '{of}일 중 {counted}일'],
  'started-months': ['{counted} started months of {of}', '{of}개월 중 하루라도 재직한 {counted}개월'],
  'full-months': ['{counted} full months of {of}', '{of}개월 중 모두 재직한 {counted}개월'],
  workingDays: [
    'They work {count} days a week, where 5 earn all of it.',
    '주 5일 대비 주 {count}일 근무에 비례합니다.',
  ],
  roundedUpTo: ['That makes {days}, rounded up to a multiple of {multiple}.', '합계 {days}({multiple} 단위 올림)'],
  capped: [
    'They hold {held} on that day, so the cap of {cap} cuts it.',
    '부여일에 {held}을 보유해, 보유 한도 {cap}을 넘는 만큼은 부여하지 않습니다.',
  ],
});

function attendanceText({
  rule,
  scheduled,
  excluded,
  absent,
  days,
}: NonNullable<StatutoryBasis['attendance']>): string {
  if (scheduled === null) return t('noneMissed');
  const counts = { scheduled: formatNumber(scheduled), excluded: formatNumber(excluded), absent: formatNumber(absent) };
  return `${t('attendance', counts)} ${t(rule, { days: formatDays(days) })}`;
}

/** Also as the permit's line writes it, where that differs. */
function totalText(hours: number, dayHours?: number): string {
  const inHours = formatHours(hours);
  const inDays = dayHours ? formatLeave(hours / dayHours, hours) : inHours;
  return inDays === inHours ? inHours : `${inHours} (${inDays})`;
}

const statutoryLines = (
  { earnedFrom, earnedTo, seniority: { years, days }, attendance, hours }: StatutoryBasis,
  dayHours?: number,
) => [
  t('earned', { range: formatRange(earnedFrom, earnedTo) }),
  t(years > 0 ? 'seniority' : 'firstYear', { years, days: formatDays(days) }),
  ...(attendance ? [attendanceText(attendance)] : []),
  ...(attendance?.earnedBefore ? [t('earnedBefore', { months: attendance.earnedBefore })] : []),
  ...(hours.parts ?? []).map(({ from, to, weeklyHours, hoursADay }) =>
    t('part', { range: formatRange(from, to), weekly: formatHours(weeklyHours), day: formatHours(hoursADay) }),
  ),
  t(hours.roundedUp ? 'roundedUp' : 'total', { hours: totalText(hours.total, dayHours) }),
];

function policyLines(basis: PolicyBasis, dayHours?: number): string[] {
  const { policy, step, workingDays, roundUpTo, cap } = basis;
  const amount = step.days === undefined ? formatHours(step.hours ?? 0) : formatDays(step.days);
  const leaveText = (days: number) => formatLeave(days, dayHours && days * dayHours);
  const days = leaveText(basis.days);
  const shares = (['joining', 'leaving'] as const).flatMap((cut) => {
    const share = basis[cut];
    return share ? t(cut, { share: t(share.by, { counted: share.counted, of: share.of }) }) : [];
  });
  return [
    t('earned', { range: formatRange(basis.earnedFrom, basis.earnedTo) }),
    t(step.once ? 'once' : step.afterMonths > 0 ? 'laterStep' : 'step', { policy, amount, months: step.afterMonths }),
    ...shares,
    ...(workingDays === undefined ? [] : [t('workingDays', { count: formatNumber(workingDays) })]),
    roundUpTo ? t('roundedUpTo', { days, multiple: formatDays(roundUpTo) }) : t('total', { hours: days }),
    ...(cap ? [t('capped', { held: leaveText(cap.held), cap: formatDays(cap.days) })] : []),
  ];
}

const linesOf = (basis: Basis, dayHours?: number) =>
  'policy' in basis ? policyLines(basis, dayHours) : statutoryLines(basis, dayHours);

/** Why a statutory or policy grant has its size. `dayHours` is the length of a day when it was granted. */
export function BasisNote({ basis, kept, dayHours }: { basis: Basis | null; kept?: boolean; dayHours?: number }) {
  if (!basis && !kept) return null;
  return (
    <details class="basis">
      <summary>{t('why')}</summary>
      <ul>
        {[...(basis ? linesOf(basis, dayHours) : []), ...(kept ? [t('kept')] : [])].map((line) => (
          <li>{line}</li>
        ))}
      </ul>
    </details>
  );
}
