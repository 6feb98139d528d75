// What a new length of the working day on a permit's first day does to what it holds.
import { sumOf } from '../base/lists.js';
import { unitsOf, type LeaveTime } from '../base/units.js';
import { keepsHours, scheduleOn, type Scheduled } from '../calendar/schedule.rules.js';
import { sourcesOf } from './carry-over.rules.js';
import { dayLengthOn } from './measure.rules.js';
import { KINDS_IN_DAYS, type PermitChange } from './permit-changes.rules.js';
import { isGivenInDays, type AdjustmentKind, type Permit } from './permit.rules.js';

interface Versions {
  before: Scheduled;
  after: Scheduled;
}

const isRepriced = ({ before, after }: Versions, { validFrom }: Permit) =>
  dayLengthOn(after, validFrom) !== dayLengthOn(before, validFrom);

/** Outside Korea a day is a day, whatever granted it. */
const staysInDays = ({ before, after }: Versions, permit: Permit) =>
  isGivenInDays(permit) || [before, after].some((worker) => !keepsHours(scheduleOn(worker, permit.validFrom)));

/** What a sum on the permit must gain to remain as many days. */
function gainOf(versions: Versions, permit: Permit, kind: AdjustmentKind): LeaveTime {
  const sum = permit.adjustments[kind] ?? 0;
  const was = dayLengthOn(versions.before, permit.validFrom);
  if (!isRepriced(versions, permit)) return 0;
  return (
    unitsOf(sum, isGivenInDays(permit) ? permit.dayLength : was) * dayLengthOn(versions.after, permit.validFrom) - sum
  );
}

export function pricingOf(versions: Versions, permit: Permit) {
  const { units, worth, validFrom } = permit;
  if (!isRepriced(versions, permit)) return undefined;
  const dayLength = dayLengthOn(versions.after, validFrom);
  return staysInDays(versions, permit) ? { units, dayLength } : { worth, dayLength };
}

/** Those that new terms do not reprice by themselves. Both sides of a carry-over move together. */
export function repricedAdjustments(versions: Versions, permit: Permit, permits: Permit[]): PermitChange[] {
  const { employeeId, name } = permit;
  const sources = sourcesOf(permit, permits);
  const inDays = sources.filter((source) => isRepriced(versions, source) && staysInDays(versions, source));
  const keepsDays = staysInDays(versions, permit) || inDays.length > 0;
  const ownGain = (kind: AdjustmentKind) => (keepsDays ? gainOf(versions, permit, kind) : 0);
  const carry = sources.length > 0 ? -sumOf(inDays, (source) => gainOf(versions, source, 'carry')) : ownGain('carry');
  const others = isGivenInDays(permit) ? [] : KINDS_IN_DAYS.map((kind) => ({ kind, worth: ownGain(kind) }));
  return [{ kind: 'carry' as const, worth: carry }, ...others]
    .filter(({ worth }) => worth !== 0)
    .map((gain) => ({ employeeId, name, adjustment: { ...gain, units: 0, note: { code: 'repriced' } } }));
}
