// Random leave, and a model of the balance rule that shares no code with it: every hour is a token.
import fc from 'fast-check';
import { addDays, datesIn } from '../../src/base/dates.js';
import { LEAVE_TIME_AN_HOUR } from '../../src/base/units.js';

export const HOUR = LEAVE_TIME_AN_HOUR;
export const SPAN = 30;
export const day = (offset) => addDays('2027-01-01', offset);
export const upTo = (max, min = 0) => fc.integer({ min, max });
const DATES = datesIn({ startDate: day(0), endDate: day(3 * SPAN) });
const types = fc.constantFrom('Annual', 'Annual', 'Annual', 'Annual', 'Compensatory');

const scheduleOf = (from, hours) => {
  const workWeek = { mon: [`09:00-${9 + hours}:00`] };
  return { from, workWeek, region: 'KR', fullTimeHours: 40, reducedHours: false, hours };
};

/** The working day may change once, and there may be a rehire, and a last working day for each employment. */
const employees = fc
  .tuple(
    upTo(4, 2),
    upTo(SPAN, 1),
    fc.option(upTo(SPAN, 1), { freq: 2 }),
    upTo(5, 1),
    fc.option(upTo(SPAN), { freq: 2 }),
  )
  .map(([hours, since, rehire, gap, length]) => ({
    employeeId: 'E',
    schedules: [scheduleOf(null, hours), scheduleOf(day(since), 3)],
    hiredOn: rehire && day(rehire),
    earlierEmployments: rehire ? [{ hiredOn: null, lastWorkingDay: day(rehire - gap) }] : [],
    lastWorkingDay: length === null ? null : day((rehire ?? 0) + length),
  }));

const permitLists = fc
  .array(fc.tuple(upTo(SPAN), upTo(20), upTo(24), upTo(4), types), { minLength: 1, maxLength: 8, size: 'max' })
  .map((list) =>
    list.map(([from, length, hours, extra, leaveType], index) => ({
      ...{ name: `p${(index * 5) % 8}`, leaveType, validFrom: day(from), validTo: day(from + length), endedOn: null },
      ...{ worth: hours * HOUR, adjustments: { correction: extra * HOUR } },
    })),
  );

function planOf(id, first, length, hours, leaveType, more) {
  const period = { startDate: day(first), endDate: day(first + length) };
  const days = datesIn(period).map((date) => ({ date, units: 10_000, worth: hours * HOUR }));
  const { startTime = null, status, targetId = null } = more;
  return {
    id,
    kind: 'leave-plan',
    employeeId: 'E',
    status,
    targetId,
    ...period,
    details: { leaveType, startTime, days },
  };
}

/** Plans that follow one another, of which two may share a date, and up to three waiting changes in the evenings. */
const planLists = fc
  .tuple(
    fc.array(
      fc.tuple(
        upTo(3),
        upTo(2),
        upTo(4, 1),
        fc.boolean(),
        fc.constantFrom('Approved', 'Approved', 'InApproval'),
        types,
      ),
      {
        maxLength: 9,
        size: 'max',
      },
    ),
    fc.array(fc.tuple(upTo(SPAN), upTo(2), upTo(4, 1), types), { maxLength: 3 }),
  )
  .map(([list, wishes]) => {
    let next = 0;
    const plans = list.flatMap(([gap, length, hours, split, status, type], index) => {
      const first = next + gap;
      next = first + length + 1;
      if (!split) return planOf(`whole${index}`, first, length, hours, type, { status });
      return ['14:00', '09:00'].map((startTime) =>
        planOf(`${startTime} ${index}`, first, 0, hours, type, { status, startTime }),
      );
    });
    const approved = plans.filter(({ status }) => status === 'Approved');
    const changes = wishes.slice(0, approved.length).flatMap(([first, length, hours, type], index) => {
      const more = { status: 'InApproval', targetId: approved[index].id, startTime: `2${index}:00` };
      return planOf(`change${index}`, first, 0, hours * (length + 1), type, more);
    });
    return [...plans, ...changes];
  });

export const worlds = fc
  .tuple(employees, permitLists, planLists, upTo(2))
  .map(([employee, permits, plans, advanceDays]) => ({ leave: { employee, permits, plans }, advanceDays }));

