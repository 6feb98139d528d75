// Policies, memberships and the defaults for new hires, in words.
import type { Membership, NewHireDefaults, Policy, PolicyInput } from '../../api/types.js';
import { formatDate, formatDayOfYear, formatDays, formatHours, formatRange } from '../../text/format.js';
import { say, translator } from '../../text/language.js';
import { accrualName, leaveTypeName, word } from '../../text/words.js';

const t = translator({
  grants: ['{type}: {steps}.', '{type}: {steps}을 부여합니다.'],
  leave: ['Leave', '휴가'],
  regular: ['{amount} {every}', '{every} {amount}'],
  once: ['{amount} once', '한 번만 {amount}'],
  capped: ['{step}, up to a balance of {cap}', '보유 한도 {cap} 안에서 {step}'],
  after: ['after {service}, {step}', '근속 {service}부터 {step}'],
  onceAfter: ['after {service}, {step}', '근속 {service}에 {step}'],

  eachYear: ['each year', '매년'],
  eachMonth: ['each month', '매월'],
  eachWeek: ['each week', '매주'],
  months: ['every {count} months', '{count}개월마다'],
  weeks: ['every {count} weeks', '{count}주마다'],

  fromHire: ['Periods count from the hire date.', '주기는 입사일부터 셉니다.'],
  fromStart: ['Periods count from {service} after the hire date.', '주기는 근속 {service}이 되는 날부터 셉니다.'],
  yearBegins: ['The year begins on {day}.', '한 해는 {day}에 시작합니다.'],
  fromAnchor: ['Periods count from {date}.', '주기는 {date}을 기준으로 셉니다.'],
  atEnd: ['A period’s grant comes on the day after it ends.', '주기가 끝난 다음 날 부여합니다.'],
  joining: ['A new hire’s first period counts {share}.', '입사 후 첫 주기는 {share} 부여합니다.'],
  leaving: ['A leaver’s last period counts {share}.', '퇴직 전 마지막 주기는 {share} 부여합니다.'],
  byWorkingDays: [
    'That is for five working days a week, and other weeks earn in proportion.',
    '주 5일 기준이며, 주 근무일수에 비례합니다.',
  ],
  roundUpTo: ['Each grant is rounded up to a multiple of {days}.', '{days} 단위로 올립니다.'],
  neverLapses: ['It never lapses.', '사용 기한은 없습니다.'],
  toYearEnd: ['It lasts to the end of the policy’s year.', '그 정책 연도가 끝날 때까지 쓸 수 있습니다.'],
  lasts: [
    'It lasts until {span} after the policy’s year began.',
    '그 정책 연도가 시작된 날부터 {span} 동안 쓸 수 있습니다.',
  ],
});

export const shareText = translator<Policy['joining']>({
  whole: ['in full', '전부'],
  days: ['by its days', '일수에 비례해'],
  'started-months': ['by its started months', '시작한 달 수에 비례해'],
  'full-months': ['by its full months', '다 채운 달 수에 비례해'],
});

export const grantAtName = translator<Policy['grantAt']>({
  start: ['At its start', '주기 첫날'],
  end: ['After its end', '주기 종료 후'],
});

export const membershipText = ({ from, to }: Omit<Membership, 'name'>) =>
  to ? formatRange(from, to) : say(['From {date}', '{date}부터'], { date: formatDate(from) });

/** Such as "1 year 6 months". */
function monthsText(count: number): string {
  const years = Math.floor(count / 12);
  const months = count % 12;
  const parts = [
    years > 0 && say([years === 1 ? '{n} year' : '{n} years', '{n}년'], { n: years }),
    (months > 0 || years === 0) && say([months === 1 ? '{n} month' : '{n} months', '{n}개월'], { n: months }),
  ];
  return parts.filter(Boolean).join(' ');
}

type Every = Partial<Record<'months' | 'weeks', number | null>> | null | undefined;

const isYearly = (every: Every) => !every || every.months === 12;

export function everyText(every: Every): string {
  if (isYearly(every)) return t('eachYear');
  if (every?.weeks) return t(every.weeks === 1 ? 'eachWeek' : 'weeks', { count: every.weeks });
  return t(every?.months === 1 ? 'eachMonth' : 'months', { count: every?.months ?? 0 });
}

type Step = PolicyInput['steps'][number];

const amountText = ({ days, hours }: Pick<Step, 'days' | 'hours'>) =>
  hours == null ? formatDays(days ?? 0) : formatHours(hours);

/** Without `every`, it leaves the period unsaid. */
export function stepText(step: Step, every = ''): string {
  const earned = t(step.once ? 'once' : 'regular', { amount: amountText(step), every }).trim();
  const capped = step.cap == null ? earned : t('capped', { step: earned, cap: formatDays(step.cap) });
  if (!step.afterMonths) return capped;
  return t(step.once ? 'onceAfter' : 'after', { step: capped, service: monthsText(step.afterMonths) });
}

/** What it grants, and when. */
export function summaryOf({ leaveType, steps, every }: PolicyInput): string {
  const texts = steps.map((step) => stepText(step, everyText(every)));
  return t('grants', { type: leaveType ? leaveTypeName(leaveType) : t('leave'), steps: texts.join(say(['; ', ', '])) });
}

function periodsText({ anchor, every, steps: [first] }: PolicyInput): string {
  if (!anchor) return first?.afterMonths ? t('fromStart', { service: monthsText(first.afterMonths) }) : t('fromHire');
  if (isYearly(every)) return t('yearBegins', { day: formatDayOfYear(anchor.slice(5)) });
  return t('fromAnchor', { date: formatDate(anchor) });
}

function validityText({ validMonths = 12 }: PolicyInput): string {
  if (validMonths === null) return t('neverLapses');
  return validMonths === 12 ? t('toYearEnd') : t('lasts', { span: monthsText(validMonths) });
}

/** The rest of its terms. Those that are at their default go without saying. */
export function detailsOf(policy: PolicyInput): string {
  const { grantAt, byWorkingDays, roundUpTo } = policy;
  const shares = (['joining', 'leaving'] as const).map((end) => {
    const share = policy[end] ?? 'whole';
    return share !== 'whole' && t(end, { share: shareText(share) });
  });
  const sentences = [
    periodsText(policy),
    grantAt === 'end' && t('atEnd'),
    ...shares,
    byWorkingDays && t('byWorkingDays'),
    roundUpTo && t('roundUpTo', { days: formatDays(roundUpTo) }),
    validityText(policy),
  ];
  return sentences.filter(Boolean).join(' ');
}

export function defaultsText({ accrual, leaveYearStart, policies }: NewHireDefaults): string {
  const parts = [
    accrual && `${word('accrual')}: ${accrualName(accrual)}`,
    leaveYearStart && `${word('leaveYearStart')}: ${formatDayOfYear(leaveYearStart)}`,
    policies.length > 0 && `${word('policies')}: ${policies.join(', ')}`,
  ];
  return parts.filter(Boolean).join(' · ') || word('none');
}
