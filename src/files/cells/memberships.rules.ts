// An employee's grant policies in one cell: "PTO 2026-01-05 | Summer 2026-01-01~2027-12-31".
import type { Membership } from '../../people/memberships.rules.js';
import { Unreadable, type Hints } from './cell.rules.js';
import { readDate } from './dates.rules.js';

export const writeMemberships = (memberships: Membership[]) =>
  memberships.map(({ name, from, to }) => `${name} ${from}${to ? `~${to}` : ''}`).join(' | ');

/** A name may hold spaces and digits, so the dates are found from the end. */
const DATES = /\s(?<from>\d[\d./-]{5,10})(?:\s?[~～]\s?(?<to>\d[\d./-]{5,10})?)?$/;

function readMembership(entry: string, hints: Hints): Membership | Unreadable {
  const dates = DATES.exec(entry);
  const name = entry.slice(0, dates?.index);
  const { from, to } = dates?.groups ?? {};
  if (!from) return new Unreadable(entry, 'not-a-membership');
  const first = readDate(from, hints);
  const last = to ? readDate(to, hints) : null;
  if (first instanceof Unreadable) return first;
  return last instanceof Unreadable ? last : { name, from: first, to: last };
}

export function readMemberships(cell: string, hints: Hints): Membership[] | Unreadable {
  const entries = cell.split(/[|\n]/).filter((entry) => entry.trim());
  const read = entries.map((entry) => readMembership(entry.trim(), hints));
  return read.find((each) => each instanceof Unreadable) ?? (read as Membership[]);
}
