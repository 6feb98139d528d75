// When the notices of unused annual leave are due: Labor Standards Act, article 61.
import { addDays, addMonths, datesIn, type IsoDate } from '../../base/dates.js';

export const NOTICE_STEPS = ['first', 'second'] as const;
export type NoticeStep = (typeof NOTICE_STEPS)[number];

/** The first year's monthly days have windows of their own: the first nine, and the last two. */
export const COVERS = ['ordinary', 'first-monthly', 'last-monthly'] as const;
type Covers = (typeof COVERS)[number];

/** Leave with the same expiry lapses together, and shares its notices. */
export interface Expiry {
  validTo: IsoDate;
  covers: Covers;
}

export interface NoticeWindow {
  step: NoticeStep;
  from: IsoDate;
  until: IsoDate;
}

export interface Delivery {
  issuedOn: IsoDate;
  /** The day of receipt that a signed paper gives. */
  signedOn: IsoDate | null;
}
type Deliveries = Partial<Record<NoticeStep, Delivery>>;

/** The law counts from receipt. Unless a signed paper says otherwise, that is the day of issue. */
const receivedOn = ({ issuedOn, signedOn }: Delivery) => signedOn ?? issuedOn;

const DAYS_TO_CHOOSE = 10;

/** All counted back from the day on which the leave lapses. */
const TERMS: Record<Covers, { months: number; openDays: number; setBefore: (lapse: IsoDate) => IsoDate }> = {
  ordinary: { months: 6, openDays: 10, setBefore: (lapse) => addMonths(lapse, -2) },
  'first-monthly': { months: 3, openDays: 10, setBefore: (lapse) => addMonths(lapse, -1) },
  'last-monthly': { months: 1, openDays: 5, setBefore: (lapse) => addDays(lapse, -10) },
};

export function firstWindow({ validTo, covers }: Expiry): NoticeWindow {
  const { months, openDays } = TERMS[covers];
  const from = addMonths(addDays(validTo, 1), -months);
  return { step: 'first', from, until: addDays(from, openDays - 1) };
}

/** The employee's last day for choosing dates. */
export const replyBy = (first: Delivery) => addDays(receivedOn(first), DAYS_TO_CHOOSE);

/** The last day on which that notice can reach the employee in time. */
export const receiveBy = (expiry: Expiry, step: NoticeStep) =>
  step === 'first'
    ? firstWindow(expiry).until
    : addDays(TERMS[expiry.covers].setBefore(addDays(expiry.validTo, 1)), -1);

export const secondWindow = (expiry: Expiry, first: Delivery): NoticeWindow => ({
  step: 'second',
  from: addDays(replyBy(first), 1),
  until: receiveBy(expiry, 'second'),
});

const isOpen = ({ from, until }: NoticeWindow, on: IsoDate) => from <= on && on <= until;

/** The last valid days for which some first notice is due on that date. */
export const endsWithFirstWindowOpen = (on: IsoDate) =>
  datesIn({ startDate: on, endDate: addMonths(on, TERMS.ordinary.months + 1) }).filter((validTo) =>
    COVERS.some((covers) => isOpen(firstWindow({ validTo, covers }), on)),
  );

/** The notice that is due on that date, given the earlier ones. */
export function windowOn(expiry: Expiry, { first, second }: Deliveries, on: IsoDate): NoticeWindow | undefined {
  if (second) return undefined;
  const window = first ? secondWindow(expiry, first) : firstWindow(expiry);
  return isOpen(window, on) ? window : undefined;
}

export const firstCameLate = (expiry: Expiry, { first }: Deliveries) =>
  first !== undefined && receivedOn(first) > receiveBy(expiry, 'first');

/** Each is issued within its window, but a receipt can show that it came later, or that the second cut the ten days short. */
export function bothInTime(expiry: Expiry, { first, second }: Deliveries): boolean {
  if (!first || !second) return false;
  const { from, until } = secondWindow(expiry, first);
  return !firstCameLate(expiry, { first }) && from <= second.issuedOn && receivedOn(second) <= until;
}
