import type { Transaction } from './database/database.js';
import type { ListWork } from './database/shared-transaction.js';
import type { Sql } from './database/sql.js';
import { Table } from './database/table.js';
import { indexBy } from './lists.js';
import { Problem } from './problem.js';

/** One caller's Idempotency-Key, with a hash of the request that it came with. */
export interface Claim {
  caller: string;
  key: string;
  fingerprint: string;
}
type Remembered = Claim & { answer: string | null };

export const claimId = ({ caller, key }: Claim) => JSON.stringify([caller, key]);

const keys = new Table<Remembered>('idempotency_keys', {
  caller: 'text',
  key: 'text',
  fingerprint: 'text',
  answer: 'text',
});

/** Waits for any transaction that holds the same key, and gives what is stored under each. */
async function takeKeys(tx: Transaction, claims: Claim[]) {
  const taken = await tx.rows<Remembered>`
    INSERT INTO idempotency_keys (caller, key, fingerprint)
    SELECT caller, key, fingerprint FROM ${keys.given(claims, ['caller', 'key', 'fingerprint'])} ORDER BY caller, key
    ON CONFLICT (caller, key) DO UPDATE SET key = excluded.key
    RETURNING ${keys.columns()}`;
  return indexBy(taken, claimId);
}

/** A key without an answer is set free. */
const rememberAnswers = (sql: Sql, answered: Remembered[]) => sql.run`
  WITH given AS (SELECT caller, key, answer FROM ${keys.given(answered, ['caller', 'key', 'answer'])}),
  forgotten AS (
    DELETE FROM idempotency_keys k USING given WHERE (k.caller, k.key) = (given.caller, given.key) AND given.answer IS NULL
  )
  UPDATE idempotency_keys k SET answer = given.answer
  FROM given WHERE (k.caller, k.key) = (given.caller, given.key) AND given.answer IS NOT NULL`;

const reused = () => new Problem('idempotency-key-reused', {});

/**
 * Wraps a list operation so that an item whose key has an answer gets that answer, and is not worked again. A refusal is
 * not remembered, nor is an answer marked `secret`. The keys in one list must differ.
 */
export function idempotent<Item, Answer extends { secret?: boolean }>(
  work: ListWork<Item, Answer>,
): ListWork<{ item: Item; claim?: Claim }, Answer> {
  return async (tx, requests) => {
    const claims = requests.flatMap(({ claim }) => claim ?? []);
    const stored = claims.length > 0 ? await takeKeys(tx, claims) : undefined;
    const repeats = requests.map(({ claim }) => {
      const first = claim && stored?.get(claimId(claim));
      if (first?.fingerprint !== claim?.fingerprint) return reused();
      return first?.answer ? (JSON.parse(first.answer) as Answer) : undefined;
    });

    const fresh = requests.filter((_, index) => !repeats[index]);
    const items = fresh.map(({ item }) => item);
    const answers = items.length > 0 ? await work(tx, items) : [];
    const answered = answers.flatMap((answer, index) => {
      const claim = fresh[index]?.claim;
      return claim
        ? { ...claim, answer: answer instanceof Problem || answer.secret ? null : JSON.stringify(answer) }
        : [];
    });
    if (answered.length > 0) await rememberAnswers(tx, answered);

    let next = 0;
    return repeats.map((repeat) => repeat ?? (answers[next++] as Answer | Problem));
  };
}

/** What is stored under a key of long work: its answer, or the job that will give it. */
export async function readKey(sql: Sql, { caller, key, fingerprint }: Claim) {
  const [stored] = await sql.rawRows<{ fingerprint: string; answer: string | null; jobId: string | null }>`
    SELECT fingerprint, answer, (SELECT id FROM jobs WHERE id = "jobId") AS "jobId"
    FROM idempotency_keys WHERE caller = ${caller} AND key = ${key}`;
  if (stored && stored.fingerprint !== fingerprint) throw reused();
  return stored;
}

/** Waits for any transaction that holds the same key, and gives whether it is free. */
export async function takeKey(tx: Transaction, claim: Claim): Promise<boolean> {
  await takeKeys(tx, [claim]);
  const stored = await readKey(tx, claim);
  return !stored?.answer && !stored?.jobId;
}

export async function giveKeyToJob({ prisma }: Transaction, { caller, key }: Claim, jobId: string): Promise<void> {
  await prisma.idempotencyKey.updateMany({ where: { caller, key }, data: { jobId } });
}

/** Stores the answer under the job's key, if it has one. No answer sets the key free. */
export async function rememberAnswerOfJob(tx: Transaction, jobId: string, answer: object | null): Promise<void> {
  const [claim] = await tx.rows<Claim>`
    UPDATE idempotency_keys SET "jobId" = NULL WHERE "jobId" = ${jobId}::uuid RETURNING caller, key, fingerprint`;
  if (claim) await rememberAnswers(tx, [{ ...claim, answer: answer && JSON.stringify(answer) }]);
}
