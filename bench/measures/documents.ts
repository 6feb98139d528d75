// A backlog of messages that carry their plans, and one of messages about other forms.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Running } from '../contenders/contender.js';
import { onLeaving, scoped } from '../rig/cleanup.js';
import { range } from '../rig/numbers.js';
import { Site } from '../rig/site.js';
import { type Plan, SUBMITTED, workload } from '../workload.js';
import type { Measure } from './measure.js';

export const DOCUMENTS = 'Documents that become plans a second';
export const FILTERED = 'Messages about other forms a second';

const document = ({ employeeId, date, approvalId }: Plan) => ({
  form: 'LEAVE',
  documentId: approvalId,
  status: 'InProgress',
  plan: { kind: 'leave-plan', employeeId, leaveType: 'Annual', startDate: date, endDate: date, reason: 'Family trip' },
});

const expense = (number: number) => ({
  form: 'EXPENSE',
  documentId: `EXPENSE-${number}`,
  status: 'Approved',
  approverId: 'M2001',
  fields: { amount: 48_000, account: 'Travel' },
});

function mappingFile() {
  const folder = mkdtempSync(path.join(tmpdir(), 'leavebook-bench-'));
  onLeaving(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, 'mapping.json'), JSON.stringify({ only: { '/form': ['LEAVE'] } }));
  return path.join(folder, 'mapping.json');
}

/** Messages a second. Those that are dropped leave no trace, so the clock stops at the events of the plans behind them. */
async function drain({ site, child }: Running, ahead: object[], plans: Plan[]) {
  await child.pausedDuring(() => site.sendAll([...ahead, ...plans.map(document)]));
  const start = performance.now();
  const arrivals = await site.events.take(SUBMITTED, plans);
  const end = arrivals.reduce((latest, { at }) => Math.max(latest, at), start);
  return (1000 * (ahead.length + plans.length)) / (end - start);
}

export const measureDocuments: Measure = async ({ leavebook, rounds, scaled, results }) => {
  const warmUp = scaled(2000);
  const backlog = scaled(10_000);
  const others = range(scaled(40_000)).map(expense);
  const { employees, plans } = workload(warmUp + backlog + 1);
  for (let done = 0; done < rounds; done++) {
    await scoped(async () => {
      const running = await leavebook.start(await Site.open(), undefined, { APPROVAL_MAPPING: mappingFile() });
      await running.addEmployees(employees);
      await drain(running, others.slice(0, warmUp), plans.slice(0, warmUp));
      await running.site.tidy();
      const rate = await running.timed('documents', () => drain(running, [], plans.slice(warmUp, -1)));
      results.add(DOCUMENTS, leavebook.name, rate);
      results.add(
        FILTERED,
        leavebook.name,
        await running.timed('filtered', () => drain(running, others, plans.slice(-1))),
      );
      await running.verify('InApproval', plans.length);
      assert.deepEqual(await running.site.sql(`SELECT FROM approval_messages WHERE "documentId" ^@ 'EXPENSE'`), []);
    });
  }
};
