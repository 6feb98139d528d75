// The rules of a type or a team in words, one short sentence each.
import type { LeaveType, Team } from '../../api/types.js';
import { formatDayOfYear, formatDays, formatRange } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';

export type TypeRules = LeaveType['rules'];
export type Blackout = Team['blackouts'][number];

const t = translator({
  ahead: ['Ask at least {days} ahead', '{days} 전까지 신청'],
  back: ['Backdated by at most {days}', '소급 신청은 {days}까지'],
  notBack: ['No backdating', '소급 신청 불가'],
  season: ['Only from {from} to {to}', '{from} ~ {to}에만 사용'],
  regions: ['Only in {regions}', '{regions} 지역만'],
  staffOnly: ['Only HR enters or cancels it', '인사 담당자만 등록·취소'],
  maxAway: ['At most {count} of the team away on one date', '부서에서 하루 {count}명까지 휴가'],
  blackout: ['No leave: {blackout}', '휴가 제한: {blackout}'],
});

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
