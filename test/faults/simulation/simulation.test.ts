// Random steps, one at a time and under faults, go to the service and to a model. SIMULATION_SEEDS=7,8,9 runs other seeds.
import { TestService } from '../../support/service.js';
import { Dice } from '../support/dice.js';
import { MISHAPS, UnreliableApprovals } from '../support/unreliable-approvals.js';
import { DAYS_GRANTED, isLeaving, OLD_DAYS, statusOf } from './model/company.js';
import { FaultInjector } from './fault-injector.js';
import { cancel, decideWithoutDocument, submit } from './steps/callers.js';
import { decideInSilence, draft, isLookedUpWithdrawal } from './steps/drafting.js';
import * as hr from './steps/hr.js';
import { announce, consume, operate, write } from './steps/messages.js';
import { EMPLOYEE_IDS, KIND_NAMES, Simulation } from './steps/simulation.js';

const SEEDS = (process.env.SIMULATION_SEEDS ?? '1,2').split(',');
const STEP_COUNT = 700;
const FAULT_PERCENT = 20;
/** Two hours of overtime earn three. */
const HOURS_AN_EVENING = 3;

const relay = ({ injector }: Simulation) => injector.relay();
const WEIGHTS = new Map<(sim: Simulation) => unknown, number>([
  [announce, 24],
  [consume, 18],
  [submit, 16],
  [operate, 10],
  [write, 6],
  [relay, 6],
  [cancel, 3],
  [draft, 3],
  [decideWithoutDocument, 3],
  [hr.changeHoliday, 2],
  [hr.changeSchedule, 2],
  [hr.importLeave, 2],
  [hr.importPermit, 1],
  [hr.carryOver, 1],
  [hr.changeAdvance, 1],
  [hr.changeLimit, 1],
  [hr.changeAttendance, 1],
  [hr.setAccrual, 1],
  [hr.runAccrual, 1],
  [hr.eraseALeaver, 1],
]);
const CHOICES = [...WEIGHTS].flatMap(([step, weight]) => Array(weight).fill(step));

async function expectSamePlans({ service, company, injector }: Simulation) {
  const lists = await Promise.all([...new Set(Object.values(KIND_NAMES))].map((kind) => service.list(`/v1/${kind}s`)));
  const lineOf = (id, status, version) => `${id} ${status} ${version}`;
  expect(
    lists
      .flat()
      .map(({ id, status, version }) => lineOf(id, status, version))
      .sort(),
  ).toEqual(company.plans.map((plan) => lineOf(plan.id, statusOf(plan), plan.history.length)).sort());
  const firstSeen = [...new Map(injector.received.map((event) => [event.id, event])).values()];
  for (const events of [firstSeen, await service.list('/v1/events')]) {
    const versionsOf = ({ id }) =>
      events.filter(({ subject }) => subject === id).map(({ data }) => [data.version, data.status]);
    expect(company.plans.map(versionsOf)).toEqual(
      company.plans.map(({ history }) => history.map((status, index) => [index + 1, status])),
    );
  }
}

async function expectSameMessages({ service, inbox }: Simulation) {
  const messages = (await service.list('/v1/approval-events')).filter((message) => !isLookedUpWithdrawal(message));
  const lineOf = ({ documentId, status, outcome, deliveries }) => `${documentId} ${status}: ${outcome} x${deliveries}`;
  const modelled = inbox.messages.filter(({ eventId }) => eventId !== 'withdrawn');
  expect(messages.map(lineOf).sort()).toEqual(modelled.map(lineOf).sort());
}

async function expectSameDays({ service, company }: Simulation) {
  const overdrafts = await service.list('/v1/overdrafts');
  for (const employeeId of EMPLOYEE_IDS) {
    const granted = company.granted(employeeId);
    const held = company.held(company.liveOf(employeeId));
    const approved = company.approved(employeeId, 'leave').filter(({ leaveType }) => leaveType === 'Annual');
    const used = approved.flatMap((plan) => company.daysOf(plan)).length;
    const overdrawn = overdrafts.find((each) => each.employeeId === employeeId)?.days ?? 0;
    expect([employeeId, overdrawn]).toEqual([employeeId, Math.max(0, held - company.allowed(employeeId))]);
    expect(await service.balance(employeeId)).toMatchObject(
      held > granted ? { granted } : { granted, used, available: granted - held },
    );
    const earned = (await service.balance(employeeId, '2027-06-01', 'Compensatory'))?.hours.granted ?? 0;
    expect(earned).toBe(HOURS_AN_EVENING * company.approved(employeeId, 'overtime').length);
  }
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
}

/** Some of these are rare, so the seeds meet them between them. */
const EVENTS_TO_MEET = [
  'a message made a plan',
  'a holiday changed',
  'a schedule changed',
  'an import made a plan',
  'days were carried',
  'a leaver was erased',
  'insufficient-balance',
  'type-limit',
  'apply: applied',
  'apply: overtaken',
  'dismiss: dismissed',
];
const met = new Set<string>();

async function simulate(seed: string, service: TestService, approvals: UnreliableApprovals) {
  const dice = new Dice(seed);
  const injector = new FaultInjector(service, dice);
  const sim = new Simulation(service, approvals, injector, dice);
  service.now = new Date('2027-01-04');
  approvals.mishap = () => (injector.strikes('approval call') ? injector.dice.pick(MISHAPS) : undefined);
  const limits = [{ days: sim.company.careLimit, per: 'year' }];
  await service.expect(200, 'PUT', '/v1/leave-types/FamilyCare', { limits });
  for (const id of EMPLOYEE_IDS) {
    const lastWorkingDay = isLeaving(id) ? '2027-12-30' : null;
    await service.expect(201, 'PUT', `/v1/employees/${id}`, { hiredOn: '2025-01-01', lastWorkingDay });
    for (const [year, days] of Object.entries({ 2026: OLD_DAYS, 2027: DAYS_GRANTED, 2028: 15 }))
      await service.permit(id, year, { days, year: Number(year) }).expect(201);
  }

  injector.faultRate = FAULT_PERCENT;
  for (let count = 0; count < STEP_COUNT || injector.queue.length > 0; count++) {
    // Each step has its own faults, so that calls which run side by side cannot change those of later steps.
    injector.dice = new Dice(`${seed}/step ${count}`);
    await (count < STEP_COUNT ? dice.pick<typeof consume>(CHOICES) : consume)(sim);
    await sim.catchUp();
    if (count % 100 === 99) await injector.withoutFaults(() => expectSameDays(sim));
  }
  await decideInSilence(sim);

  injector.faultRate = 0;
  await injector.relay();
  for (const expectSame of [expectSameMessages, expectSamePlans, expectSameDays]) await expectSame(sim);
  expect(Object.keys(injector.faults)).toEqual(
    expect.arrayContaining(['before commit', 'after commit', 'ack', 'publish', 'approval call']),
  );
  for (const event of sim.met) met.add(event);
}

test.each(SEEDS)(
  'seed %s: under faults, the service ends where the model does without them',
  async (seed) => {
    const approvals = await new UnreliableApprovals().open();
    const service = new TestService();
    try {
      await simulate(seed, await service.open({ APPROVAL_SERVICE_URL: approvals.url }), approvals);
    } catch (error) {
      console.error(`Run it again with SIMULATION_SEEDS=${seed} npm test -- test/faults/simulation`);
      throw error;
    } finally {
      await service.close();
      approvals.close();
    }
  },
  240_000,
);

if (SEEDS.length > 1)
  test('between them, the seeds went everywhere', () => {
    expect(EVENTS_TO_MEET.filter((event) => !met.has(event))).toEqual([]);
  });
