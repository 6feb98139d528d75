// Year-end as long work: carrying the leave that lapses over, paying it out, or writing it off.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { readEmployeeLeave } from '../balances/balances.js';
import { targetTaken, type CarryOrder, type Target } from '../balances/carry-over.rules.js';
import { measureOn } from '../balances/measure.rules.js';
import { changeAllPermits } from '../balances/permit-changes.js';
import { ORIGINS, type Permit } from '../balances/permit.rules.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { anyCase, days, externalId, freeText, optional, refuserIn } from '../base/fields.js';
import { indexBy, sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { toDays, toUnits } from '../base/units.js';
import { runLongWork, type Item, type LongWork, type Order, type Step, type WorkRequest } from '../bulk/long-work.js';
import {
  aboutWhom,
  asList,
  chosenEmployees,
  MAX_NAMED,
  refusedFor,
  resultSchema,
  whomFields,
  type List,
} from '../bulk/selection.js';
import type { Context, Parts } from '../context.js';
import { groupByEmployee, idsOf, type Employee } from '../people/employees.js';
import {
  checkEnding,
  dayHoursToday,
  employeesWithPermitsEnding,
  endingFields,
  lapsingOf,
  withType,
  type TypeEnding,
} from './lapsing.js';
import { proposeCarry, proposeRemoval, type Proposal, type RemovalOrder } from './year-end.rules.js';

const monthsValid = z.int().min(1).max(120);

export const yearEndInput = z
  .strictObject({
    ...endingFields,
    action: anyCase(['carry', 'write-off', 'payout']),
    maxDays: optional(days).describe('Required to carry: the cap for each employee'),
    months: optional(monthsValid).describe('Required to carry: how long the days stay valid'),
    notifiedElsewhere: optional(z.boolean()).describe('Also writes off the leave that no notice here covers'),
    reason: optional(freeText).describe('For the ledger entry of a payout or write-off'),
    ...whomFields,
    previewed: z
      .array(z.strictObject({ employeeId: externalId, fingerprint: z.string().max(64) }))
      .max(MAX_NAMED)
      .nullish()
      .describe('From the results of a dry run. Days then move only for these employees, and only as it showed'),
  })
  .superRefine((input, context) => {
    checkEnding(input, context);
    const refuse = refuserIn(context);
    for (const field of ['maxDays', 'months'] as const) {
      if (input.action === 'carry' && input[field] == null)
        refuse(field, { code: 'required', message: 'is required to carry' });
      if (input.action !== 'carry' && input[field] != null)
        refuse(field, {
          code: 'not-with',
          other: 'action',
          message: 'is for carrying only. Other actions take all that is left',
        });
    }
  });
type Given = z.output<typeof yearEndInput>;
type Input = (CarryOrder & { action: 'carry' }) | (RemovalOrder & TypeEnding);

export const carryOverInput = z
  .strictObject({ ...endingFields, leaveType: externalId, maxDays: days, months: monthsValid, ...whomFields })
  .superRefine(checkEnding);

interface Previewed extends Item {
  fingerprint?: string;
}

const permitSchema = z.object({
  name: z.string(),
  origin: z.enum(ORIGINS),
  policy: z.string().optional().describe('The policy that granted it'),
  validFrom: z.iso.date(),
  validTo: z.iso.date(),
});

const amount = { days: z.number().describe('Negative if carried days were taken back'), hours: z.number() };

const moveSchema = z.object({
  from: permitSchema,
  to: permitSchema.nullable().describe('The permit that holds carried days. Null for a payout or write-off'),
  ...amount,
});

export const movedSchema = z.object({ employeeId: z.string(), ...amount, moves: z.array(moveSchema) });
type Moved = z.input<typeof movedSchema>;

export const closedSchema = resultSchema.extend({
  ...movedSchema.shape,
  fingerprint: z.string().optional().describe('Stands for these moves, in `previewed`'),
  dayHoursToday: dayHoursToday.optional(),
});
type Closed = z.input<typeof closedSchema>;

const showPermit = ({ name, origin, policy, validFrom, validTo }: Target & Partial<Permit>) => ({
  name,
  origin,
  policy: policy ?? undefined,
  validFrom,
  validTo,
});

const showMoves = ({ moves, measure }: Proposal) =>
  moves.map(({ from, to, worth }) => ({
    from: showPermit(from),
    to: to && showPermit(to),
    days: measure.days(worth),
    hours: measure.hours(worth),
  }));

function totalOf(proposals: Proposal[], unit: 'days' | 'hours'): number {
  const own = ({ moves, measure }: Proposal) => measure[unit](sumOf(moves, ({ worth }) => worth));
  return toDays(sumOf(proposals, (proposal) => toUnits(own(proposal))));
}

/** Part of someone's leave may be refused, which gives them more than one result. `previewed` is a dry run's fingerprint. */
function changesAndResults(
  employee: Employee,
  { action }: Input,
  proposals: Proposal[],
  previewed: string | undefined,
) {
  const nothing = { ...aboutWhom(employee), days: 0, hours: 0, moves: [] };
  const refused = (problem: Problem): Closed => ({ ...nothing, ...refusedFor(problem) });
  const refusals = proposals.flatMap(({ refusal }) => (refusal ? refused(refusal) : []));
  const moves = proposals.flatMap(showMoves);
  if (moves.length === 0)
    return { changes: [], results: refusals.length > 0 ? refusals : [{ ...nothing, outcome: 'unchanged' as const }] };

  const fingerprint = createHash('sha256')
    .update(JSON.stringify([action, moves]))
    .digest('base64url')
    .slice(0, 16);
  if (previewed !== undefined && previewed !== fingerprint)
    return { changes: [], results: [refused(new Problem('stale-version', { why: 'preview' }))] };
  const totals = { days: totalOf(proposals, 'days'), hours: totalOf(proposals, 'hours') };
  const done: Closed = { ...nothing, outcome: 'done', ...totals, moves, fingerprint };
  return { changes: proposals.flatMap(({ changes }) => changes), results: [done, ...refusals] };
}

async function proposalsFor(tx: Transaction, { clock }: Context, input: Input, employeeIds: string[]) {
  if (input.action === 'carry')
    return (await readEmployeeLeave(tx, employeeIds)).perEmployee.flatMap((leave) => proposeCarry(leave, input));
  const today = clock.today();
  return (await lapsingOf(tx, clock, employeeIds, input)).map((leftover) => proposeRemoval(leftover, input, today));
}

async function close(tx: Transaction, context: Context, { input, employees, items, cause }: Step<Input, Previewed>) {
  const proposals = groupByEmployee(await proposalsFor(tx, context, input, idsOf(employees)));
  const itemOf = indexBy(items, ({ employeeId }) => employeeId);
  const perEmployee = employees.map((employee) => {
    const { employeeId } = employee;
    const { changes, results } = changesAndResults(
      employee,
      input,
      proposals.get(employeeId) ?? [],
      itemOf.get(employeeId)?.fingerprint,
    );
    const { dayHours } = measureOn(employee, context.clock.today());
    return { changes, results: results.map((result) => ({ ...result, dayHoursToday: dayHours })) };
  });
  const changes = perEmployee.flatMap((each) => each.changes);
  await changeAllPermits(tx, context, changes, cause);
  return perEmployee.flatMap(({ results }) => results);
}

export const yearEnd: LongWork<Input, Closed, List<Closed>, Previewed> = {
  jobKind: 'year-end',
  step: close,
  answer: asList,
};

/** Year-end's carry, whose answer has only those for whom something moved. */
export const carryOver: LongWork<Input, Closed, List<Moved>, Previewed> = {
  jobKind: 'carry-over',
  step: close,
  answer(results) {
    const done = results.filter(({ outcome }) => outcome === 'done');
    return asList(done.map(({ employeeId, days, hours, moves }) => ({ employeeId, days, hours, moves })));
  },
};

/** Refuses beforehand what a step would refuse, so that no run stops half way. */
async function requireTargetsFree(sql: Sql, { leaveType, endedFrom, endedTo }: TypeEnding, items: Item[]) {
  const taken = await sql.rows<{ employeeId: string; name: string }>`
    SELECT target."employeeId", target.name FROM permits source
    JOIN permits target ON target."employeeId" = source."employeeId" AND target."leaveType" <> source."leaveType"
      AND target.name = concat('carried-', source."leaveType", '-', to_char(source."validTo", 'YYYY-MM-DD'))
    WHERE source."leaveType" = ${leaveType} AND source."validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date ORDER BY 1`;
  const chosen = new Set(idsOf(items));
  const first = taken.find(({ employeeId }) => chosen.has(employeeId));
  if (first) throw targetTaken(first, leaveType);
}

async function orderOf(tx: Transaction, name: 'year-end' | 'carry-over', by: string, given: Given) {
  const { team, employeeIds, previewed, ...terms } = await withType(tx, given);
  // The schemas have made sure that a carry has its cap and months.
  const input = { ...terms, areNamed: Boolean(employeeIds) } as Input;
  const among = previewed ? idsOf(previewed) : await employeesWithPermitsEnding(tx, input);
  const chosen = await chosenEmployees(tx, { team, employeeIds }, among);
  const previewOf = indexBy(previewed ?? [], ({ employeeId }) => employeeId);
  const items = previewed ? chosen.flatMap(({ employeeId }) => previewOf.get(employeeId) ?? []) : chosen;
  if (input.action === 'carry') await requireTargetsFree(tx, input, items);
  return { name, cause: { code: name, by }, input, items } satisfies Order<Input, Previewed>;
}

export const closeYear = (parts: Parts, request: WorkRequest, given: Given) =>
  runLongWork(parts, yearEnd, request, (tx) => orderOf(tx, 'year-end', request.by, given));

export const runCarryOver = (parts: Parts, request: WorkRequest, given: z.output<typeof carryOverInput>) =>
  runLongWork(parts, carryOver, request, (tx) => orderOf(tx, 'carry-over', request.by, { ...given, action: 'carry' }));
