// Random steps, one at a time and under faults, go to the service and to a model. SIMULATION_SEEDS=7,8,9 runs other seeds.
import { TestService } from '../../support/service.js';
import { Dice } from '../support/dice.js';
import { MISHAPS, UnreliableApprovals } from '../support/unreliable-approvals.js';
import { DAYS_GRANTED, isLeaving, OLD_DAYS, statusOf, teamOf } from './model/company.js';
import { APPROVAL_ROWS, REVISION_ROWS } from './model/message-tables.js';
import type { Stored } from './model/message.js';
import { FaultInjector } from './fault-injector.js';
import { cancel, decideWithoutDocument, submit } from './steps/callers.js';
import { decideInSilence, draft, isLookedUpWithdrawal } from './steps/drafting.js';
import { edit, sendAllLate, settleAnEdit } from './steps/edits.js';
import * as hr from './steps/hr.js';
import { announce, consume, operate, write } from './steps/messages.js';
import { RARE_EDITS } from './steps/rare-edits.js';
import { EMPLOYEE_IDS, KIND_NAMES, Simulation } from './steps/simulation.js';

const SEEDS = (process.env.SIMULATION_SEEDS ?? '1,2').split(',');
const STEP_COUNT = 560;
const STEPS_BETWEEN_RARE_EDITS = 50;
const FAULT_PERCENT = 20;
/** Two hours of overtime earn three. */
const HOURS_AN_EVENING = 3;

const CODES_OF_EDITS = ['superseded', 'awaits-revision', 'other-revision', 'approved-other-revision', 'overlap'];

const relay = ({ injector }: Simulation) => injector.relay();
const WEIGHTS = new Map<(sim: Simulation) => unknown, number>([
  [consume, 18],
  [announce, 14],
  [edit, 13],
  [submit, 12],
  [operate, 6],
  [settleAnEdit, 6],
  [write, 4],
  [relay, 4],
  [cancel, 3],
  [draft, 3],
  [decideWithoutDocument, 3],
  [hr.changeHoliday, 2],
  [hr.changeSchedule, 2],
  [hr.setSingleDate, 2],
  [hr.changeMembers, 2],
  [hr.importLeave, 2],
  [hr.changePolicy, 1],
  [hr.changeMaxAway, 1],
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

/** After the last step, the queue is drained. */
function stepAt(count: number, dice: Dice) {
  if (count >= STEP_COUNT) return consume;
  if (count === STEP_COUNT - 1) return sendAllLate;
  return RARE_EDITS[count / STEPS_BETWEEN_RARE_EDITS - 1] ?? dice.pick<typeof consume>(CHOICES);
}

async function expectSamePlans({ service, company, injector }: Simulation) {
  const lists = await Promise.all([...new Set(Object.values(KIND_NAMES))].map((kind) => service.list(`/v1/${kind}s`)));
  const lineOf = ({ id, status, version, approvalId, date, startDate = date, endDate = date, kind }) =>
    [id, status, version, approvalId, kind === KIND_NAMES.cancel ? '' : [startDate, endDate]].join(' ');
  const modelled = company.plans.map((plan) => ({
    kind: KIND_NAMES[plan.kind],
    status: statusOf(plan),
    version: plan.history.length,
    approvalId: plan.approvalId,
    id: plan.id,
    startDate: plan.dates[0],
    endDate: plan.dates.at(-1),
  }));
  expect(lists.flat().map(lineOf).sort()).toEqual(modelled.map(lineOf).sort());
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
  const lineOf = ({ documentId, status, outcome, code, deliveries }: Stored) =>
    `${documentId} ${status}: ${CODES_OF_EDITS.includes(code) ? code : outcome} x${deliveries}`;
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
  'a rota began',
  'a single date recounted leave',
  'a member joined',
  'a member left',
  'a member had to stay',
  'company-rule',
  'an import made a plan',
  'days were carried',
  'a leaver was erased',
  'insufficient-balance',
  'type-limit',
  'apply: applied',
  'apply: overtaken',
  'dismiss: dismissed',
  ...Object.keys(REVISION_ROWS),
  ...APPROVAL_ROWS.map(([name]) => name),
  'an edit: applied',
  'an edit: overlap',
  'an edit: insufficient-balance',
  'an edit before the approval: applied',
  'an edit before the approval: insufficient-balance',
  'footnote 4',
  'a leave with an original was edited',
  'a cancel with an original was edited',
  'a held revision was superseded',
  'an approval stayed held',
  'approved-other-revision',
  'applying a revision replaced a plan',
  'applying an approval replaced a plan',
  'freed time retried an overlap',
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
  await service.expect(201, 'PUT', '/v1/policies/Bonus', hr.policyWith(sim.company.policy));
  for (const id of EMPLOYEE_IDS) {
    const lastWorkingDay = isLeaving(id) ? '2027-12-30' : null;
    await service.expect(201, 'PUT', `/v1/employees/${id}`, {
      hiredOn: '2025-01-01',
      lastWorkingDay,
      team: teamOf(id),
    });
    for (const [year, days] of Object.entries({ 2026: OLD_DAYS, 2027: DAYS_GRANTED, 2028: 15 }))
      await service.permit(id, year, { days, year: Number(year) }).expect(201);
  }
  for (const id of EMPLOYEE_IDS.slice(0, 4)) await hr.joinOrLeave(sim, id);

  injector.faultRate = FAULT_PERCENT;
  for (let count = 0; count < STEP_COUNT || injector.queue.length > 0; count++) {
    // Each step has its own faults, so that calls which run side by side cannot change those of later steps.
    injector.dice = new Dice(`${seed}/step ${count}`);
    await stepAt(count, dice)(sim);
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
