// SIMULATION_SEEDS=7,8,9 runs other seeds.
import { TestService } from '../../support/service.js';
import { Dice } from '../support/dice.js';
import { MISHAPS, UnreliableApprovals } from '../support/unreliable-approvals.js';
import { DAYS_GRANTED, statusOf } from './model.js';
import { Rig } from './rig.js';
import { Steps } from './steps.js';

const SEEDS = (process.env.SIMULATION_SEEDS ?? '1,2').split(',');
const STEP_COUNT = 400;
const FAULT_PERCENT = 20;
const WEIGHTS = { announce: 12, consume: 8, submit: 7, relay: 4, cancel: 2, draft: 2 };
const CHOICES = Object.entries(WEIGHTS).flatMap(([step, weight]) => Array(weight).fill(step));

async function expectModel(service: TestService, { model, employeeIds }: Steps, { received }: Rig) {
  const plans = await service.list('/v1/leave-plans');
  expect(plans.map(({ id, status, version }) => [id, status, version])).toEqual(
    model.plans.map((plan) => [plan.id, statusOf(plan), plan.history.length]),
  );
  // A withdrawal that is repeated gets 409, and the lookup that follows is stored too.
  const messages = (await service.list('/v1/approval-events')).filter(({ body }) => !body.includes('Withdrawn'));
  const lineOf = ({ documentId, status, outcome, deliveries }) => `${documentId} ${status}: ${outcome} x${deliveries}`;
  expect(messages.map(lineOf).sort()).toEqual([...model.messages.values()].map(lineOf).sort());

  const firstSeen = [...new Map(received.map((event) => [event.id, event])).values()];
  for (const events of [firstSeen, await service.list('/v1/events')]) {
    const versionsOf = ({ id }) =>
      events.filter(({ subject }) => subject === id).map(({ data }) => [data.version, data.status]);
    expect(plans.map(versionsOf)).toEqual(
      model.plans.map(({ history }) => history.map((status, index) => [index + 1, status])),
    );
  }
  for (const employeeId of employeeIds) {
    const used = model.days(employeeId, (plan) => statusOf(plan) === 'Approved').length;
    const available = DAYS_GRANTED - model.days(employeeId).length;
    expect(await service.balance(employeeId)).toMatchObject({ used, available });
  }
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
}

async function simulate(seed: string, service: TestService, approvals: UnreliableApprovals) {
  const dice = new Dice(seed);
  const rig = new Rig(service, dice);
  const steps = new Steps(service, approvals, rig, dice);
  service.now = new Date();
  approvals.mishap = () => (rig.strikes('approval call') ? rig.dice.pick(MISHAPS) : undefined);
  for (const id of steps.employeeIds) await service.permit(id, '2027', { days: DAYS_GRANTED, year: 2027 }).expect(201);

  rig.faultRate = FAULT_PERCENT;
  for (let count = 0; count < STEP_COUNT; count++) {
    // Each step has its own faults, so that calls which run side by side cannot change those of later steps.
    rig.dice = new Dice(`${seed}/step ${count}`);
    const step = dice.pick(CHOICES);
    await (step === 'relay' ? rig.relay() : steps[step]());
  }
  while (rig.queue.length > 0) await steps.consume();
  await steps.decideInSilence();

  rig.faultRate = 0;
  await rig.relay();
  await expectModel(service, steps, rig);
  expect(Object.keys(rig.faults)).toEqual(
    expect.arrayContaining(['before commit', 'after commit', 'ack', 'publish', 'approval call']),
  );
}

test.each(SEEDS)(
  'seed %s: under faults, the service ends where the model does without them',
  async (seed) => {
    const [approvals, service] = [await new UnreliableApprovals().open(), new TestService()];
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
  180_000,
);
