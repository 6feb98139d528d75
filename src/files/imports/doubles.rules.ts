// The ways in which an import could count a day twice.
import { isValidOn, type Permit, type Validity } from '../../balances/permit.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { BadRow } from '../refusals.rules.js';

const overlap = (a: Validity, b: Validity) =>
  a.leaveType === b.leaveType && a.validFrom <= b.validTo && b.validFrom <= a.validTo;

/** A permit without a name is known by its dates, so a row whose dates were corrected would add a second one. */
export function requireNoneForgotten(grant: Validity, unlisted: Permit[]): void {
  const forgotten = unlisted.find((permit) => permit.imported && overlap(permit, grant));
  if (!forgotten) return;
  const { name, validFrom, validTo } = forgotten;
  throw new BadRow('permit', { code: 'overlapping-permit', permit: name, validFrom, validTo });
}

export const hasSamePeriod = (a: Validity, b: Validity) =>
  a.leaveType === b.leaveType && a.validFrom === b.validFrom && a.validTo === b.validTo;

/** Whether a permit's imported total stands for that leave. */
export const countsAsUsed = (permit: Validity & { usedThrough?: IsoDate | null }, leaveType: string, date: IsoDate) =>
  permit.leaveType === leaveType && isValidOn(permit, date) && date <= (permit.usedThrough ?? '');
