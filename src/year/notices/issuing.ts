// Issuing the notices that are due, as long work.
import { v7 as newId } from 'uuid';
import { z } from 'zod';
import type { Transaction } from '../../base/database/database.js';
import type { IsoDate } from '../../base/dates.js';
import { anyCase, externalId, fault, isoDate, optional } from '../../base/fields.js';
import { groupBy } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { runLongWork, type Item, type LongWork, type Step, type WorkRequest } from '../../bulk/long-work.js';
import {
  aboutWhom,
  asList,
  chosenEmployees,
  MAX_NAMED,
  refusedFor,
  resultSchema,
  whomFields,
  type List,
} from '../../bulk/selection.js';
import type { Context, Parts } from '../../context.js';
import { idsOf, type Employee } from '../../people/employees.js';
import { candidatesOn, dueFor, firstCameLateField, type Due } from './due.js';
import { letterFor } from './letter.rules.js';
import { noticeSchema, noticesOf, showNotice, storeNotices, type Notice, type SetDate } from './notices.js';
import { setDates, type Choice } from './second-notice.js';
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
      'Dates for a second notice to set. The last free working days are added for the rest of the leave',
    ),
    ...whomFields,
  })
  .refine(({ step, choices }) => step === 'second' || !choices?.length, {
    path: ['choices'],
    ...fault({ code: 'not-with', other: 'step', message: 'are for the second step only' }),
  });
type Given = z.output<typeof issueInput>;
type Input = Pick<Given, 'step' | 'employer'> & { areNamed: boolean };

interface Recipient extends Item {
  choices?: Choice[];
}

export const issuedSchema = resultSchema.extend({
  notice: noticeSchema.nullable(),
  addedDates: z.array(z.iso.date()).optional().describe('Where HR chose dates, those that were set besides'),
  firstCameLate: firstCameLateField.optional(),
});
type Issued = z.input<typeof issuedSchema>;

function noticeOf(
  due: Due,
  dates: SetDate[],
  issue: Pick<Notice, 'issuedOn' | 'issuedAt' | 'issuedBy'>,
  input: Input,
): Notice {
  const { employee, step, covers, validFrom, validTo, granted, used, reserved, days, hours, worth } = due;
  const reply = step === 'first' ? replyBy({ ...issue, signedOn: null }) : null;
  const figures = { validFrom, granted, used, reserved, days, hours, worth, dates, replyBy: reply };
  const content = { step, covers, validTo, figures, ...issue };
  const letter = letterFor(content, due, input.employer);
  const undelivered = { sentAt: null, acknowledgedAt: null, recordedBy: null, signedOn: null, corrections: [] };
  return { id: newId(), employeeId: employee.employeeId, ...content, letter, ...undelivered };
}

const refusedTo = (employee: Employee, problem: Problem) => ({
  ...aboutWhom(employee),
  ...refusedFor(problem),
  notice: null,
});

/** For someone who was named, and is not due: a repeat changes nothing, and anything else is refused. */
function notDue(employee: Employee, earlier: Notice[], unusable: Due[], { step }: Input, today: IsoDate) {
  const { employeeId } = employee;
  const issued = earlier.findLast(
    (each) => each.employeeId === employeeId && each.step === step && each.validTo >= today,
  );
  if (issued) return { ...aboutWhom(employee), outcome: 'unchanged' as const, notice: showNotice(issued) };
  const validTo = unusable.find((each) => each.employee.employeeId === employeeId && each.step === step)?.validTo;
  if (validTo) return refusedTo(employee, new Problem('not-due', { why: 'no-free-day', validTo }));
  return refusedTo(employee, new Problem('not-due', { why: 'no-window', step, employeeId }));
}

async function issueTo(tx: Transaction, context: Context, workStep: Step<Input, Recipient>): Promise<Issued[]> {
  const { input, cause, employees, items } = workStep;
  const employeeIds = idsOf(employees);
  const today = context.clock.today();
  const at = context.clock.now().toISOString();
  const { due: ofBothSteps, unusable, freeDays } = await dueFor(tx, context, employeeIds, today);
  const due = ofBothSteps.filter(({ step }) => step === input.step);
  const dueIds = new Set(due.map(({ employee }) => employee.employeeId));
  const others = input.areNamed ? employees.filter(({ employeeId }) => !dueIds.has(employeeId)) : [];
  const earlier = input.areNamed ? await noticesOf(tx, employeeIds) : [];
  const choices = items.flatMap((item) => item.choices ?? []);
  const set = input.step === 'second' ? await setDates(tx, context, { due, choices, freeDays }, cause) : undefined;

  const notices: Notice[] = [];
  const results = due.map((each) => {
    const dates = set?.get(each) ?? [];
    if (dates instanceof Problem) return refusedTo(each.employee, dates);
    const notice = noticeOf(each, dates, { issuedOn: today, issuedAt: at, issuedBy: cause.by ?? '' }, input);
    notices.push(notice);
    const chosen = choices.flatMap((choice) => (choice.employeeId === notice.employeeId ? choice.dates : []));
    const added = dates.map(({ date }) => date).filter((date) => !chosen.includes(date));
    const addedDates = chosen.length > 0 ? added : undefined;
    const { employee, firstCameLate } = each;
    return { ...aboutWhom(employee), outcome: 'done' as const, notice: showNotice(notice), addedDates, firstCameLate };
  });
  await storeNotices(tx, notices, at);
  return [...results, ...others.map((employee) => notDue(employee, earlier, unusable, input, today))];
}

export const noticeRun: LongWork<Input, Issued, List<Issued>, Recipient> = {
  jobKind: 'notices',
  step: issueTo,
  answer: asList,
};

/** Issues the first or the second notices that are due today. */
export const issueNotices = (parts: Parts, request: WorkRequest, given: Given) =>
  runLongWork(parts, noticeRun, request, async (tx) => {
    const { step, employer, employeeIds } = given;
    const chosen = await chosenEmployees(tx, given, await candidatesOn(tx, parts.context.clock.today()));
    const choicesOf = groupBy(given.choices ?? [], ({ employeeId }) => employeeId);
    const chosenIds = new Set(idsOf(chosen));
    const stray = [...choicesOf.keys()].find((employeeId) => !chosenIds.has(employeeId));
    if (stray) throw new Problem('not-due', { why: 'no-window', step, employeeId: stray });
    return {
      name: 'notices',
      cause: { code: 'leave-notice', by: request.by },
      input: { step, employer, areNamed: Boolean(employeeIds) },
      items: chosen.map(({ employeeId }) => ({ employeeId, choices: choicesOf.get(employeeId) })),
      // A second notice also books leave, so it holds each lock longer.
      itemsAStep: step === 'second' ? 20 : undefined,
    };
  });
