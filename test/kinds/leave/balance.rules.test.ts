import fc from 'fast-check';
import { addDays, datesIn, periodsMeet } from '../../../src/base/dates.js';
import { chargeDays, reachOf } from '../../../src/kinds/leave/permits/balance.rules.js';
import { balancesOn } from '../../../src/kinds/leave/permits/balances.js';

const [HALF, SPAN] = [5000, 30];
const SETTINGS = { seed: 2027, numRuns: 300 };
const day = (offset) => addDays('2027-01-01', offset);
const upTo = (max, min = 0) => fc.integer({ min, max });
const types = fc.constantFrom('Annual', 'Annual', 'Annual', 'Compensatory');

const permitLists = fc
  .array(fc.tuple(upTo(SPAN), upTo(12), upTo(12), upTo(2), types), { minLength: 1, maxLength: 8, size: 'max' })
  .map((list) =>
    list.map(([from, length, halves, extra, leaveType], index) => {
      const validity = { validFrom: day(from), validTo: day(from + length) };
      return {
        employeeId: 'E',
        name: `p${(index * 5) % 8}`,
        leaveType,
        ...validity,
        units: halves * HALF,
        adjusted: extra * HALF,
      };
    }),
  );

/** Plans that follow one another, so that none overlap. A half day may share its date with an afternoon. */
const planLists = fc
  .array(fc.tuple(upTo(4), upTo(3), fc.boolean(), fc.constantFrom('Approved', 'InApproval'), types), {
    maxLength: 10,
    size: 'max',
  })
  .map((list) => {
    let next = 0;
    return list.flatMap(([gap, length, split, status, leaveType], index) => {
      const period = { startDate: day(next + gap), endDate: day(next + gap + (split ? 0 : length)) };
      next += gap + length + 1;
      const plan = (id, startTime, units) => {
        const days = datesIn(period).map((date) => ({ date, units }));
        return { id, employeeId: 'E', status, ...period, details: { leaveType, startTime, days } };
      };
      return split
        ? [plan(`pm${index}`, '14:00', HALF), plan(`am${index}`, '09:00', HALF)]
        : plan(`whole${index}`, null, 2 * HALF);
    });
  });

const holds = (permit, date) => permit.validFrom <= date && date <= permit.validTo;
const annualOf = (permits) => permits.filter(({ leaveType }) => leaveType === 'Annual');
const sum = (list) => list.reduce((total, { units }) => total + units, 0);

/** Each half day that is asked for, in order. */
const halvesOf = (plans) =>
  plans
    .filter(({ details }) => details.leaveType === 'Annual')
    .flatMap((plan) => plan.details.days.flatMap(({ date, units }) => Array(units / HALF).fill({ date, plan })))
    .sort((a, b) => `${a.date}${a.plan.details.startTime}`.localeCompare(`${b.date}${b.plan.details.startTime}`));

/** A token for each half day that is granted. */
const tokensOf = (permits) =>
  annualOf(permits).flatMap((permit) => Array((permit.units + permit.adjusted) / HALF).fill(permit));

test('the rule charges what handing out half-day tokens one by one does', () => {
  fc.assert(
    fc.property(permitLists, planLists, (permits, plans) => {
      const tokens = tokensOf(permits).sort((a, b) => `${a.validTo}${a.name}`.localeCompare(`${b.validTo}${b.name}`));
      const model = Object.fromEntries(
        annualOf(permits).map(({ name }) => [name, { used: 0, reserved: 0, charges: {} }]),
      );
      for (const { date, plan } of halvesOf(plans)) {
        const index = tokens.findIndex((permit) => holds(permit, date));
        if (index < 0) continue;
        const account = model[tokens.splice(index, 1)[0].name];
        account[plan.status === 'Approved' ? 'used' : 'reserved'] += HALF;
        account.charges[plan.id] = (account.charges[plan.id] ?? 0) + HALF;
      }
      const { accounts } = chargeDays('Annual', permits, plans);
      const actual = accounts.map(({ permit, used, reserved, charges }) => [
        permit.name,
        { used, reserved, charges: Object.fromEntries(charges) },
      ]);
      expect(Object.fromEntries(actual)).toEqual(model);
    }),
    SETTINGS,
  );
});

test('no other way of sharing out the permits would cover more', () => {
  fc.assert(
    fc.property(permitLists, planLists, (permits, plans) => {
      const [tokens, owners] = [tokensOf(permits), []];
      // A maximum matching, by augmenting paths.
      const place = (date, seen) =>
        tokens.some((permit, index) => {
          if (seen.has(index) || !holds(permit, date)) return false;
          seen.add(index);
          if (owners[index] && !place(owners[index], seen)) return false;
          owners[index] = date;
          return true;
        });
      const unplaced = halvesOf(plans).filter(({ date }) => !place(date, new Set()));
      expect(sum(chargeDays('Annual', permits, plans).uncovered)).toBe(unplaced.length * HALF);
    }),
    SETTINGS,
  );
});

test('the order of permits and plans changes no balance', () => {
  const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const twoOrders = fc
    .tuple(permitLists, planLists)
    .chain((lists) => fc.tuple(fc.constant(lists), ...lists.map(shuffled)));
  fc.assert(
    fc.property(twoOrders, upTo(SPAN).map(day), ([[permits, plans], otherPermits, otherPlans], date) => {
      expect(balancesOn(date, otherPermits, otherPlans)).toEqual(balancesOn(date, permits, plans));
    }),
    SETTINGS,
  );
});

describe('reading only the plans within reach', () => {
  const within = (period, permits, plans) => plans.filter((plan) => periodsMeet(plan, reachOf(period, permits)));

  test('gives the balances that reading all of them does', () => {
    fc.assert(
      fc.property(permitLists, planLists, (permits, plans) => {
        for (const date of permits.flatMap(({ validFrom, validTo }) => [validFrom, validTo])) {
          const near = within({ startDate: date, endDate: date }, permits, plans);
          expect(balancesOn(date, permits, near)).toEqual(balancesOn(date, permits, plans));
        }
      }),
      SETTINGS,
    );
  });

  test('leaves as many days of a new plan uncovered', () => {
    const latestFirst = planLists.map((plans) => plans.toReversed());
    fc.assert(
      fc.property(permitLists, fc.oneof(planLists, latestFirst), (permits, plans) => {
        const live = [];
        for (const plan of plans) {
          const shortfall = (others) => sum(chargeDays(plan.details.leaveType, permits, [...others, plan]).uncovered);
          expect(shortfall(within(plan, permits, live))).toBe(shortfall(live));
          if (shortfall(live) === 0) live.push(plan);
        }
      }),
      SETTINGS,
    );
  });
});
