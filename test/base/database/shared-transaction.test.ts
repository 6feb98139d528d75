import { sharedTransaction } from '../../../src/base/database/shared-transaction.js';
import { useService } from '../../support/service.js';

const service = useService();
const ITEMS = Array.from({ length: 64 }, (_, index) => index);

/** `failure` names the SQL condition that a batch meets, if any. */
function sharing(failure: (items: number[], run: number) => string | false) {
  const runs: number[][] = [];
  const share = sharedTransaction(service.app.database, async (tx, items: number[]) => {
    const condition = failure(items, runs.push(items));
    if (condition) await tx.prisma.$executeRawUnsafe(`DO 'BEGIN RAISE ${condition}; END'`);
    return items;
  });
  const outcomes = () => Promise.all(ITEMS.map((item) => share(item).catch(() => 'failed')));
  return { runs, share, outcomes };
}

test('a lock that is busy for a moment costs two more transactions, not one for each caller', async () => {
  const { runs, outcomes } = sharing((_items, run) => run === 1 && 'lock_not_available');
  expect(await outcomes()).toEqual(ITEMS);
  expect(runs.map(({ length }) => length)).toEqual([64, 32, 32]);
});

test('an item that the database refuses fails alone', async () => {
  const { runs, outcomes } = sharing((items) => items.includes(7) && 'check_violation');
  expect(await outcomes()).toEqual(ITEMS.with(7, 'failed' as never));
  expect(runs).toHaveLength(13);
});

test('after an outage nothing is run again, as the commit may have happened', async () => {
  const { runs, outcomes } = sharing(() => 'admin_shutdown');
  expect(new Set(await outcomes())).toEqual(new Set(['failed']));
  expect(runs).toHaveLength(1);
});

test('a caller whose time ran out in the queue is refused, and costs the others nothing', async () => {
  const { runs, share } = sharing(() => false);
  const late = share(1, undefined, Date.now() - 1000);
  const timely = share(2);
  await expect(late).rejects.toMatchObject({ code: 'unavailable' });
  expect([await timely, runs]).toEqual([2, [[2]]]);
});
