// Making a payroll run. It compares each employee's approved days with what earlier runs gave, so a decision that comes
// while it runs is either in it or in the next. Runs take turns, and each is long work, which finishes even after a crash.
import { v7 as newId } from 'uuid';
import { z } from 'zod';
import type { Clock } from '../../base/clock.js';
import type { Transaction } from '../../base/database/database.js';
import { addMonths } from '../../base/dates.js';
import { isoDate, optional } from '../../base/fields.js';
import { indexBy } from '../../base/lists.js';
import { invalidField, Problem } from '../../base/problem.js';
import { runLongWork, runOrWaitFor, type LongWork, type Order, type WorkRequest } from '../../bulk/long-work.js';
import { chosenEmployees, EMPLOYEES_A_READ } from '../../bulk/selection.js';
import type { Parts } from '../../context.js';
import { withProgress } from '../../jobs/progress.js';
import { employeePages, idsOf } from '../../people/employees.js';
import { isNegative, linesDue, totalsWith, type Line, type Total } from './lines.rules.js';
import { jobUnderWay, latestRun, linesTable, PAYROLL_RUN, readAccounts, statesTable, type Run } from './run-queries.js';

export const PREVIEWED_LINES = 1000;

/** No run may end before an earlier one, so a mistyped year would bind them all. */
const MOST_YEARS_AHEAD = 3;

export const runInput = z.strictObject({
  through: isoDate.describe(`At most ${MOST_YEARS_AHEAD} years ahead`),
  from: optional(isoDate).describe('Required for the first run, and ignored after it'),
  dryRun: optional(z.boolean()).describe(
    'Makes no run, and answers 200 with the totals and `lines` that it would have',
  ),
});
type RunInput = z.output<typeof runInput>;

function datesOfRunAfter(last: Run | undefined, { from, through }: RunInput, clock: Clock) {
  const date = addMonths(clock.today(), 12 * MOST_YEARS_AHEAD);
  if (through > date) {
    const message = `must be ${date} at the latest, which is ${MOST_YEARS_AHEAD} years ahead. Check the year: no later run could end before this one`;
    throw invalidField('through', { code: 'too-late', date, message });
  }
  if (last && through < last.through) throw new Problem('wrong-status', { why: 'earlier-run', through: last.through });
  if (last) return { from: last.from, through };
  if (!from) throw invalidField('from', { code: 'required', message: 'is required for the first run' });
  if (through < from) throw invalidField('through', { code: 'not-before', other: 'from' });
  return { from, through };
}

type Input = Pick<Run, 'number' | 'id' | 'from' | 'through'>;

export const payrollRun: LongWork<Input, never, { id: string }> = {
  jobKind: PAYROLL_RUN,
  listItems: (sql) => chosenEmployees(sql, {}),
  async step(tx, _context, { input, employees }) {
    const run = input.number;
    const { approved, given, seen } = await readAccounts(tx, idsOf(employees), input);
    const byId = indexBy(employees, ({ employeeId }) => employeeId);
    const lines = linesDue(approved, given).map((line) => {
      const { name = null, team = null } = byId.get(line.employeeId) ?? {};
      return { ...line, run, name, team };
    });
    const states = seen.filter(({ versions }) => versions > 0).map((state) => ({ ...state, run }));
    await tx.batch((batch) => [linesTable.insert(batch, lines), statesTable.upsert(batch, states, ['employeeId'])]);
    return [];
  },
  async finish({ prisma }, _context, { number }) {
    await prisma.payrollRun.updateMany({ where: { number, finished: false }, data: { finished: true } });
  },
  answer: (_results, { id }) => ({ id }),
};

class RunUnderWay extends Error {}

async function beginRun(tx: Transaction, input: RunInput, by: string, clock: Clock): Promise<Order<Input>> {
  // In this order, a run that begins meanwhile either shows its job, or has the same number.
  const last = await latestRun(tx);
  if (await jobUnderWay(tx)) throw new RunUnderWay();
  const run = { number: (last?.number ?? 0) + 1, id: newId(), ...datesOfRunAfter(last, input, clock) };
  const createdAt = clock.now();
  const { count } = await tx.prisma.payrollRun.createMany({
    data: { ...run, from: new Date(run.from), through: new Date(run.through), by, createdAt, finished: false },
    skipDuplicates: true,
  });
  if (count === 0) throw new RunUnderWay();
  return { name: 'payroll-run', cause: { code: 'caller', by }, input: run };
}

async function finishRunUnderWay(parts: Parts): Promise<void> {
  const { sql } = parts.database;
  for (let job = await jobUnderWay(sql); job; job = await jobUnderWay(sql))
    await runOrWaitFor(parts, payrollRun, job.id);
}

/** Gives the id of the run, once it is finished. */
export async function makeRun(parts: Parts, request: WorkRequest, input: RunInput): Promise<{ id: string }> {
  const { clock } = parts.context;
  for (;;) {
    try {
      return await runLongWork(parts, payrollRun, request, (tx) => beginRun(tx, input, request.by, clock));
    } catch (error) {
      if (!(error instanceof RunUnderWay)) throw error;
      await finishRunUnderWay(parts);
    }
  }
}

/** The totals of the run that would be made, and its first lines, the negative ones ahead of the others. It locks nothing. */
export async function previewRun(parts: Parts, input: RunInput) {
  const { database, context } = parts;
  await finishRunUnderWay(parts);
  const dates = datesOfRunAfter(await latestRun(database.sql), input, context.clock);
  const employeeCount = await database.sql.prisma.employee.count();
  return withProgress(database, 'payroll-run', async (report) => {
    let totals: Total[] = [];
    let lines: Line[] = [];
    let done = 0;
    for await (const employees of employeePages(database.sql, EMPLOYEES_A_READ)) {
      const { approved, given } = await readAccounts(database.sql, idsOf(employees), dates);
      const due = linesDue(approved, given);
      totals = totalsWith(totals, due);
      lines = [...lines, ...due].sort(negativeFirst).slice(0, PREVIEWED_LINES);
      report((done += employees.length), employeeCount);
    }
    return { ...dates, totals, lines };
  });
}

const negativeFirst = (a: Line, b: Line) => Number(isNegative(b)) - Number(isNegative(a));
