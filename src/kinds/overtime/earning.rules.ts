// The leave that overtime earns. Korea: Labor Standards Act, articles 56 and 57.
import { MINUTES_A_DAY, minutesOf } from '../../base/dates.js';
import { compareText } from '../../base/lists.js';
import { minutesIn, type Span } from '../../calendar/work-week.rules.js';
import { minutesWorked, spansWorked, without, type Overtime } from './overtime.rules.js';

const KOREAN_RATE = 1.5;
const PREMIUM = 0.5;
const FULL_DAY_MINUTES = 8 * 60;
const NIGHTS = [-1, 0, 1].map((day): Span => [
  day * MINUTES_A_DAY + minutesOf('22:00'),
  (day + 1) * MINUTES_A_DAY + minutesOf('06:00'),
]);

/** `workedBefore` is the approved overtime earlier on its date. */
function minutesEarned(plan: Overtime, workedBefore: number): number {
  const { rates } = plan.details;
  const worked = minutesWorked(plan);
  if (!rates) return worked;
  const spans = spansWorked(plan);
  // Nobody says when the break was, so it is taken from the hours that earn least.
  const atNight = Math.min(worked, minutesIn(spans) - minutesIn(without(spans, NIGHTS)));
  const pastFullDay = Math.min(worked, Math.max(0, workedBefore + worked - FULL_DAY_MINUTES));
  return Math.ceil(worked * KOREAN_RATE + (atNight + (rates === 'kr-rest-day' ? pastFullDay : 0)) * PREMIUM);
}

/** Given one employee's overtime of one date, the minutes of leave that each plan paid in leave has earned by now. */
export function earningsOf<Plan extends Overtime>(plans: Plan[]): { plan: Plan; minutes: number }[] {
  let workedBefore = 0;
  return plans
    .toSorted((a, b) => compareText(a.details.startTime, b.details.startTime))
    .flatMap((plan) => {
      const isApproved = plan.status === 'Approved';
      const minutes = isApproved ? minutesEarned(plan, workedBefore) : 0;
      if (isApproved) workedBefore += minutesWorked(plan);
      return plan.details.compensation === 'leave' ? { plan, minutes } : [];
    });
}
