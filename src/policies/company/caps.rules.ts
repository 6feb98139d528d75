// Cutting grants to their caps. Each cut depends on how earlier leave was charged, and that on the earlier cuts, so one
// walk through the dates does both. It charges as `charge` does, which would have to start again for every grant.
import type { Demand } from '../../balances/charging.rules.js';
import type { Validity } from '../../balances/permit.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { compareText, groupBy } from '../../base/lists.js';
import { timeOfUnits, toDays, toUnits, unitsOf, type LeaveTime } from '../../base/units.js';
import { leaveTimeOf } from '../../calendar/counting.rules.js';
import type { Grant } from './grants.rules.js';

/** A permit that no policy sizes. */
export interface OtherPermit extends Validity {
  name: string;
  worth: LeaveTime;
}

export interface DatedAdjustment {
  permit: string;
  /** Within the permit's dates. */
  date: IsoDate;
  worth: LeaveTime;
  /** Carried days are a permit's own, so it holds them on its first day already. */
  isCarriedIn: boolean;
}

/** All that bears on the caps of one type in one employment. */
export interface CapCircumstances {
  others: OtherPermit[];
  /** Of those permits and of the grants. */
  adjustments: DatedAdjustment[];
  /** Approved leave. */
  demands: Demand[];
}

interface Account extends Pick<OtherPermit, 'name' | 'validTo'> {
  /** What a cap counts. */
  holds: LeaveTime;
  /** What it can still pay. As in any balance, that has all its adjustments, whatever their date. */
  available: LeaveTime;
}

const paysBefore = (a: Account, b: Account) => (compareText(a.validTo, b.validTo) || compareText(a.name, b.name)) < 0;

/** The permits that are valid on the walk's date. */
class ValidPermits {
  /** In the order in which they end, which is the order in which they pay. */
  private readonly accounts: Account[] = [];
  /** Those before it have nothing to pay with. */
  private payer = 0;
  private held: LeaveTime = 0;
  /** Leave that none could pay. It is charged to the next permits that begin. */
  private owed: LeaveTime = 0;

  get balance(): LeaveTime {
    return this.held - this.owed;
  }

  begin(account: Account): void {
    const place = this.accounts.findLastIndex((other) => paysBefore(other, account)) + 1;
    this.accounts.splice(place, 0, account);
    this.payer = Math.min(this.payer, place);
    this.held += account.holds;
  }

  endBefore(date: IsoDate): void {
    while (this.accounts[0] && this.accounts[0].validTo < date) {
      this.held -= this.accounts.shift()?.holds ?? 0;
      this.payer = Math.max(0, this.payer - 1);
    }
  }

  adjust(account: Account, worth: LeaveTime): void {
    account.holds += worth;
    this.held += worth;
  }

  take(worth: LeaveTime): void {
    this.owed += worth;
    for (; this.payer < this.accounts.length; this.payer++) {
      const account = this.accounts[this.payer] as Account;
      const paid = Math.min(this.owed, Math.max(0, account.available));
      account.available -= paid;
      this.owed -= paid;
      this.adjust(account, -paid);
      if (account.available > 0) return;
    }
  }
}

function cutToCap(grant: Grant, held: LeaveTime): Grant {
  const { cap, worth, dayLength, basis } = grant;
  if (cap === undefined) return grant;
  const room = Math.max(0, timeOfUnits(toUnits(cap), dayLength) - held);
  if (room >= worth) return grant;
  // Adding 0 turns -0 into 0.
  return { ...grant, worth: room, basis: { ...basis, cap: { days: cap, held: toDays(unitsOf(held, dayLength)) + 0 } } };
}

/** Of one day's grants, that with the lowest cap comes last, so that no other takes the balance past it. */
const inOrderOfCutting = (grants: Grant[]) =>
  grants.toSorted((a, b) => (b.cap ?? Number.MAX_VALUE) - (a.cap ?? Number.MAX_VALUE));

/** The grants, which are of one type and employment, by due date. */
export function withinCaps(grants: Grant[], { others, adjustments, demands }: CapCircumstances): Grant[] {
  const grantsOn = groupBy(inOrderOfCutting(grants), ({ validFrom }) => validFrom);
  const othersOn = groupBy(others, ({ validFrom }) => validFrom);
  const adjustmentsOn = groupBy(adjustments, ({ date }) => date);
  const adjustmentsOf = groupBy(adjustments, ({ permit }) => permit);
  const demandsOn = groupBy(demands, ({ date }) => date);
  const dates = new Set([...grantsOn.keys(), ...othersOn.keys(), ...adjustmentsOn.keys(), ...demandsOn.keys()]);

  const valid = new ValidPermits();
  const accounts = new Map<string, Account>();
  function begin({ name, validTo, worth }: OtherPermit) {
    const own = adjustmentsOf.get(name) ?? [];
    const holds = worth + leaveTimeOf(own.filter(({ isCarriedIn }) => isCarriedIn));
    const account = { name, validTo, holds, available: worth + leaveTimeOf(own) };
    accounts.set(name, account);
    valid.begin(account);
  }

  const sized: Grant[] = [];
  for (const date of [...dates].sort()) {
    valid.endBefore(date);
    othersOn.get(date)?.forEach(begin);
    for (const grant of grantsOn.get(date) ?? []) {
      const cut = cutToCap(grant, valid.balance);
      sized.push(cut);
      begin(cut);
    }
    for (const { permit, worth, isCarriedIn } of adjustmentsOn.get(date) ?? []) {
      const account = accounts.get(permit);
      if (account && !isCarriedIn) valid.adjust(account, worth);
    }
    valid.take(leaveTimeOf(demandsOn.get(date) ?? []));
  }
  return sized;
}
