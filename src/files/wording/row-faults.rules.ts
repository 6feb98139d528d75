// Why a row is refused.
import type { Period } from '../../base/dates.js';
import type { FieldError, ProblemFact } from '../../base/problem.js';
import type { Sentences } from '../../base/wording.js';

const OPEN_QUOTE =
  'a quotation mark that is not closed. Put no space before a quoted cell, and inside it write one as two: ""';

const REPEAT_ADVICE = {
  employee: 'Keep one row for each employee',
  permit: 'Add the two up, or tell them apart by names in a column permit',
  plan: 'Keep one row for each plan',
  holiday: 'Keep one row for each holiday',
};
export type Repeatable = keyof typeof REPEAT_ADVICE;

interface PermitFacts {
  permit: string;
  validFrom: string;
  validTo: string;
}

export const ROW_FAULTS = {
  /** A field's own rule, or a rule that the API has too. */
  'invalid-field': ({ issue }: { issue: FieldError }) => issue.message,
  refused: ({ problem }: { problem: ProblemFact }) => problem.detail,

  'open-quote': () => `has ${OPEN_QUOTE}`,
  'long-row': ({ most }: { most: number }) => `is longer than ${most} characters, or has ${OPEN_QUOTE}`,
  'extra-cells': ({ delimiter }: { delimiter: string }) =>
    `has more cells than the header. Name every column, and put a cell that holds ${JSON.stringify(delimiter)} in quotation marks`,
  'total-row': () => 'looks like a total or a remark. Delete that row, or fill in its details',
  repeat: ({ first, of }: { first: number; of: Repeatable }) => `repeats row ${first}. ${REPEAT_ADVICE[of]}`,
  'lost-zeros': ({ employeeId, twin }: { employeeId: string; twin: string }) =>
    `${employeeId} is unknown, but ${twin} exists. Format the column as text so that leading zeros stay. If this is another person, add them on their own first`,

  'overlapping-permit': ({ permit, validFrom, validTo }: PermitFacts) =>
    `would add days beside the imported permit ${permit} (${validFrom} to ${validTo}). To correct that one, put ${permit} in a column permit. To add a second, give this row another name there`,
  'used-over-days': ({ used }: { used: number }) =>
    `${used} used must not be more than days. Take leave that was used in advance off a later permit`,
  'used-and-planned': ({ startDate, usedThrough }: { startDate: string; usedThrough: string }) =>
    `counts the leave up to ${usedThrough}, but the leave of ${startDate} was imported as a plan. Take such days out of used, and set usedThrough to a day before them`,
  'adjustment-differs': ({ days }: { days: number }) =>
    `is ${days} in the ledger. Leave the cell blank, and post any change as an adjustment`,
  'not-accrued': () =>
    "is kept for statutory accrual, which does not grant it. Import the employees' accrual first, or use another name",
  'accrual-differs': ({ days, validFrom, validTo }: PermitFacts & { days: number }) =>
    `is set by statutory accrual, which gives ${days} days from ${validFrom} to ${validTo}. Put any difference in the column corrected`,

  'planned-and-used': ({ permit, usedThrough }: { permit: string; usedThrough: string }) =>
    `is counted already: the imported used of permit ${permit} holds the leave up to ${usedThrough}. Remove this row, or import that permit again with a lower used and an earlier usedThrough`,
  'which-half': () => 'does not say which half. Write 오전반차 or 오후반차, or add a column part',
  'half-of-several': () => 'is half of a single day, but the row has several',
  'moved-plan': () =>
    'belongs to a plan with other details. An import does not move a plan: cancel it, and add a row without a planId',
  'decided-otherwise': ({ status, planId }: { status: string; planId: string }) =>
    `is ${status} in plan ${planId}, and an import does not change that. Decide or cancel the plan itself`,

  'several-days': ({ startDate, endDate }: Period) =>
    `runs from ${startDate} to ${endDate}. Write one row for each date that is free`,
} satisfies Sentences;
