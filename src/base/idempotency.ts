import type { Transaction } from './database/database.js';
import type { ListWork } from './database/shared-transaction.js';
import { recordsOf } from './database/sql.js';
import { indexBy } from './lists.js';
import { Problem } from './problem.js';

/** One caller's Idempotency-Key, with a hash of the request that it came with. */
export interface Claim {
  caller: string;
  key: string;
  fingerprint: string;
}

export const claimId = ({ caller, key }: Claim) => JSON.stringify([caller, key]);

const keysOf = (claims: object[]) => recordsOf('idempotency_keys', claims);

/** Waits for any transaction that holds the same key, and gives what is stored under each. */
async function takeKeys(tx: Transaction, claims: Claim[]) {
  const taken = await tx.rows<Claim & { answer: string | null }>`
    INSERT INTO idempotency_keys (caller, key, fingerprint)
    SELECT caller, key, fingerprint FROM ${keysOf(claims)} ORDER BY caller, key
    ON CONFLICT (caller, key) DO UPDATE SET key = excluded.key
    RETURNING caller, key, fingerprint, answer`;
  return indexBy(taken, claimId);
}

const rememberAnswers = (tx: Transaction, answered: (Claim & { answer: string | null })[]) => tx.run`
  WITH given AS (SELECT * FROM ${keysOf(answered)}),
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
      if (!first?.answer) return undefined;
      return first.fingerprint === claim?.fingerprint ? (JSON.parse(first.answer) as Answer) : reused();
    });

    const fresh = requests.filter((_, index) => !repeats[index]);
    const answers =
      fresh.length > 0
        ? await work(
            tx,
            fresh.map(({ item }) => item),
          )
        : [];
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
