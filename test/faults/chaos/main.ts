import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { sumOf } from '../../../src/base/lists.js';
import { count, runCheck } from '../support/command.js';
import { ChaosRun } from './run.js';
import { COPIES } from './stories.js';

const options = new Command('npm run chaos --')
  .description('Three real processes under load, killed, paused and cut off. Uses TEST_DATABASE_URL and TEST_AMQP_URL.')
  .option('--faults <count>', 'at least this many faults', count, 1000)
  .option('--messages <count>', 'at least this many approval messages', count, 1_000_000)
  .option('--seed <seed>', 'fixes the order and length of the faults; timing still varies', String(randomInt(1e6)))
  .parse()
  .opts<{ faults: number; messages: number; seed: string }>();

const print = (label: string, figure: number | string, note = '') =>
  console.log(`${label.padEnd(24)}${figure.toLocaleString('en').padStart(9)}  ${note}`.trimEnd());

await runCheck(async (world) => {
  console.log(`Seed ${options.seed}`);
  const run = new ChaosRun(world, options);
  const injected = () => sumOf([...run.faults.values()], Number);
  const seconds = () => Math.round(process.uptime());
  const progress = setInterval(
    () =>
      console.log(
        `${seconds()} s: ${injected()} faults, ${run.published} messages, ${run.recipients.mailsTaken()} mails`,
      ),
    15_000,
  );
  await run.prepare();
  await run.loadUnderFaults();
  const { evidence, findings, deliveries } = await run.settle();
  const { problems } = await run.instances[0].serve.get('/v1/audit');
  clearInterval(progress);

  const { messages, plans, events, webhooks, mails } = evidence;
  const wrong = {
    Lost: findings.lost,
    Doubled: findings.doubled,
    'Out of order': findings.outOfOrder,
    'Wrong answers': run.callers.wrongAnswers,
    'Audit problems': problems,
  };
  console.log();
  print('Faults injected', injected(), [...run.faults].map(([name, times]) => `${name} ${times}`).join(', '));
  print('Approval calls failed', run.failedCalls, `${run.approvals.documents.size} documents were made`);
  print(
    'Plans',
    run.cases.length,
    `${run.cases.filter(({ carries }) => carries).length} made by messages, ${run.callers.retries} requests were sent again`,
  );
  print(
    'Documents edited',
    run.cases.filter(({ revisions }) => revisions).length,
    `${plans.filter(({ approvalId, replacedBy }) => replacedBy && !approvalId).length} plans gave way to a later revision`,
  );
  print('Rounds of bulk work', run.bulkRounds, 'a carry-over, a holiday added and removed, and an accrual run');
  print('Messages published', run.published, `each message ${COPIES} times`);
  print('Deliveries committed', deliveries, 'with repeats and lookups');
  print('Effects', messages.filter(({ outcome }) => outcome === 'applied').length, 'decisions applied');
  print(
    'Versions',
    sumOf(plans, ({ history }) => history.length),
    `${events.length} events reached the subscriber`,
  );
  print(
    'Webhook deliveries',
    webhooks.flat().length,
    `to two receivers, one of which failed ${run.recipients.faults} times`,
  );
  print('Mails', mails.length, 'with repeats, to a server that failed as often');
  for (const [label, lines] of Object.entries(wrong)) print(label, lines.length, lines.slice(0, 5).join('; '));
  print('Seconds', seconds());
  return Object.values(wrong).flat().length === 0;
});
