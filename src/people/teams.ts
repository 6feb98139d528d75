// Teams and their rules. A team exists once an employee is in it, or it has been given rules.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import type { IsoDate } from '../base/dates.js';
import { logEdits, type Editor, type LoggedRecord } from '../base/edit-log.js';
import { externalId, fromThenTo, isoDate, optional } from '../base/fields.js';
import { compareText, indexBy } from '../base/lists.js';
import { notFound } from '../base/problem.js';

/** Dates on which the team takes no leave. Both ends count. */
export interface Blackout {
  from: IsoDate;
  to: IsoDate;
  name: string | null;
}

export interface Team {
  name: string;
  /** How many of its people may have live leave on one date. */
  maxAway: number | null;
  blackouts: Blackout[];
}

const teamsTable = new Table<Team>('teams', { name: 'text', maxAway: 'int', blackouts: 'jsonb' });

const withoutRules = (name: string): Team => ({ name, maxAway: null, blackouts: [] });

/** Those of these teams that have been given rules. It fits into a batch. */
export async function teamsWithRules(sql: Sql, names: string[]): Promise<Map<string | null, Team>> {
  if (names.length === 0) return new Map();
  return indexBy(await teamsTable.select(sql, fragment`WHERE name = ANY (${names}::text[])`), ({ name }) => name);
}

export const listTeams = (sql: Sql) => sql.rows<Team>`
  SELECT name, "maxAway", coalesce(blackouts, '[]') AS blackouts
  FROM (SELECT DISTINCT team AS name FROM employees WHERE team IS NOT NULL) staffed FULL JOIN teams USING (name)
  ORDER BY name`;

export async function findTeam(sql: Sql, name: string): Promise<Team | undefined> {
  const [stored, members] = await sql.batch((batch) => [
    teamsWithRules(batch, [name]),
    batch.rows`SELECT FROM employees WHERE team = ${name} LIMIT 1`,
  ]);
  return stored.get(name) ?? (members.length > 0 ? withoutRules(name) : undefined);
}

export async function getTeam(sql: Sql, name: string): Promise<Team> {
  const team = await findTeam(sql, name);
  if (!team) throw notFound({ why: 'team', name });
  return team;
}

const MAX_BLACKOUTS = 100;

const blackoutInput = z.strictObject({ from: isoDate, to: isoDate, name: optional(externalId) }).check(fromThenTo);

export const teamInput = z.strictObject({
  maxAway: optional(z.int().min(0).max(1_000_000)).describe(
    'How many of its people may have live leave on one date. Null is no limit',
  ),
  blackouts: optional(z.array(blackoutInput).max(MAX_BLACKOUTS)).describe('Dates on which it takes no leave'),
});
type TeamInput = z.output<typeof teamInput>;

function changed(team: Team, { maxAway = team.maxAway, blackouts = team.blackouts }: TeamInput): Team {
  const periods = (blackouts ?? []).map(({ from, to, name = null }) => ({ from, to, name }));
  return { name: team.name, maxAway, blackouts: periods.sort((a, b) => compareText(a.from, b.from)) };
}

const loggedTeam: LoggedRecord<Team> = {
  record: 'team',
  keyOf: ({ name }) => name,
  fieldsOf: ({ maxAway, blackouts }) => ({ maxAway, blackouts }),
};

/** The caller has locked the calendar, so no submission that has read the old rules is still running. */
export async function putTeam(tx: Transaction, name: string, input: TeamInput, editor: Editor) {
  const before = (await teamsWithRules(tx, [name])).get(name);
  const team = changed(before ?? withoutRules(name), input);
  await teamsTable.upsert(tx, [team], ['name']);
  await logEdits(tx, loggedTeam, [{ before, after: team }], editor);
  return { team, created: !before };
}

/** Its people stay in it. The caller has locked the calendar. */
export async function deleteTeamRules(tx: Transaction, name: string, editor: Editor): Promise<void> {
  const before = await getTeam(tx, name);
  await tx.write`DELETE FROM teams WHERE name = ${name}`;
  await logEdits(tx, loggedTeam, [{ before }], editor);
}
