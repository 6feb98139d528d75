import fs from 'node:fs';
import path from 'node:path';
import { jest } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { temporaryFolder } from '../../support/machine.js';
import { TestService } from '../../support/service.js';

const { folder, remove } = temporaryFolder();
const service = new TestService();
const query = async (statement: string) => (await service.app.database.connections.quick.query(statement)).rows;
const inodeOf = (...names: string[]) => fs.statSync(path.join(folder, ...names)).ino;
const walFiles = () => fs.readdirSync(path.join(folder, 'postgres/pg_wal')).filter((name) => name.length === 24);

/** The inodes that are synced while `work` runs. */
async function syncedBy(work: () => Promise<unknown>) {
  const inodes = new Set<number>();
  const { fsyncSync } = fs;
  const spy = jest.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => {
    inodes.add(fs.fstatSync(descriptor).ino);
    fsyncSync(descriptor);
  });
  await Promise.resolve(work()).finally(() => spy.mockRestore());
  return inodes;
}

let syncedAtCreation: Set<number>;
beforeAll(async () => {
  syncedAtCreation = await syncedBy(() => service.open({ DATA_DIR: folder }));
}, 180_000);
afterAll(async () => {
  await service.close();
  remove();
});

test('a new database is synced whole, with the folders that name its files', () => {
  for (const name of ['.', 'postgres', 'postgres/global', 'postgres/PG_VERSION', 'postgres/base/1/1259'])
    expect(syncedAtCreation).toContain(inodeOf(name));
});

test('a submission is answered only after its WAL is synced', async () => {
  const employeeId = await service.employee();
  const synced = await syncedBy(() => service.submit(employeeId, '2027-03-08').expect(201));
  expect(walFiles().some((name) => synced.has(inodeOf('postgres/pg_wal', name)))).toBe(true);
});

test('upkeep keeps the WAL and a churned table from growing', async () => {
  await query('CREATE TABLE churn (filler text)');
  const sizes = [];
  for (let round = 0; round < 5; round++) {
    await query("DELETE FROM churn; INSERT INTO churn SELECT repeat('x', 1000) FROM generate_series(1, 1000)");
    await query("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 1000000)) FROM generate_series(1, 40)");
    await query('SELECT pg_stat_force_next_flush()');
    await service.runLoop('upkeep');
    sizes.push((await query("SELECT pg_relation_size('churn')::int AS size"))[0].size);
  }
  expect(sizes[4]).toBeLessThan(2.5 * sizes[0]);
  // The 200 MB that were written fill 13 files.
  expect(walFiles().length).toBeLessThanOrEqual(8);
});

test('a full disk is named, loses nothing, and needs no restart once there is room', async () => {
  const before = await service.plan();
  const { writeSync } = fs;
  const full = jest.spyOn(fs, 'writeSync').mockImplementation((descriptor, ...rest) => {
    if (descriptor <= 2) return Reflect.apply(writeSync, fs, [descriptor, ...rest]);
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  });
  try {
    for (const date of ['2027-04-05', '2027-04-06']) {
      const { body } = await service.submit(before.employeeId, date).expect(503);
      expect(body.detail).toContain('disk is full');
    }
    await service.call('GET', '/readyz').expect(503);
  } finally {
    full.mockRestore();
  }

  const syncedInRecovery = await syncedBy(() => eventually(() => service.app.database.ping()));
  expect(syncedInRecovery).toContain(inodeOf('postgres/global/pg_control'));
  expect(await service.decide(before.approvalId, 'Approved')).toBe('applied');
  expect(await service.balance(before.employeeId)).toMatchObject({ used: 3, reserved: 0 });
  expect(await service.get('/v1/audit')).toMatchObject({ ok: true });
}, 120_000);
