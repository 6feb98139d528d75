// Two steps at once, on two instances, must end as they do in one of the two orders.
// SIMULATION_PAIRS=all tries every pair in every overlap, and SIMULATION_PAIRS=erase those of the steps with that word.
// SIMULATION_SEEDS=7 picks other pairs and overlaps.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { finishJobs } from '../../../support/jobs.js';
import { describeWith } from '../../../support/machine.js';
import type { TestService } from '../../../support/service.js';
import { Dice } from '../../support/dice.js';
import { readEndState } from './end-state.js';
import {
  isHolidayRemoval,
  NAMES,
  STARTS,
  STEPS,
  TODAY,
  withRoomToSpare,
  type StartName,
  type StepName,
} from './steps.js';
import { TwoInstances } from './two-instances.js';

const SEED = process.env.SIMULATION_SEEDS ?? '1';
const WANTED = process.env.SIMULATION_PAIRS;
const SAMPLED_PAIRS = 12;
const SAMPLED_OVERLAPS = 2;
const LONGEST_OFFSET_MS = 15;

type Pair = [StartName, StepName, StepName];

/** Each of these pairs reads what the other writes, so every run tries them in every overlap. */
const DELICATE_PAIRS: Pair[] = [
  ['absent, without accrual', 'set the accrual', 'approve the absence'],
  ['absent, without accrual', 'set the accrual', "change a type's attendance"],
  ['accruing', 'approve the absence', 'add a holiday after the absence'],
  ['accruing', 'approve the absence', "change a type's attendance"],
  ['accruing', 'approve overtime', 'cancel overtime'],
  ['absent, without accrual', 'book with an advance', 'remove a holiday'],
  ['absent, without accrual', 'book with an advance', 'set a last working day'],
  ['absent, without accrual', 'book the old days', 'carry over'],
  ['accruing', 'book a day', 'book that day for a colleague'],
  ['accruing', 'book a day', 'free single dates'],
  ['absent, without accrual', 'join the policy', 'raise the cap'],
  ['absent, without accrual', 'join the policy', 'cancel the leave'],
  ['accruing', 'erase a leaver', 'erase another leaver'],
  ['accruing', 'erase a leaver', 'book a company day'],
];

const STEP_NAMES = Object.keys(STEPS) as StepName[];
const ALL_PAIRS = (Object.keys(STARTS) as StartName[]).flatMap((start) =>
  STEP_NAMES.flatMap((a, index) => STEP_NAMES.slice(index).map((b): Pair => [start, a, b])),
);

/** The second step starts while that commit of the first, or of its jobs, is held back, or else after a delay. */
interface Overlap {
  order: StepName[];
  heldCommit?: number;
  delayMs?: number;
}

const instances = new TwoInstances();

/** Gives "ok", or the code of the refusal. The instance then works on the jobs, as its worker would. */
async function run(instance: TestService, step: StepName): Promise<string> {
  const { ok, status, body } = await STEPS[step](instance);
  if (status === 400 || status >= 500) throw new Error(`${step} gave ${status}: ${JSON.stringify(body)}`);
  await instance.runLoop('follow-ups');
  return ok ? 'ok' : body.code;
}

async function begin(start: StartName) {
  instances.setClocks(TODAY);
  await instances.restore(start);
}

async function endOf(order: StepName[], answers: string[]) {
  await finishJobs(instances.second);
  const state = await readEndState(instances.second);
  return {
    answers: order.map((step, index) => `${step}: ${answers[index]}`).sort(),
    ...state,
    tracesOfTheErased: await instances.tablesWith(state.erased.flatMap((id) => [`\\m${id}\\M`, NAMES[id]])),
    audit: await instances.second.get('/v1/audit'),
  };
}

/** Also counts the commits of the first step, which are the points at which it can be held. */
async function runInTurn(start: StartName, order: StepName[], runSecond = run) {
  await begin(start);
  const watch = instances.watchCommits();
  const firstAnswer = await run(instances.first, order[0]);
  const commits = watch.count;
  await finishJobs(instances.second);
  const secondAnswer = await runSecond(instances.second, order[1]);
  return { order, commits, end: await endOf(order, [firstAnswer, secondAnswer]) };
}

async function runAtOnce(start: StartName, { order, heldCommit, delayMs }: Overlap) {
  await begin(start);
  const { holding } = instances.watchCommits(heldCommit);
  const first = run(instances.first, order[0]);
  const wire = await (heldCommit ? Promise.race([holding, first.then(() => undefined)]) : sleep(delayMs));
  const second = run(instances.second, order[1]);
  if (wire) await instances.untilDoneOrBlocked(second);
  wire?.release();
  instances.watchCommits();
  await Promise.allSettled([first, second]);
  return endOf(order, [await first, await second]);
}

/** The one exception: a removal is checked once and never undone, so days that are spent meanwhile are overdrawn. */
async function runWithEarlyCheck(start: StartName, order: StepName[]) {
  return runInTurn(start, order, (instance, step) => withRoomToSpare(instance, () => run(instance, step)));
}

async function expectOneOfTheOrders([start, a, b]: Pair, overlapCount = Infinity) {
  const dice = new Dice(`${SEED}/${start}/${a}/${b}`);
  const inTurn = [await runInTurn(start, [a, b])];
  if (a !== b) inTurn.push(await runInTurn(start, [b, a]));
  const ends = inTurn.map(({ end }) => end);
  for (const { order } of inTurn)
    if (isHolidayRemoval(order[1])) ends.push((await runWithEarlyCheck(start, order)).end);
  for (const { audit } of ends) expect(audit).toEqual({ ok: true, problems: [] });

  const held = inTurn.flatMap(({ order, commits }) =>
    Array.from({ length: commits }, (_, index) => ({ order, heldCommit: index + 1 })),
  );
  const free = { order: dice.shuffle([a, b]), delayMs: dice.below(LONGEST_OFFSET_MS) };
  for (const overlap of [...dice.shuffle(held).slice(0, overlapCount), free]) {
    const end = await runAtOnce(start, overlap);
    if (ends.some((allowed) => isDeepStrictEqual(end, allowed))) continue;
    const nearest = ends.find(({ answers }) => isDeepStrictEqual(answers, end.answers)) ?? ends[0];
    // The overlap is on one side only, so that the failure shows it.
    expect({ ...end, overlap }).toEqual(nearest);
  }
}

describeWith(['postgres'], `two steps at once, with SIMULATION_SEEDS=${SEED}`, () => {
  beforeAll(async () => {
    await instances.open(TODAY);
    await instances.save('empty');
    for (const [start, setUp] of Object.entries(STARTS)) {
      await instances.restore('empty');
      await setUp(instances.second);
      await instances.save(start);
    }
  });
  afterEach(() => instances.tidy());
  afterAll(() => instances.close());

  const title = '%s: %s, and %s';
  if (WANTED) {
    const pairs = ALL_PAIRS.filter((pair) => WANTED === 'all' || pair.join().includes(WANTED));
    test.each(pairs)(title, (...pair) => expectOneOfTheOrders(pair));
  } else {
    const sample = new Dice(SEED).shuffle(ALL_PAIRS).slice(0, SAMPLED_PAIRS);
    test.each(DELICATE_PAIRS)(title, (...pair) => expectOneOfTheOrders(pair));
    test.each(sample)(title, (...pair) => expectOneOfTheOrders(pair, SAMPLED_OVERLAPS));
  }
});
