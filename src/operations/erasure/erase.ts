// Erasing an employee, in one transaction. A test looks through every table for what is left.
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { addMonths } from '../../base/dates.js';
import { notFound, Problem } from '../../base/problem.js';
import { sha256 } from '../../base/secrets.js';
import type { Context } from '../../context.js';
import { QUEUED_MESSAGES } from '../../inbox/document.rules.js';
import { getEmployee, type Employee } from '../../people/employees.js';
import { REFUSED_REQUESTS } from '../../plans/follow-ups.js';
import { lock } from '../../plans/locks.js';
import { blankAnswers, blankColumns, blankEvents } from './mentions.js';
import { blankBodies, documentsOf, eraseDocuments } from './messages.js';
import type { Traces } from './traces.rules.js';

/** Korean law has an employer keep leave records for three years. */
const NOTICE_KEPT_MONTHS = 36;

export interface Person extends Omit<Traces, 'callers'> {
  employee: Employee;
}

async function personOf(sql: Sql, employee: Employee): Promise<Person> {
  const { employeeId, aliases, name } = employee;
  const ids = [employeeId, ...aliases];
  const plans = await sql.prisma.plan.findMany({ where: { employeeId }, select: { id: true } });
  // A name can also be what a colleague's id or alias is.
  const namesakes = await sql.rows`
    SELECT FROM employees WHERE "employeeId" <> ${employeeId} AND ${name}::text = ANY (aliases || name || "employeeId"::text) LIMIT 1`;
  return {
    employee,
    ids,
    name: namesakes.length === 0 ? name : null,
    planIds: new Set(plans.map(({ id }) => id)),
    documentIds: new Set(await documentsOf(sql, employeeId, ids)),
  };
}

/** Documents are locked before their employee, but only that lock keeps new ones from coming, so they are read twice. */
export async function lockPerson(tx: Transaction, employeeId: string): Promise<Person> {
  const { documentIds } = await personOf(tx, await getEmployee(tx, employeeId, 'all'));
  const { employees } = await lock(tx, { documents: [...documentIds], employees: [employeeId] });
  const employee = employees.get(employeeId);
  if (!employee) throw notFound(`employee ${employeeId}`);
  const person = await personOf(tx, employee);
  await lock(tx, { documents: [...person.documentIds], plans: [...person.planIds] });
  return person;
}

export async function requireErasable(sql: Sql, { clock }: Context, { employee, planIds }: Person, force = false) {
  const { employeeId, lastWorkingDay } = employee;
  const today = clock.today();
  if (planIds.size > 0 && !(lastWorkingDay && lastWorkingDay < today)) {
    const detail = `${employeeId} has plans, and can be erased only after their last working day.`;
    throw new Problem('wrong-status', detail, { why: 'still-employed', lastWorkingDay });
  }
  const [notice] = await sql.rows<{ issuedOn: string }>`
    SELECT "issuedOn" FROM leave_notices
    WHERE "employeeId" = ${employeeId} AND "issuedOn" > ${addMonths(today, -NOTICE_KEPT_MONTHS)}::date
    ORDER BY "issuedOn" DESC LIMIT 1`;
  if (notice && !force) {
    const detail = `${employeeId} was given an unused-leave notice on ${notice.issuedOn}, which should be kept for three years. To erase it too, add ?force=true.`;
    throw new Problem('wrong-status', detail, { why: 'recent-notice', ...notice });
  }
}

/** A job's key is a document's id or an employee's, and the two can be spelt alike. */
const deleteJobs = (tx: Transaction, { employee, planIds, documentIds }: Person) => tx.run`
  DELETE FROM jobs WHERE "planId" = ANY (${[...planIds]}::uuid[]) OR CASE
    WHEN kind IN (${QUEUED_MESSAGES}, ${REFUSED_REQUESTS})
      THEN key = ANY (${[...documentIds]}::text[]) AND NOT EXISTS (SELECT FROM approval_messages WHERE "documentId" = key)
    WHEN payload ->> 'documentId' IS NOT NULL THEN payload ->> 'documentId' = ANY (${[...documentIds]}::text[])
    ELSE "planId" IS NULL AND key = ${employee.employeeId}
  END`;

async function deleteRecords(
  { prisma }: Transaction,
  { employee: { employeeId }, ids, planIds }: Person,
): Promise<void> {
  const ofEmployee = { where: { employeeId } };
  const ofPlans = { where: { planId: { in: [...planIds] } } };
  await prisma.draft.deleteMany(ofPlans);
  await prisma.planHistory.deleteMany(ofPlans);
  await prisma.booking.deleteMany(ofPlans);
  await prisma.plan.deleteMany(ofEmployee);
  await prisma.permitEntry.deleteMany(ofEmployee);
  await prisma.permit.deleteMany(ofEmployee);
  await prisma.overdraft.deleteMany(ofEmployee);
  await prisma.accrualState.deleteMany(ofEmployee);
  await prisma.noticeReceipt.deleteMany(ofEmployee);
  await prisma.leaveNotice.deleteMany(ofEmployee);
  await prisma.calendarFeed.deleteMany(ofEmployee);
  await prisma.employee.deleteMany(ofEmployee);
  await prisma.erasedName.createMany({ data: ids.map((id) => ({ hash: sha256(id) })), skipDuplicates: true });
}

export async function erase(tx: Transaction, { system }: Context, person: Person, callers: string[]): Promise<void> {
  const traces = { ...person, callers };
  // The function refuse_change lets this transaction, and no other, change what is append-only.
  await tx.run`SELECT set_config('leavebook.erasing', 'on', true)`;
  await eraseDocuments(tx, traces);
  await deleteJobs(tx, person);
  await deleteRecords(tx, person);
  await blankBodies(tx, system, traces);
  await blankAnswers(tx, traces);
  await blankColumns(tx, traces);
  await blankEvents(tx, traces);
}