const isSameEmployment = ({ hiredOn }, permit, date) => !hiredOn || date >= hiredOn === permit.validTo >= hiredOn;
const lastDayFor = ({ hiredOn, earlierEmployments, lastWorkingDay }, date) =>
  (hiredOn && date < hiredOn ? earlierEmployments[0].lastWorkingDay : lastWorkingDay) ?? '9999';
const isValid = (employee, permit, date) =>
  permit.validFrom <= date && date <= permit.validTo && isSameEmployment(employee, permit, date);
const sortedBy = (list, keyOf) => list.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : Number(keyOf(a) > keyOf(b))));

const tokensOf = (permits) =>
  permits
    .filter(({ leaveType }) => leaveType === 'Annual')
    .flatMap((permit) => Array((permit.worth + permit.adjustments.correction) / HOUR).fill(permit));

const hoursOf = (plans) =>
  sortedBy(
    plans
      .filter(({ details }) => details.leaveType === 'Annual')
      .flatMap((plan) => plan.details.days.flatMap(({ date, worth }) => Array(worth / HOUR).fill({ date, plan }))),
    ({ date, plan }) => date + (plan.details.startTime ?? ''),
  );

/** Each hour of leave, with the permit that pays for it, if one does. */
function handOut({ employee, permits }, plans) {
  const tokens = sortedBy(tokensOf(permits), ({ validTo, name }) => validTo + name);
  return hoursOf(plans).map(({ date, plan }) => {
    const later = tokens.filter(
      (each) =>
        each.validFrom > date && each.validFrom <= lastDayFor(employee, date) && isSameEmployment(employee, each, date),
    );
    const permit = tokens.find((each) => isValid(employee, each, date)) ?? sortedBy(later, (each) => each.validFrom)[0];
    if (permit) tokens.splice(tokens.indexOf(permit), 1);
    return { date, plan, permit };
  });
}

/** One for each subset of the changes that is approved. In the first, none is. */
function scenariosOf(leave) {
  const changes = leave.plans.filter(({ targetId }) => leave.plans.some(({ id }) => id === targetId));
  return Array.from({ length: 2 ** changes.length }, (_, approved) => {
    const gone = changes.map((change, bit) => (approved & (1 << bit) ? change.targetId : change.id));
    return handOut(
      leave,
      leave.plans.filter(({ id }) => !gone.includes(id)),
    );
  });
}

const count = (list, test) => list.filter(test).length;
const advancedOn = (hours, on) => count(hours, ({ date, permit }) => date <= on && permit?.validFrom > on);
const dayHours = ({ employee }, date) => employee.schedules.findLast(({ from }) => !from || from <= date).hours;

export const model = {
  dayHours,

  /** Hours used and reserved, by permit. */
  held(leave) {
    const scenarios = scenariosOf(leave);
    const annual = leave.permits.filter(({ leaveType }) => leaveType === 'Annual');
    return Object.fromEntries(
      annual.map((own) => {
        const used = count(scenarios[0], ({ permit, plan }) => permit === own && plan.status === 'Approved');
        const most = Math.max(...scenarios.map((hours) => count(hours, ({ permit }) => permit === own)));
        return [own.name, [used, most - used]];
      }),
    );
  },

  advanced(leave, on) {
    const isCurrent = ({ date }) =>
      !leave.employee.hiredOn || on < leave.employee.hiredOn || date >= leave.employee.hiredOn;
    return Math.max(...scenariosOf(leave).map((hours) => advancedOn(hours.filter(isCurrent), on)));
  },

  overdraft(leave, advanceDays) {
    const beyond = (hours, on) =>
      count(hours, ({ date, permit }) => date <= on && !permit) +
      Math.max(0, advancedOn(hours, on) - advanceDays * dayHours(leave, on));
    return Math.max(...scenariosOf(leave).flatMap((hours) => DATES.map((on) => beyond(hours, on))));
  },

  /** A maximum matching, by augmenting paths. */
  canCoverAll({ employee, permits, plans }) {
    const tokens = tokensOf(permits);
    const owners = [];
    const place = (date, seen) =>
      tokens.some((permit, index) => {
        if (seen.has(index) || !isValid(employee, permit, date)) return false;
        seen.add(index);
        if (owners[index] && !place(owners[index], seen)) return false;
        owners[index] = date;
        return true;
      });
    return hoursOf(plans).every(({ date }) => place(date, new Set()));
  },
};
