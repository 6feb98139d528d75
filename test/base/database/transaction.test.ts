import { jest } from '@jest/globals';
import { RedeemingClient } from '../../../src/base/database/large-parameters.js';
import { useService } from '../../support/service.js';

const service = useService();
const transaction = (work) => service.app.database.transaction(work);
const addYear = (tx, region) => tx.write`INSERT INTO imported_years VALUES (${region}, 2030)`;
const yearsOf = (sql, region) => sql.rows`SELECT year FROM imported_years WHERE region = ${region}`;

afterEach(() => jest.restoreAllMocks());

test('calls made together share a statement, and each gets its own rows', async () => {
  await transaction(async (tx) => {
    const sent = jest.spyOn(RedeemingClient.prototype, 'query');
    const results = await Promise.all([
      tx.rows`SELECT ${'a'}::text AS text`,
      addYear(tx, 'A'),
      yearsOf(tx, 'A'),
      tx.rows`SELECT ${2}::int AS number`,
    ]);
    expect(results).toEqual([[{ text: 'a' }], undefined, [], [{ number: 2 }]]);
    expect(sent).toHaveBeenCalledTimes(1);
    expect(await yearsOf(tx, 'A')).toEqual([{ year: 2030 }]);
  });
});

test('one that fails undoes the others', async () => {
  await expect(transaction((tx) => Promise.all([addYear(tx, 'B'), tx.rows`SELECT 1 / ${0}::int`]))).rejects.toThrow(
    /division by zero/,
  );
  expect(await yearsOf(service.app.database.sql, 'B')).toEqual([]);
});

test('large parameters arrive whole, each at its own statement', async () => {
  const texts = ['"가\\', "'b\n", '$1'].map((piece) => piece.repeat(5000));
  const echo = async (sql, text) => (await sql.rows`SELECT ${text}::text AS text`)[0].text;
  expect(await Promise.all(texts.map((text) => echo(service.app.database.sql, text)))).toEqual(texts);
  expect(await transaction((tx) => Promise.all(texts.map((text) => echo(tx, text))))).toEqual(texts);
});
