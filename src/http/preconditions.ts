// If-Match and If-None-Match, by which a caller replaces only the record that they have read, or only adds one.
import { sha256 } from '../base/secrets.js';
import type { Call } from './route.js';

/** Give it the record as it was read from the database, so that its fields are always in one order. */
export const entityTagOf = (record: object) => `"${sha256(JSON.stringify(record))}"`;

/** A proxy that compresses an answer makes its tag weak. */
const matches = (header: string, stored: object | undefined) =>
  stored !== undefined &&
  header.split(',').some((tag) => ['*', entityTagOf(stored)].includes(tag.trim().replace(/^W\//, '')));

/** Says why the stored record, or the lack of one, is not what the caller expects. */
type Precondition = (stored: object | undefined) => 'changed' | 'exists' | undefined;

/** Nothing for a call without either header. */
export function preconditionOf({ header }: Pick<Call<unknown, unknown, unknown>, 'header'>): Precondition | undefined {
  const ifMatch = header('If-Match');
  const ifNoneMatch = header('If-None-Match');
  if (!ifMatch && !ifNoneMatch) return undefined;
  return (stored) => {
    if (ifMatch && !matches(ifMatch, stored)) return 'changed';
    return ifNoneMatch && matches(ifNoneMatch, stored) ? 'exists' : undefined;
  };
}
