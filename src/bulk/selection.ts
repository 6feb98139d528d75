// The employees whom a request selects for bulk work, and the result that each of them gets.
import { z } from 'zod';
import type { Sql } from '../base/database/sql.js';
import { externalId, optional } from '../base/fields.js';
import { factOf, invalidField, type Problem } from '../base/problem.js';
import { idsOf, unknownEmployee, type Employee } from '../people/employees.js';
import type { Item } from './long-work.js';

export const MAX_NAMED = 10_000;
export const EMPLOYEES_A_READ = 200;

/** An empty or blank choice is refused: read as none, it would choose everyone. */
export const whomFields = {
  team: externalId.nullish().describe('Only this team'),
  employeeIds: z
    .array(externalId)
    .min(1, 'must name an employee; leave it out for everyone')
    .max(MAX_NAMED)
    .nullish()
    .describe('Only these employees'),
  dryRun: optional(z.boolean()).describe('Gives the same answer, and changes nothing'),
};
type Whom = z.output<z.ZodObject<typeof whomFields>>;

/** A mistyped team would choose nobody, as if there were nothing to do. */
export async function requireTeam(sql: Sql, team: string | null | undefined): Promise<void> {
  if (team && (await sql.rows`SELECT FROM employees WHERE team = ${team} LIMIT 1`).length === 0)
    throw invalidField('team', { code: 'malformed', why: 'team', given: team });
}

/** In the order of their ids. Unless they are named, they are `among` these. A mistyped id or team is refused. */
export async function chosenEmployees(sql: Sql, { team, employeeIds }: Whom, among?: string[]): Promise<Item[]> {
  const everyone = await sql.rows<Item & { team: string | null }>`SELECT "employeeId", team FROM employees ORDER BY 1`;
  const known = new Set(idsOf(everyone));
  for (const employeeId of employeeIds ?? []) if (!known.has(employeeId)) throw unknownEmployee(employeeId);
  await requireTeam(sql, team);
  const inTeam = everyone.filter((employee) => !team || employee.team === team);
  const wanted = new Set(employeeIds ?? among ?? known);
  return inTeam.flatMap(({ employeeId }) => (wanted.has(employeeId) ? { employeeId } : []));
}

export const asList = <Result>(items: Result[]) => ({ items, next: null });
export type List<Result> = ReturnType<typeof asList<Result>>;

export const whomSchema = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  team: z.string().nullable(),
});

export const aboutWhom = ({ employeeId, name, team }: Employee) => ({ employeeId, name, team });

export const resultSchema = whomSchema.extend({
  outcome: z.enum(['done', 'unchanged', 'refused']).describe('`unchanged` if it had been done before'),
  problem: z.looseObject({ code: z.string(), detail: z.string() }).optional().describe('Why it was refused'),
});

export const refusedFor = (problem: Problem) => ({ outcome: 'refused' as const, problem: factOf(problem) });
