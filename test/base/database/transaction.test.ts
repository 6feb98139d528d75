import { jest } from '@jest/globals';
import pg from 'pg';
import { useService } from '../../support/service.js';

const service = useService();
const transaction = (work) => service.app.database.transaction(work);
const addYear = (tx, region) => tx.write`INSERT INTO imported_years (region, year) VALUES (${region}, 2030)`;
const yearsOf = (sql, region) => sql.rows`SELECT year FROM imported_years WHERE region = ${region}`;

afterEach(() => jest.restoreAllMocks());

test('the calls of a batch share a statement, and each gets its own rows', async () => {
  await transaction(async (tx) => {
    const sent = jest.spyOn(pg.Client.prototype, 'query');
    const results = await tx.batch((batch) => [
      batch.rows`SELECT ${'a'}::text AS text`,
      addYear(batch, 'A'),
      yearsOf(batch, 'A'),
      batch.rows`SELECT ${2}::int AS number`,
    ]);
    expect(results).toEqual([[{ text: 'a' }], undefined, [], [{ number: 2 }]]);
    expect(sent).toHaveBeenCalledTimes(1);
    expect(await yearsOf(tx, 'A')).toEqual([{ year: 2030 }]);
  });
});

test('one that fails undoes the others', async () => {
  await expect(
    transaction((tx) => tx.batch((batch) => [addYear(batch, 'B'), batch.rows`SELECT 1 / ${0}::int`])),
  ).rejects.toThrow(/division by zero/);
  expect(await yearsOf(service.app.database.sql, 'B')).toEqual([]);
});

test('a statement that follows an await within a batch fails, instead of seeing another snapshot', async () => {
  const twoSteps = async (sql) => [await yearsOf(sql, 'A'), await yearsOf(sql, 'B')];
  await expect(transaction((tx) => tx.batch((batch) => [twoSteps(batch)]))).rejects.toThrow(/its batch has been sent/);
});

test('statements outside a batch each take effect, even when they are started together', async () => {
  const addOne = (tx) => tx.write`UPDATE imported_years SET year = year + 1 WHERE region = 'C'`;
  await transaction((tx) => addYear(tx, 'C'));
  await transaction((tx) => Promise.all([addOne(tx), addOne(tx)]));
  expect(await yearsOf(service.app.database.sql, 'C')).toEqual([{ year: 2032 }]);
});

test('large parameters arrive whole, each at its own statement', async () => {
  const texts = ['"가\\', "'b\n", '$1'].map((piece) => piece.repeat(5000));
  const echo = async (sql, text) => (await sql.rows`SELECT ${text}::text AS text`)[0].text;
  expect(await Promise.all(texts.map((text) => echo(service.app.database.sql, text)))).toEqual(texts);
  expect(await transaction((tx) => tx.batch((batch) => texts.map((text) => echo(batch, text))))).toEqual(texts);
});

test("Prisma's calls and our SQL share a transaction, whatever runs beside it", async () => {
  const addAndCount = (region) =>
    service.app.database.transaction(
      async (tx) => {
        await addYear(tx, region);
        return tx.prisma.importedYear.findMany({ where: { region: { startsWith: 'shared' } } });
      },
      { dryRun: true },
    );
  const regions = Array.from({ length: 20 }, (_, index) => `shared${index}`);
  expect(await Promise.all(regions.map(addAndCount))).toEqual(regions.map((region) => [{ region, year: 2030 }]));
});

test('a transaction that has ended sends nothing more', async () => {
  const ended = await transaction(async (tx) => tx);
  await expect(addYear(ended, 'D')).rejects.toThrow(/has ended/);
  expect(await yearsOf(service.app.database.sql, 'D')).toEqual([]);
});
