// SIMULATION_SEEDS=7,8,9 runs other seeds.
import { TestService } from '../../support/service.js';
import { Dice } from '../support/dice.js';
import { MISHAPS, UnreliableApprovals } from '../support/unreliable-approvals.js';
import { accrues, DAYS_GRANTED, statusOf } from './model/books.js';
import { Rig } from './rig.js';
import { cancel, changeHoliday, decideWithoutDocument, runAccrual, submit } from './steps/callers.js';
import { decideInSilence, draft, isLookedUpWithdrawal } from './steps/drafting.js';
import { announce, consume, operate, write } from './steps/messages.js';
import { EMPLOYEE_IDS, KIND_NAMES, Stage } from './steps/stage.js';

const SEEDS = (process.env.SIMULATION_SEEDS ?? '1,2').split(',');
const STEP_COUNT = 700;
const FAULT_PERCENT = 20;
/** Two hours of overtime earn three. */
const HOURS_AN_EVENING = 3;

const relay = ({ rig }: Stage) => rig.relay();
const WEIGHTS = new Map<(stage: Stage) => unknown, number>([
  [announce, 24],
  [consume, 18],
  [submit, 16],
  [operate, 10],
  [write, 6],
  [relay, 6],
  [cancel, 3],
  [draft, 3],
  [decideWithoutDocument, 3],
  [changeHoliday, 2],
  [runAccrual, 1],
]);
const CHOICES = [...WEIGHTS].flatMap(([step, weight]) => Array(weight).fill(step));

async function expectSamePlans({ service, books, rig }: Stage) {
  const lists = await Promise.all([...new Set(Object.values(KIND_NAMES))].map((kind) => service.list(`/v1/${kind}s`)));
  const lineOf = (id, status, version) => `${id} ${status} ${version}`;
  expect(
    lists
      .flat()
      .map(({ id, status, version }) => lineOf(id, status, version))
      .sort(),
  ).toEqual(books.plans.map((plan) => lineOf(plan.id, statusOf(plan), plan.history.length)).sort());
  const firstSeen = [...new Map(rig.received.map((event) => [event.id, event])).values()];
  for (const events of [firstSeen, await service.list('/v1/events')]) {
    const versionsOf = ({ id }) =>
      events.filter(({ subject }) => subject === id).map(({ data }) => [data.version, data.status]);
    expect(books.plans.map(versionsOf)).toEqual(
      books.plans.map(({ history }) => history.map((status, index) => [index + 1, status])),
    );
  }
}

async function expectSameMessages({ service, inbox }: Stage) {
  const messages = (await service.list('/v1/approval-events')).filter((message) => !isLookedUpWithdrawal(message));
  const lineOf = ({ documentId, status, outcome, deliveries }) => `${documentId} ${status}: ${outcome} x${deliveries}`;
  const modelled = inbox.messages.filter(({ eventId }) => eventId !== 'withdrawn');
  expect(messages.map(lineOf).sort()).toEqual(modelled.map(lineOf).sort());
}

async function expectSameDays({ service, books }: Stage) {
  const overdrafts = await service.list('/v1/overdrafts');
  for (const employeeId of EMPLOYEE_IDS) {
    const granted = books.granted(employeeId);
    const held = books.held(books.liveOf(employeeId));
    const used = books.approved(employeeId, 'leave').flatMap((plan) => books.daysOf(plan)).length;
    const overdrawn = overdrafts.find((each) => each.employeeId === employeeId)?.days ?? 0;
    expect([employeeId, overdrawn]).toEqual([employeeId, Math.max(0, held - granted)]);
    expect(await service.balance(employeeId)).toMatchObject(
      overdrawn ? { granted } : { granted, used, available: granted - held },
    );
    const earned = (await service.balance(employeeId, '2027-06-01', 'Compensatory'))?.hours.granted ?? 0;
    expect(earned).toBe(HOURS_AN_EVENING * books.approved(employeeId, 'overtime').length);
  }
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
}

async function simulate(seed: string, service: TestService, approvals: UnreliableApprovals) {
  const dice = new Dice(seed);
  const rig = new Rig(service, dice);
  const stage = new Stage(service, approvals, rig, dice);
  service.now = new Date('2027-01-04');
  approvals.mishap = () => (rig.strikes('approval call') ? rig.dice.pick(MISHAPS) : undefined);
  const accrual = {
    hiredOn: '2025-01-01',
    accrual: 'kr-fiscal-year',
    accrualFrom: '2027-01-01',
    lastWorkingDay: '2027-12-30',
  };
  for (const id of EMPLOYEE_IDS) {
    await service.expect(201, 'PUT', `/v1/employees/${id}`, accrues(id) ? accrual : {});
    await service.permit(id, '2027', { days: DAYS_GRANTED, year: 2027 }).expect(201);
  }

  rig.faultRate = FAULT_PERCENT;
  for (let count = 0; count < STEP_COUNT || rig.queue.length > 0; count++) {
    // Each step has its own faults, so that calls which run side by side cannot change those of later steps.
    rig.dice = new Dice(`${seed}/step ${count}`);
    await (count < STEP_COUNT ? dice.pick<typeof consume>(CHOICES) : consume)(stage);
    await stage.catchUp();
    if (count % 100 === 99) await rig.withoutFaults(() => expectSameDays(stage));
  }
  await decideInSilence(stage);

  rig.faultRate = 0;
  await rig.relay();
  for (const expectSame of [expectSameMessages, expectSamePlans, expectSameDays]) await expectSame(stage);
  expect(Object.keys(rig.faults)).toEqual(
    expect.arrayContaining(['before commit', 'after commit', 'ack', 'publish', 'approval call']),
  );
  const everywhere = [
    'a message made a plan',
    'a holiday changed',
    'apply: applied',
    'apply: overtaken',
    'dismiss: dismissed',
  ];
  expect([...stage.met]).toEqual(expect.arrayContaining(everywhere));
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
