import { idempotentSteps } from '../../src/base/idempotency.js';
import { eventually } from '../support/eventually.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
const newClaim = () => ({ caller: 'admin', key: unique('K'), fingerprint: 'one' });
const run = (claim, work) => idempotentSteps(service.app.database.sql, claim, work);

describe('long work under an Idempotency-Key', () => {
  test('runs once: a repeat waits for the first answer, and another request is refused', async () => {
    const claim = newClaim();
    let finish;
    const first = run(claim, () => new Promise((resolve) => (finish = resolve)));
    await eventually(() => expect(finish).toBeDefined());
    const repeat = run(claim, async () => 'second');
    await expect(run({ ...claim, fingerprint: 'other' }, async () => 'other')).rejects.toMatchObject({
      code: 'idempotency-key-reused',
    });
    finish('first');
    expect([await first, await repeat, await run(claim, async () => 'third')]).toEqual(['first', 'first', 'first']);
  });

  test('runs again after a failure, or after its process has died', async () => {
    const failed = newClaim();
    const abandoned = newClaim();
    await expect(run(failed, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
    const createdAt = new Date(Date.now() - 11_000);
    await service.app.database.sql.prisma.idempotencyKey.create({ data: { ...abandoned, createdAt } });
    for (const claim of [failed, abandoned]) expect(await run(claim, async () => 'again')).toBe('again');
  });
});
