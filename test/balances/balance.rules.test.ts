import fc from 'fast-check';
import { BalanceCheck } from '../../src/balances/balance-check.js';
import { balanceOf, balancesOn, overdraftIn } from '../../src/balances/balance.rules.js';
import { reachOf } from '../../src/balances/charging.rules.js';
import { ALL_TIME, periodsMeet } from '../../src/base/dates.js';
import { attempt } from '../../src/base/problem.js';
import { day, HOUR, model, SPAN, upTo, worlds } from './model.js';

const SETTINGS = { seed: 2027, numRuns: 300 };
const annual = (advanceDays) => ({ name: 'Annual', advanceDays });
const annualOf = (permits) => permits.filter(({ leaveType }) => leaveType === 'Annual');

test('each permit holds what handing out hours one by one needs, in the worst scenario of the waiting changes', () => {
  const met = { advance: 0, uncovered: 0, change: 0 };
  fc.assert(
    fc.property(worlds, ({ leave }) => {
      const { accounts, loans } = balanceOf(leave, 'Annual');
      const held = accounts.map(({ permit, used, reserved }) => [permit.name, [used / HOUR, reserved / HOUR]]);
      expect(Object.fromEntries(held)).toEqual(model.held(leave));
      for (const { charges, used, reserved } of accounts)
        expect([...charges.values()].reduce((sum, worth) => sum + worth, 0)).toBe(used + reserved);
      met.advance += Number(loans.flat().some(({ lender }) => lender));
      met.uncovered += Number(loans.flat().some(({ lender }) => !lender));
      met.change += Number(loans.length > 1);
    }),
    SETTINGS,
  );
  expect(Math.min(...Object.values(met))).toBeGreaterThan(40);
});

test('the overdraft and the advance are those that counting hours on every date gives', () => {
  fc.assert(
    fc.property(worlds, upTo(SPAN).map(day), ({ leave, advanceDays }, date) => {
      const overdraft = overdraftIn(balanceOf(leave, 'Annual'), leave.employee, advanceDays);
      expect(overdraft / HOUR).toBe(model.overdraft(leave, advanceDays));
      const balance = balancesOn(date, leave, [annual(advanceDays)]).find(({ leaveType }) => leaveType === 'Annual');
      expect(balance?.advanced ?? 0).toBeCloseTo(model.advanced(leave, date) / model.dayHours(leave, date), 3);
    }),
    SETTINGS,
  );
});

test('a plan is accepted exactly if no scenario then goes beyond what is allowed', () => {
  const counts = { accepted: 0, refused: 0 };
  fc.assert(
    fc.property(worlds, fc.boolean(), ({ leave, advanceDays }, latestFirst) => {
      const permits = annualOf(leave.permits);
      const check = new BalanceCheck(leave.employee, annual(advanceDays), permits);
      const [changes, others] = [true, false].map((is) => leave.plans.filter(({ targetId }) => !!targetId === is));
      const live = [];
      for (const plan of [...(latestFirst ? others.toReversed() : others), ...changes]) {
        const fits = model.overdraft({ ...leave, plans: [...live, plan] }, advanceDays) === 0;
        if (plan.details.leaveType === 'Annual') {
          const reach = advanceDays > 0 ? ALL_TIME : reachOf(plan, permits);
          const refusal = attempt(() =>
            check.requireEnough(plan, reach, () => live.filter((each) => periodsMeet(each, reach))),
          );
          expect(refusal?.code).toBe(fits ? undefined : 'insufficient-balance');
          counts[fits ? 'accepted' : 'refused']++;
        }
        if (fits) live.push(plan);
      }
    }),
    SETTINGS,
  );
  expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(200);
});

test('someone who is overdrawn can always shorten leave, and cancelling never adds to an overdraft', () => {
  fc.assert(
    fc.property(worlds, fc.nat(), ({ leave, advanceDays }, pick) => {
      const plans = leave.plans.filter(({ targetId }) => !targetId);
      const original = plans[pick % plans.length];
      fc.pre(original?.details.leaveType === 'Annual');
      const details = { ...original.details, days: original.details.days.slice(1) };
      const shorter = { ...original, id: 'shorter', status: 'InApproval', targetId: original.id, details };
      new BalanceCheck(leave.employee, annual(advanceDays), annualOf(leave.permits)).requireEnough(
        shorter,
        ALL_TIME,
        () => plans,
      );
      const overdraft = (some) =>
        overdraftIn(balanceOf({ ...leave, plans: some }, 'Annual'), leave.employee, advanceDays);
      expect(overdraft(plans.filter((plan) => plan !== original))).toBeLessThanOrEqual(overdraft(plans));
    }),
    SETTINGS,
  );
});

test('if any way of sharing out the valid permits covers all leave, nothing is borrowed', () => {
  fc.assert(
    fc.property(worlds, ({ leave }) => {
      const plans = leave.plans.filter(({ targetId }) => !targetId);
      const [loans] = balanceOf({ ...leave, plans }, 'Annual').loans;
      expect(loans.length === 0).toBe(model.canCoverAll({ ...leave, plans }));
    }),
    SETTINGS,
  );
});

test('the order of permits and plans changes no figure', () => {
  const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const twoOrders = worlds.chain(({ leave }) =>
    fc.tuple(fc.constant(leave), shuffled(leave.permits), shuffled(leave.plans)),
  );
  const figures = (date, leave) =>
    balancesOn(date, leave, []).map(({ permits, ...sums }) => [sums, permits.map(({ charges, ...own }) => own)]);
  fc.assert(
    fc.property(twoOrders, upTo(SPAN).map(day), ([leave, permits, plans], date) => {
      expect(figures(date, { ...leave, permits, plans })).toEqual(figures(date, leave));
    }),
    SETTINGS,
  );
});

test('where nothing is borrowed, reading only the plans within reach gives the same balances', () => {
  fc.assert(
    fc.property(worlds, ({ leave }) => {
      const plans = [];
      const isSound = (some) =>
        ['Annual', 'Compensatory'].every(
          (type) => balanceOf({ ...leave, plans: some }, type).loans.flat().length === 0,
        );
      for (const plan of leave.plans) if (isSound([...plans, plan])) plans.push(plan);
      for (const date of leave.permits.map(({ validTo }) => validTo)) {
        const near = plans.filter((plan) =>
          periodsMeet(plan, reachOf({ startDate: date, endDate: date }, leave.permits)),
        );
        const hours = (some) => balancesOn(date, { ...leave, plans: some }, []).map((balance) => balance.hours);
        expect(hours(near)).toEqual(hours(plans));
      }
    }),
    { ...SETTINGS, numRuns: 100 },
  );
});

test('plans on one permit are accepted after a single read of the others', () => {
  const [{ leave }] = fc.sample(worlds, { seed: 1, numRuns: 1 });
  const permit = { ...leave.permits[0], leaveType: 'Annual', validFrom: day(0), validTo: day(999), worth: 8000 * HOUR };
  const check = new BalanceCheck(leave.employee, annual(0), [permit]);
  let reads = 0;
  for (let offset = 0; offset < 900; offset++) {
    const details = { leaveType: 'Annual', days: [{ date: day(offset), units: 10_000, worth: 8 * HOUR }] };
    check.requireEnough({ id: `p${offset}`, details }, ALL_TIME, () => (reads++, []));
  }
  expect(reads).toBe(1);
});
