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
export const replyBy = (firstIssuedOn: IsoDate) => addDays(firstIssuedOn, DAYS_TO_CHOOSE);

export const secondWindow = ({ validTo, covers }: Expiry, firstIssuedOn: IsoDate): NoticeWindow => ({
  step: 'second',
  from: addDays(replyBy(firstIssuedOn), 1),
  until: addDays(TERMS[covers].setBefore(addDays(validTo, 1)), -1),
});

const isOpen = ({ from, until }: NoticeWindow, on: IsoDate) => from <= on && on <= until;

/** The last valid days for which some first notice is due on that date. */
export const endsWithFirstWindowOpen = (on: IsoDate) =>
  datesIn({ startDate: on, endDate: addMonths(on, TERMS.ordinary.months + 1) }).filter((validTo) =>
    COVERS.some((covers) => isOpen(firstWindow({ validTo, covers }), on)),
  );

/** The notice that is due on that date, given the days on which the earlier ones were issued. */
export function windowOn(
  expiry: Expiry,
  issuedOn: Partial<Record<NoticeStep, IsoDate>>,
  on: IsoDate,
): NoticeWindow | undefined {
  if (issuedOn.second) return undefined;
  const window = issuedOn.first ? secondWindow(expiry, issuedOn.first) : firstWindow(expiry);
  return isOpen(window, on) ? window : undefined;
}
