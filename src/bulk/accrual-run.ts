// Deriving grants for the whole company.
import { fragment } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import type { Parts } from '../context.js';
import { inPolicy } from '../people/employees.js';
import { deriveGrants } from '../policies/derive.js';
import { runLongWork, type Item, type LongWork, type WorkRequest } from './long-work.js';

interface Counts {
  created: number;
  updated: number;
}

interface Refusal {
  employeeId: string;
  detail: string;
}

export const accrualRun: LongWork<{ through?: IsoDate }, Counts | Refusal, Counts & { refused: Refusal[] }> = {
  jobKind: 'accrual-run',
  async step(tx, context, { employees, cause, input }) {
    const { created, updated, refused } = await deriveGrants(tx, context, employees, cause, input);
    return [
      { created, updated },
      ...Array.from(refused, ([employeeId, { message }]) => ({ employeeId, detail: message })),
    ];
  },
  answer(results) {
    const counts = results.filter((result) => 'created' in result);
    return {
      created: sumOf(counts, ({ created }) => created),
      updated: sumOf(counts, ({ updated }) => updated),
      refused: results.filter((result) => 'employeeId' in result),
    };
  },
};

/** For everyone who accrues, or only for the members of one policy. */
export function runAccruals(
  parts: Parts,
  request: WorkRequest,
  { through, policy }: { through?: IsoDate; policy?: string },
) {
  const whom = policy ? inPolicy(policy) : fragment`accrual IS NOT NULL OR policies <> '[]'`;
  return runLongWork(parts, accrualRun, request, async (tx) => ({
    name: 'accrual',
    cause: { code: 'accrual-run', by: request.by },
    input: { through },
    items: await tx.rows<Item>`SELECT "employeeId" FROM employees WHERE ${whom} ORDER BY 1`,
  }));
}
