// Deriving grants for the whole company.
import type { IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import type { Parts } from '../context.js';
import { deriveGrants } from '../policies/derive.js';
import { runLongWork, type LongWork, type WorkRequest } from './long-work.js';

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

export const runAccruals = (parts: Parts, request: WorkRequest, through: IsoDate | undefined) =>
  runLongWork(parts, accrualRun, request, async ({ prisma }) => ({
    name: 'accrual',
    cause: { code: 'accrual-run', by: request.by },
    input: { through },
    items: await prisma.employee.findMany({
      where: { OR: [{ accrual: { not: null } }, { policies: { not: [] } }] },
      select: { employeeId: true },
      orderBy: { employeeId: 'asc' },
    }),
  }));
