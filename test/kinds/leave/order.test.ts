import fc from 'fast-check';
import { expectRefusal, useLeave } from './support.js';

const service = useLeave();

const OPERATIONS = [
  (id) => service.permit(id, 'spring', { days: 2.5, validFrom: '2027-01-01', validTo: '2027-03-31' }).expect(201),
  (id) => service.permit(id, 'bridge', { days: 4, validFrom: '2026-12-01', validTo: '2027-06-30' }).expect(201),
  (id) => service.permit(id, '2027', { days: 13, year: 2027 }).expect(200),
  (id) => service.adjust(id, '2027', -1.25, 'payout').expect(201),
  (id) => service.approved(id, '2027-03-30', '2027-04-02'),
  (id) => service.submit(id, '2027-01-04', '2027-01-05', { endTime: '11:00' }).expect(201),
  async (id) => service.cancel(await service.approved(id, '2027-02-01', '2027-02-02')),
  async (id) => service.cancel(await service.approved(id, '2027-06-29', '2027-07-02'), { dates: ['2027-06-30'] }),
];

test('the same operations in any order give the same balance, and a ledger that adds up to it', async () => {
  for (const order of fc.sample(fc.shuffledSubarray(OPERATIONS, { minLength: OPERATIONS.length }), {
    seed: 5,
    numRuns: 8,
  })) {
    const employeeId = await service.employee();
    for (const operation of order) await operation(employeeId);

    const balance = await service.balance(employeeId, '2027-03-01');
    expect(balance.permits.map(({ name, reserved, used, available }) => [name, reserved, used, available])).toEqual([
      ['spring', 1.25, 1.25, 0],
      ['bridge', 0, 3.75, 0.25],
      ['2027', 0, 2, 9.75],
    ]);
    const ledger = await service.list(`/v1/employees/${employeeId}/ledger`);
    expect(ledger.reduce((sum, { change }) => sum + change, 0)).toBe(balance.available);
  }
  await service.expectSoundBooks();
});

test('leave is refused if it would push a later plan off a permit that it does not touch itself', async () => {
  const employeeId = await service.hire();
  await service.permit(employeeId, 'first', { days: 1, validFrom: '2025-01-01', validTo: '2026-03-31' });
  await service.permit(employeeId, 'second', { days: 1, validFrom: '2026-01-01', validTo: '2027-12-31' });
  for (const date of ['2026-02-02', '2027-11-01']) await service.submit(employeeId, date).expect(201);
  await expectRefusal(service.submit(employeeId, '2025-02-03'), 422, { code: 'insufficient-balance', available: 0 });
});
