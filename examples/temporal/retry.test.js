import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { activityInfo } from '@temporalio/activity';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection, Worker } from '@temporalio/worker';
import { onStage } from '../demo/stage.js';
import { leavebookActivities } from './activities.js';

const address = process.env.TEMPORAL_ADDRESS || '127.0.0.1:7233';
const leave = { employeeId: 'E1001', leaveType: 'Annual', startDate: '2027-03-08', endDate: '2027-03-10' };

/** Runs the workflow on a worker of its own. */
async function runWorkflow(submitLeave, request) {
  const taskQueue = `leavebook-example-${crypto.randomUUID()}`;
  const forWorker = await NativeConnection.connect({ address });
  const forClient = await Connection.connect({ address });
  try {
    const workflowsPath = fileURLToPath(new URL('workflows.js', import.meta.url));
    const worker = await Worker.create({
      connection: forWorker,
      taskQueue,
      workflowsPath,
      activities: { submitLeave },
    });
    const client = new Client({ connection: forClient });
    return await worker.runUntil(
      client.workflow.execute('requestLeave', { taskQueue, workflowId: taskQueue, args: [request] }),
    );
  } finally {
    await Promise.all([forWorker.close(), forClient.close()]);
  }
}

test('Leavebook under Temporal', (t) =>
  onStage(undefined, async ({ url, key, call }) => {
    const { submitLeave } = leavebookActivities({ url, key });
    await call('PUT', '/v1/employees/E1001/permits/2027', { days: 15, year: 2027 });

    await t.test('an activity that fails right after the commit makes three attempts and one plan', async () => {
      const answers = [];
      const planId = await runWorkflow(async (request) => {
        answers.push(await submitLeave(request));
        if (activityInfo().attempt < 3) throw new Error('The worker failed after Leavebook had committed');
        return answers.at(-1);
      }, leave);

      assert.deepEqual(answers, [planId, planId, planId]);
      assert.deepEqual(
        (await call('GET', '/v1/leave-plans')).items.map(({ id }) => id),
        [planId],
      );
      assert.equal((await call('GET', '/v1/employees/E1001/balances?on=2027-06-01')).items[0].reserved, 3);
    });

    await t.test('a refusal is not retried', async () => {
      let attempts = 0;
      const counted = (request) => {
        attempts++;
        return submitLeave(request);
      };
      const overdraft = { ...leave, startDate: '2027-06-01', endDate: '2027-06-30' };
      await assert.rejects(
        runWorkflow(counted, overdraft),
        (error) => error.cause.cause.type === 'insufficient-balance',
      );
      assert.equal(attempts, 1);
    });
  }));
