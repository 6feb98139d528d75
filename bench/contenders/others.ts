// What Leavebook is measured against. Each runs in a process of its own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Child } from '../rig/child.js';
import { API_KEY } from '../rig/http.js';
import type { Site } from '../rig/site.js';
import { DAYS_GRANTED, YEAR } from '../workload.js';
import { type Contender, NAMES, type Running } from './contender.js';
import { LIBRARY_TABLES } from './library/tables.js';

const TABLES = readFileSync(new URL('usual/tables.sql', import.meta.url), 'utf8');

async function run(script: string, site: Site, concurrency = 10): Promise<Running> {
  const args = ['--import', import.meta.resolve('tsx'), fileURLToPath(new URL(script, import.meta.url))];
  const child = await Child.start(args, { ...site.settings, API_KEY, CONCURRENCY: String(concurrency) });
  const storesNothing = () => Promise.resolve();
  return {
    site,
    child,
    addEmployees: storesNothing,
    addPlans: storesNothing,
    verify: storesNothing,
    timed: (_label, work) => work(),
  };
}

const withTables =
  (script: string, tables: string): Contender['start'] =>
  async (site, concurrency) => {
    if (!site.isCopy) await site.sql(tables);
    return {
      ...(await run(script, site, concurrency)),
      async addEmployees(employees) {
        await site.sql('INSERT INTO "Employee" (id) SELECT unnest($1::text[])', [employees]);
        await site.sql(
          `INSERT INTO "Permit" ("employeeId", "leaveType", year, days) SELECT unnest($1::text[]), 'Annual', $2, $3`,
          [employees, YEAR, DAYS_GRANTED],
        );
      },
      async addPlans(plans) {
        await site.sql(
          `INSERT INTO "Plan" (id, "employeeId", "leaveType", "startDate", "endDate", "leaveDays", status, "approvalId", reason)
           SELECT gen_random_uuid(), "employeeId", 'Annual', date, date, 1, 'InApproval', "approvalId", 'Family trip'
           FROM json_to_recordset($1) AS plan ("employeeId" text, date date, "approvalId" text)`,
          [JSON.stringify(plans)],
        );
      },
      async verify(status, count) {
        const stored = await site.sql('SELECT FROM "Plan" WHERE status = $1', [status]);
        assert.equal(stored.length, count, `${script} stored ${stored.length} ${status} plans, not ${count}`);
      },
    };
  };

export const usualDesign: Contender = {
  name: NAMES.usual,
  concurrencies: [4, 10, 32],
  start: withTables('usual/main.ts', TABLES),
};

export const library: Contender = {
  name: NAMES.library,
  concurrencies: [25, 80],
  start: withTables('library/main.ts', TABLES + LIBRARY_TABLES),
};

export const brokerAlone: Contender = { name: NAMES.broker, start: (site) => run('limits/broker.ts', site) };

export const expressAlone: Contender = { name: NAMES.express, start: (site) => run('limits/express.ts', site) };
