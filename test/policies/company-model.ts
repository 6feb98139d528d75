// What a company policy grants, by walking the calendar a day at a time. It shares no code with src/.
const FOR_EVER = '2999-12-31';
const MS_A_DAY = 86_400_000;

export const plusDays = (date: string, days: number) =>
  new Date(Date.parse(date) + days * MS_A_DAY).toISOString().slice(0, 10);

/** A day that the month lacks becomes the 1st of the next. */
export function plusMonths(date: string, months: number) {
  const [year, month, day] = date.split('-').map(Number);
  const moved = new Date(Date.UTC(year, month - 1 + months, day));
  if (moved.getUTCDate() !== day) moved.setUTCDate(1);
  return moved.toISOString().slice(0, 10);
}

function* daysFrom(first: string, last: string) {
  for (let date = first; date <= last; date = plusDays(date, 1)) yield date;
}

const later = (a: string, b: string) => (a > b ? a : b);
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
const toFourDecimals = (days: number) => Math.round(days * 10_000 + 1e-6) / 10_000;

export interface Permit {
  validFrom: string;
  validTo: string;
  days: number;
}

/** One employment under one policy. */
export interface Life {
  hiredOn: string;
  lastWorkingDay?: string;
  membership: { from: string; to?: string };
  /** In the order in which they were put. The first has no `since`. */
  policies;
  /** In order. The first has no `from`. */
  weeks: { from?: string; days: number; hoursADay: number }[];
  /** The days of approved leave, by date. */
  leave: Map<string, number>;
  /** Those of the type that HR granted. A correction counts on the day given. */
  otherPermits: (Permit & { correction?: { on: string; days: number } })[];
}

interface Day {
  date: string;
  /** Counted from the anchor. */
  month: number;
}

/** Every period from more than a year before `first` to more than a year after `last`, as its days. */
function periodsAround(first: string, last: string, anchor: string, { months, weeks }: Record<string, number>) {
  let month = 0;
  while (plusMonths(anchor, month) > plusMonths(first, -13)) month--;
  let nextMonth = plusMonths(anchor, month + 1);
  const periods: Day[][] = [];
  let isFirstOfMonth = true;
  for (const date of daysFrom(plusMonths(anchor, month), plusMonths(last, 13))) {
    if (date === nextMonth) {
      month++;
      nextMonth = plusMonths(anchor, month + 1);
      isFirstOfMonth = true;
    }
    const daysFromAnchor = (Date.parse(date) - Date.parse(anchor)) / MS_A_DAY;
    if (weeks ? daysFromAnchor % (7 * weeks) === 0 : isFirstOfMonth && month % months === 0) periods.push([]);
    periods.at(-1)?.push({ date, month });
    isFirstOfMonth = false;
  }
  return periods;
}

/** The share of a period that is lost because some of its days are missed. */
function shareLost(period: Day[], sizing = 'whole', isMissed: (day: Day) => boolean) {
  if (sizing === 'whole') return 0;
  if (sizing === 'days') return period.filter(isMissed).length / period.length;
  const months = [...new Set(period.map(({ month }) => month))].map((each) =>
    period.filter(({ month }) => month === each),
  );
  const lost = months.filter((days) => (sizing === 'full-months' ? days.some(isMissed) : days.every(isMissed)));
  return lost.length / months.length;
}

/** What one version of the policy would grant before any cap, if it had always held. */
function uncappedGrants(policy, { hiredOn, lastWorkingDay = FOR_EVER, weeks }: Life, through: string) {
  const { steps, every = { months: 12 }, grantAt = 'start', leaving = 'whole', validMonths = 12, roundUpTo } = policy;
  const start = plusMonths(hiredOn, steps[0].afterMonths);
  const anchor = policy.anchor ?? start;
  const periods = periodsAround(start, through, anchor, every);
  const monthOf = new Map(periods.flat().map(({ date, month }) => [date, month]));
  const stepsMet = new Set();
  const grants: (Permit & { cap?: number })[] = [];
  for (const period of periods) {
    const first = later(period[0].date, start);
    const last = period.at(-1).date;
    if (last < start || first > lastWorkingDay) continue;
    const step = steps.findLast(({ afterMonths }) => plusMonths(hiredOn, afterMonths) <= first);
    if (step.once && stepsMet.has(step)) continue;
    stepsMet.add(step);

    if (grantAt === 'end' && lastWorkingDay < last && leaving === 'whole') continue;
    const due = grantAt === 'start' ? first : lastWorkingDay <= last ? lastWorkingDay : plusDays(last, 1);
    if (due > through) continue;
    const share =
      1 -
      shareLost(period, policy.joining, ({ date }) => date < start) -
      shareLost(period, leaving, ({ date }) => date > lastWorkingDay);
    const week = weeks.findLast(({ from = '' }) => from <= due);
    const whole = step.days ?? step.hours / week.hoursADay;
    const exact = whole * Math.max(0, share) * (policy.byWorkingDays ? week.days / 5 : 1);
    const days = toFourDecimals(roundUpTo ? Math.ceil(exact / roundUpTo - 1e-9) * roundUpTo : exact);

    const lastYearBegins = plusMonths(anchor, (Math.floor(monthOf.get(due) / 12) + Math.floor(validMonths / 12)) * 12);
    const validTo = validMonths === null ? FOR_EVER : plusDays(plusMonths(lastYearBegins, validMonths % 12), -1);
    if (validTo >= due) grants.push({ validFrom: due, validTo, days, cap: step.cap });
  }
  return grants;
}

/** The grants that have days and are due by `through`, in order. */
export function grantsOf(life: Life, through: string) {
  const { policies, membership, otherPermits, leave } = life;
  const due = policies.flatMap((policy) =>
    uncappedGrants(policy, life, through).filter(
      ({ validFrom }) =>
        policy === policies.findLast(({ since = '' }) => since <= validFrom) &&
        validFrom >= membership.from &&
        validFrom <= (membership.to ?? FOR_EVER),
    ),
  );

  const grants: Permit[] = [];
  // `left` has all of a correction, since leave is charged to that from the start. A cap counts it only from its day.
  let valid: { validTo: string; left: number; correction?: { on: string; days: number } }[] = [];
  // Leave that no permit covered is charged to the next that starts.
  let uncovered = 0;
  function open({ validTo, days, correction }: Life['otherPermits'][number]) {
    const left = days + (correction?.days ?? 0);
    const repaid = Math.min(left, uncovered);
    uncovered -= repaid;
    valid.push({ validTo, left: left - repaid, correction });
  }

  const [firstDay] = [life.hiredOn, ...otherPermits.map(({ validFrom }) => validFrom)].sort();
  for (const date of daysFrom(firstDay, through)) {
    valid = valid.filter(({ validTo }) => validTo >= date);
    otherPermits.filter(({ validFrom }) => validFrom === date).forEach(open);
    for (const { cap = Infinity, ...grant } of due.filter(({ validFrom }) => validFrom === date)) {
      const held = sum(valid.map(({ left, correction }) => left - (correction?.on >= date ? correction.days : 0)));
      const days = toFourDecimals(Math.max(0, Math.min(grant.days, cap - held + uncovered)));
      if (days > 0) grants.push({ ...grant, days });
      open({ ...grant, days });
    }
    let toCharge = leave.get(date) ?? 0;
    for (const permit of toCharge > 0 ? valid.toSorted((a, b) => a.validTo.localeCompare(b.validTo)) : []) {
      const charged = Math.min(toCharge, permit.left);
      permit.left -= charged;
      toCharge -= charged;
    }
    uncovered += toCharge;
  }
  return grants;
}
