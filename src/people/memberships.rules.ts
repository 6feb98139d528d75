// Which of the company's policies an employee is in, and when.
import { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import { externalId, fault, isoDate, optional } from '../base/fields.js';
import { compareText } from '../base/lists.js';
import { invalidField, notFound } from '../base/problem.js';

/** They get what falls due from `from` to `to`. */
export interface Membership {
  name: string;
  from: IsoDate;
  to: IsoDate | null;
}

export const MAX_MEMBERSHIPS = 50;
/** The names of its permits hold it, and must stay within the limit of any name. */
const MAX_POLICY_NAME = 80;

export const policyName = externalId
  .refine((name) => name.length <= MAX_POLICY_NAME, fault({ code: 'too-long', limit: MAX_POLICY_NAME }))
  .refine((name) => !name.includes('|'), fault({ code: 'malformed', why: 'bar' }));

const dateFields = {
  from: isoDate.describe('They get the grants that fall due from this day'),
  to: optional(isoDate)
    .transform((to) => to ?? null)
    .describe('And up to this one'),
};

const datesInOrder = z.refine<Omit<Membership, 'name'>>(({ from, to }) => to === null || from <= to, {
  path: ['to'],
  ...fault({ code: 'not-before', other: 'from' }),
});

export const membershipDates = z.strictObject(dateFields).check(datesInOrder);

const byName = (memberships: Membership[]) => memberships.toSorted((a, b) => compareText(a.name, b.name));

export const membershipsField = z
  .array(z.strictObject({ name: policyName, ...dateFields }).check(datesInOrder))
  .max(MAX_MEMBERSHIPS)
  .refine(
    (all) => new Set(all.map(({ name }) => name)).size === all.length,
    fault({ code: 'malformed', why: 'policy-twice' }),
  )
  .overwrite(byName);

export const membershipIn = ({ policies }: { policies: Membership[] }, policy: string) =>
  policies.find(({ name }) => name === policy);

/** In place of the one that they have in that policy. */
export function withMembership(memberships: Membership[], added: Membership): Membership[] {
  const others = memberships.filter(({ name }) => name !== added.name);
  if (others.length >= MAX_MEMBERSHIPS) throw invalidField('policies', { code: 'too-big', limit: MAX_MEMBERSHIPS });
  return byName([...others, added]);
}

export function withoutMembership(memberships: Membership[], policy: string): Membership[] {
  const others = memberships.filter(({ name }) => name !== policy);
  if (others.length === memberships.length) throw notFound({ why: 'membership', name: policy });
  return others;
}
