// A type's limits and rules, and a team's rules, in words.
import type { LeaveType, Team } from '../../api/types.js';
import { formatDayOfYear, formatDays, formatRange } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';

export type TypeRules = LeaveType['rules'];
export type Limit = LeaveType['limits'][number];
export type Blackout = Team['blackouts'][number];

const t = translator({
  'per-month': ['{days} a month', '월 {days}'],
  'per-year': ['{days} a year', '연 {days}'],
  'per-event': ['{days} an event', '사유당 {days}'],
  inPieces: ['{limit}, in up to {pieces} pieces', '{limit}, 최대 {pieces}회'],
  inWindow: ['from {before} before it to {after} after', '발생일 {before} 전부터 {after} 후까지'],
  apart: ['dates under {days} apart are one event', '{days} 미만 간격은 같은 사유'],
  permit: ['The days granted', '부여받은 일수'],
  advance: ['{days} in advance', '당겨 쓰기 {days}'],

  ahead: ['Ask at least {days} ahead', '{days} 전까지 신청'],
  back: ['Backdated by at most {days}', '소급 신청은 {days}까지'],
  notBack: ['No backdating', '소급 신청 불가'],
  season: ['Only from {from} to {to}', '{from} ~ {to}에만 사용'],
  regions: ['Only in {regions}', '{regions} 지역만'],
  staffOnly: ['Only HR enters or cancels it', '인사 담당자만 등록·취소'],
  maxAway: ['At most {count} of the team away on one date', '부서에서 하루 {count}명까지 휴가'],
  blackout: ['No leave: {blackout}', '휴가 제한: {blackout}'],
});

/** For the list and the form. */
export const typeWord = translator({
  add: ['Add leave type', '휴가 종류 추가'],
  counts: ['Counts', '일수 계산'],
  attendance: ['Attendance', '출근율 반영'],
  confidential: ['Confidential', '비공개'],
});

export const countingName = glossary<LeaveType['counts']>({
  'working-days': ['Working days', '근무일'],
  'calendar-days': ['Calendar days', '달력일'],
});

export const attendanceName = glossary<LeaveType['attendance']>({
  attended: ['Attended', '출근으로 봄'],
  excluded: ['Excluded', '소정근로일에서 제외'],
  absent: ['Absent', '결근'],
});

export function limitText({ per, days, pieces, window, apartDays }: Limit): string {
  const limit = t(`per-${per}`, { days: formatDays(days) });
  const parts = [
    pieces ? t('inPieces', { limit, pieces }) : limit,
    window && t('inWindow', { before: formatDays(window.before), after: formatDays(window.after) }),
    apartDays && t('apart', { days: formatDays(apartDays) }),
  ];
  return parts.filter(Boolean).join(', ');
}

export function limitTexts({ needsBalance, advanceDays, limits }: LeaveType): string[] {
  const advance = advanceDays > 0 ? [t('advance', { days: formatDays(advanceDays) })] : [];
  return [...(needsBalance ? [t('permit'), ...advance] : []), ...limits.map(limitText)];
}

export const unitName = glossary<NonNullable<TypeRules['unit']>>({
  day: ['Whole days only', '하루 단위'],
  'half-day': ['Whole or half days', '반일 단위'],
  hour: ['Whole days or whole hours', '1시간 단위'],
});

const noticeText = (days: number) =>
  t(days > 0 ? 'ahead' : days < 0 ? 'back' : 'notBack', { days: formatDays(Math.abs(days)) });

export const typeRuleTexts = ({ unit, noticeDays, season, regions, selfService }: TypeRules): string[] =>
  [
    unit && unitName(unit),
    noticeDays !== undefined && noticeText(noticeDays),
    season && t('season', { from: formatDayOfYear(season.from), to: formatDayOfYear(season.to) }),
    regions && t('regions', { regions: regions.join(', ') }),
    selfService === false && t('staffOnly'),
  ].filter((text) => typeof text === 'string');

export const blackoutText = ({ from, to, name }: Blackout) => formatRange(from, to) + (name ? ` (${name})` : '');

/** Without the blackouts that ended before `since`. */
export const teamRuleTexts = ({ maxAway, blackouts }: Team, since = ''): string[] => [
  ...(maxAway === null ? [] : [t('maxAway', { count: maxAway })]),
  ...blackouts.filter(({ to }) => to >= since).map((blackout) => t('blackout', { blackout: blackoutText(blackout) })),
];
