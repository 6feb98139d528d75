// The fields of a rota, and the common ones to start from.
import { weekAround } from '../../../base/dates.js';
import { TICKS_AN_HOUR } from '../../../base/units.js';
import { cycleOf, MAX_ROTA_DAYS } from '../../../calendar/work-week.rules.js';
import { addDays, isWholeDate } from '../../dates.js';
import { formatHours, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { Input } from '../../ui/fields.js';
import { readable, shiftsIn, shiftsText, type Rota } from './shifts.rules.js';

const t = translator({
  examples: ['Start from:', '예시로 시작:'],
  fourTeams: ['4 teams, 2 shifts', '4조2교대'],
  threeTeams: ['3 teams, 2 shifts', '3조2교대'],
  saturdays: ['Alternate Saturdays', '격주 토요일 근무'],
  start: ['Day 1 falls on', '1일차 날짜'],
  length: ['Days in the cycle', '주기(일)'],
  day: ['Day {number}', '{number}일차'],
  averages: ['On average {week} a week, and {day} a working day.', '평균 주 {week}, 근무일 하루 {day}입니다.'],
});

const DAY = '08:00-12:00, 13:00-20:00';
const NIGHT = '20:00-01:00, 02:00-08:00';
const OFFICE_DAYS = Array<string>(5).fill('09:00-12:00, 13:00-18:00');

const EXAMPLES = {
  fourTeams: [DAY, DAY, '', '', NIGHT, NIGHT, '', ''],
  threeTeams: [DAY, DAY, NIGHT, NIGHT, '', ''],
  saturdays: [...OFFICE_DAYS, '09:00-13:00', '', ...OFFICE_DAYS, '', ''],
};
type Example = keyof typeof EXAMPLES;

/** Days past `length` are kept, so that typing a new length loses none. */
export interface TypedRota {
  start: string;
  length: string;
  days: string[];
}

export const exampleRota = (example: Example, date: string): TypedRota => ({
  start: example === 'saturdays' && isWholeDate(date) ? weekAround(date).startDate : date,
  length: String(EXAMPLES[example].length),
  days: EXAMPLES[example],
});

export const asTyped = ({ start, days }: Rota): TypedRota => ({
  start,
  length: String(days.length),
  days: days.map(shiftsText),
});

function daysIn({ length, days }: TypedRota): string[] {
  const count = Math.min(Math.max(Number(length), 1), MAX_ROTA_DAYS);
  return Array.from({ length: count }, (_, index) => days[index] ?? '');
}

export const rotaIn = (typed: TypedRota): Rota => ({ start: typed.start, days: daysIn(typed).map(shiftsIn) });

export function RotaFields({ typed, onTyped }: { typed: TypedRota; onTyped: (typed: TypedRota) => void }) {
  const { start, length, days } = typed;
  const { week, workingDay } = cycleOf(readable(rotaIn(typed)));
  const showsWeekdays = Number(length) % 7 === 0 && isWholeDate(start);
  const labelOf = (index: number) =>
    t('day', { number: index + 1 }) + (showsWeekdays ? ` (${formatWeekday(addDays(start, index))})` : '');
  const setDay = (index: number, text: string) =>
    onTyped({ ...typed, days: Object.assign([...days], { [index]: text }) });

  return (
    <>
      <div class="buttons">
        <span class="muted">{t('examples')}</span>
        {(Object.keys(EXAMPLES) as Example[]).map((example) => (
          <button type="button" onClick={() => onTyped(exampleRota(example, start))}>
            {t(example)}
          </button>
        ))}
      </div>
      <div class="pair">
        <Input
          kind="date"
          label={t('start')}
          value={start}
          onValue={(start) => onTyped({ ...typed, start })}
          required
        />
        <Input
          kind="cycle"
          label={t('length')}
          value={length}
          onValue={(length) => onTyped({ ...typed, length })}
          required
        />
      </div>
      <div class="week-fields rota-fields">
        {daysIn(typed).map((text, index) => (
          <Input label={labelOf(index)} value={text} onValue={(value) => setDay(index, value)} />
        ))}
      </div>
      <p class="muted">
        {t('averages', { week: formatHours(week / TICKS_AN_HOUR), day: formatHours(workingDay / TICKS_AN_HOUR) })}
      </p>
    </>
  );
}
