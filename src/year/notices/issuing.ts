import { v7 as newId } from 'uuid';
import { z } from 'zod';
import type { Transaction } from '../../base/database/database.js';
import type { IsoDate } from '../../base/dates.js';
import { anyCase, externalId, fault, isoDate, optional } from '../../base/fields.js';
import { Problem } from '../../base/problem.js';
import type { Context, Parts } from '../../context.js';
import { inSteps } from '../../jobs/long-work.js';
import type { Employee } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { aboutWhom, chosenEmployees, MAX_NAMED, refusedFor, whomFields } from '../bulk.js';
import { candidatesOn, dueFor, type Due } from './due.js';
import { letterFor } from './letter.rules.js';
import { showNotice, type Notice, type SetDate } from './notice.js';
import { noticesOf, storeNotices } from './notices.js';
import { setDates } from './second-step.js';
import { NOTICE_STEPS, replyBy } from './windows.rules.js';

const MAX_DATES = 200;

const choice = z.strictObject({
  employeeId: externalId,
  validTo: optional(isoDate).describe('For an employee who is due more than one notice'),
  dates: z.array(isoDate).min(1).max(MAX_DATES),
});

export const issueInput = z
  .strictObject({
    step: anyCase(NOTICE_STEPS),
    employer: optional(externalId).describe("The company's name, which signs the letter"),
    choices: optional(z.array(choice).max(MAX_NAMED)).describe(
      'The dates that a second notice sets. By default, the last free working days',
    ),
    ...whomFields,
  })
  .refine(({ step, choices }) => step === 'second' || !choices?.length, {
    path: ['choices'],
    ...fault('are for the second step only', { code: 'not-with', other: 'step' }),
  });
type Order = z.output<typeof issueInput> & { by: string };

function noticeOf(due: Due, dates: SetDate[], { employer, by }: Order, issuedOn: IsoDate, issuedAt: string): Notice {
  const { employee, step, covers, validFrom, validTo, granted, used, reserved, days, hours, worth } = due;
  const figures = {
    validFrom,
    granted,
    used,
    reserved,
    days,
    hours,
    worth,
    dates,
    replyBy: step === 'first' ? replyBy(issuedOn) : null,
  };
  const content = { step, covers, validTo, issuedOn, figures };
  const letter = letterFor(content, employee, employer);
  const unread = { acknowledgedAt: null, recordedBy: null };
  return { id: newId(), employeeId: employee.employeeId, ...content, issuedAt, issuedBy: by, letter, ...unread };
}

/** For someone who was named, and is not due: a repeat changes nothing, and anything else is refused. */
function notDue(employee: Employee, earlier: Notice[], { step }: Order, today: IsoDate) {
  const { employeeId } = employee;
  const issued = earlier.findLast(
    (each) => each.employeeId === employeeId && each.step === step && each.validTo >= today,
  );
  if (issued) return { ...aboutWhom(employee), outcome: 'unchanged' as const, notice: showNotice(issued) };
  const detail = `No ${step} notice is due for ${employeeId} today. A notice outside its window has no legal effect.`;
  return {
    ...aboutWhom(employee),
    ...refusedFor(new Problem('not-due', detail, { why: 'no-window', step })),
    notice: null,
  };
}

async function issueTo(tx: Transaction, context: Context, employeeIds: string[], order: Order) {
  const employees = [...(await lock(tx, { calendar: 'shared', employees: employeeIds })).employees.values()];
  const today = context.clock.today();
  const at = context.clock.now().toISOString();
  const due = (await dueFor(tx, employeeIds, today)).filter(({ step }) => step === order.step);
  const dueIds = new Set(due.map(({ employee }) => employee.employeeId));
  const others = order.employeeIds ? employees.filter(({ employeeId }) => !dueIds.has(employeeId)) : [];
  const earlier = await noticesOf(
    tx,
    others.map(({ employeeId }) => employeeId),
  );
  const cause = { code: 'leave-notice', by: order.by } as const;
  const set = order.step === 'second' ? await setDates(tx, context, due, order.choices ?? [], cause) : undefined;

  const notices: Notice[] = [];
  const results = due.map((each) => {
    const dates = set?.get(each) ?? [];
    if (dates instanceof Problem) return { ...aboutWhom(each.employee), ...refusedFor(dates), notice: null };
    const notice = noticeOf(each, dates, order, today, at);
    notices.push(notice);
    return { ...aboutWhom(each.employee), outcome: 'done' as const, notice: showNotice(notice) };
  });
  await storeNotices(tx, notices, at);
  return [...results, ...others.map((employee) => notDue(employee, earlier, order, today))];
}

/** Issues the notices of one step that are due today. */
export async function issueNotices({ database, context }: Parts, order: Order) {
  const chosen = (await chosenEmployees(database.sql, order)).map(({ employeeId }) => employeeId);
  const candidates = new Set(order.employeeIds ?? (await candidatesOn(database.sql, context.clock.today())));
  const items = chosen.filter((employeeId) => candidates.has(employeeId));
  const stray = order.choices?.find(({ employeeId }) => !items.includes(employeeId));
  if (stray) {
    const detail = `The choices name ${stray.employeeId}, who is not among those due a notice. Correct the id, or leave it out.`;
    throw new Problem('not-due', detail, { why: 'no-window', step: order.step, employeeId: stray.employeeId });
  }
  return inSteps(database, {
    work: 'notices',
    items,
    // A second notice also books leave, so it holds each lock longer.
    itemsAStep: order.step === 'second' ? 20 : undefined,
    dryRun: order.dryRun ?? false,
    step: (tx, employeeIds) => issueTo(tx, context, employeeIds, order),
  });
}
