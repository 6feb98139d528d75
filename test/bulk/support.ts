// Work of several steps, and ways to stop it between them.
import { Prisma } from '../../src/base/generated/client.js';
import { imported, lines } from '../files/support.js';
import { unique } from '../support/machine.js';

/** The ids of a team that is too large for one step. Each has two days for 2027. */
export async function crowd(service, team = unique('T')) {
  const ids = Array.from({ length: 110 }, (_, index) => `${team}-${1000 + index}`);
  await imported(
    service,
    'employees',
    lines('employeeId,name,team', ...ids.map((id) => `${id},Name of ${id},${team}`)),
  );
  await imported(service, 'permits', lines('employeeId,year,days', ...ids.map((id) => `${id},2027,2`)));
  return ids;
}

/** While `work` runs, the database seems to go away whenever a step that has this employee is about to be stored. */
export async function failingAtStepOf(service, employeeId: string, work: () => PromiseLike<unknown>) {
  const { sql } = service.app.database;
  await sql.run`
    CREATE OR REPLACE FUNCTION go_away() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE SQLSTATE ''57P03''; END'`;
  await sql.run`
    CREATE TRIGGER go_away BEFORE UPDATE ON job_steps FOR EACH ROW
    WHEN (strpos(OLD.items, '"${Prisma.raw(employeeId)}"') > 0) EXECUTE FUNCTION go_away()`;
  try {
    await work();
  } finally {
    await sql.run`DROP TRIGGER go_away ON job_steps`;
  }
}
