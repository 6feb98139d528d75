import { setTimeout as sleep } from 'node:timers/promises';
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

const RENEW_EVERY_MS = 2000;
/** Long work that has not renewed its claim for this long has died with its process. */
const ABANDONED_AFTER = '10 seconds';
const ASK_AGAIN_MS = 250;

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

const reused = () =>
  new Problem(
    'idempotency-key-reused',
    'This Idempotency-Key came with another path or body before. Use a new key for a new request.',
  );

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

/** Gives the first answer, waiting for it while its work runs. Gives nothing once the key is this caller's to work on. */
async function answerOrTake(sql: Sql, { caller, key, fingerprint }: Claim): Promise<string | undefined> {
  for (;;) {
    const taken = await sql.run`
      INSERT INTO idempotency_keys AS k (caller, key, fingerprint) VALUES (${caller}, ${key}, ${fingerprint})
      ON CONFLICT (caller, key) DO UPDATE SET fingerprint = excluded.fingerprint, "createdAt" = now()
      WHERE k.answer IS NULL AND k."createdAt" < now() - ${ABANDONED_AFTER}::interval`;
    if (taken > 0) return undefined;
    const first = await sql.prisma.idempotencyKey.findUnique({ where: { caller_key: { caller, key } } });
    if (first && first.fingerprint !== fingerprint) throw reused();
    if (first?.answer) return first.answer;
    await sleep(ASK_AGAIN_MS);
  }
}

/** The same promise for work of many transactions, which must be safe to run again after a crash. */
export async function idempotentSteps<Answer>(sql: Sql, claim: Claim, work: () => Promise<Answer>): Promise<Answer> {
  const first = await answerOrTake(sql, claim);
  if (first) return JSON.parse(first) as Answer;

  // If one of these writes fails, the claim ages out, and a repeat does the work again.
  const ignore = () => undefined;
  const renew = () => sql.run`
    UPDATE idempotency_keys SET "createdAt" = now() WHERE (caller, key) = (${claim.caller}, ${claim.key})`;
  const renewing = setInterval(() => void renew().catch(ignore), RENEW_EVERY_MS);
  let answer: string | null = null;
  try {
    const result = await work();
    answer = JSON.stringify(result);
    return result;
  } finally {
    clearInterval(renewing);
    await rememberAnswers(sql, [{ ...claim, answer }]).catch(ignore);
  }
}
