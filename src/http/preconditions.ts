// If-Match and If-None-Match, by which a caller replaces only the record that they have read, or only adds one.
import { Problem } from '../base/problem.js';
import { sha256 } from '../base/secrets.js';
import { reply, type Call } from './route.js';

type Headers = Pick<Call<unknown, unknown, unknown>, 'header'>;

const entityTagOf = (stored: object) => `"${sha256(JSON.stringify(stored))}"`;

/** `stored` is the record as it was read from the database, so that its fields are always in one order. */
export const taggedReply = <Body>(body: Body, stored: object) => ({
  ...reply(body),
  headers: { ETag: entityTagOf(stored) },
});

/** A proxy that compresses an answer makes its tag weak. */
const matches = (header: string, stored: object | undefined) =>
  stored !== undefined &&
  header.split(',').some((tag) => ['*', entityTagOf(stored)].includes(tag.trim().replace(/^W\//, '')));

export const hasPrecondition = ({ header }: Headers) => ['If-Match', 'If-None-Match'].some((name) => header(name));

/** Refuses the call unless it expects this record, or the lack of one. Read it under the lock that its change takes. */
export function requireExpected({ header }: Headers, name: string, stored: object | undefined): void {
  const ifMatch = header('If-Match');
  const ifNoneMatch = header('If-None-Match');
  if (ifMatch && !matches(ifMatch, stored)) throw new Problem('stale-version', { why: 'changed' });
  if (ifNoneMatch && matches(ifNoneMatch, stored)) throw new Problem('stale-version', { why: 'exists', name });
}
