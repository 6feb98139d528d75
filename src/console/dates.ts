// Calendar days are YYYY-MM-DD and months YYYY-MM, as the API writes them.
export const utcMidnight = (date: string) => new Date(`${date}T00:00:00Z`);

/** 0 is Sunday. */
export const weekdayOf = (date: string) => utcMidnight(date).getUTCDay();

const MS_A_DAY = 86_400_000;

export const addDays = (date: string, count: number) =>
  new Date(utcMidnight(date).getTime() + count * MS_A_DAY).toISOString().slice(0, 10);

export const daysBetween = (from: string, to: string) =>
  (utcMidnight(to).getTime() - utcMidnight(from).getTime()) / MS_A_DAY;

export function addMonths(month: string, count: number): string {
  const first = utcMidnight(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + count);
  return first.toISOString().slice(0, 7);
}

export const daysOfMonth = (month: string) =>
  Array.from({ length: 31 }, (_, index) => `${month}-${String(index + 1).padStart(2, '0')}`).filter((date) =>
    utcMidnight(date).toISOString().startsWith(month),
  );

/** The one that starts in that year. `start` is an employee's `leaveYearStart`. */
export function leaveYear(year: number, start: string | null) {
  const from = `${year}-${start ?? '01-01'}`;
  return { from, to: daysOfMonth(addMonths(from.slice(0, 7), 11)).at(-1) ?? from };
}

/** The year in which the leave year of that date starts. */
export const leaveYearOf = (date: string, start: string | null) =>
  Number(date.slice(0, 4)) - Number(date.slice(5) < (start ?? ''));

export const DATE_LIMITS = { min: '1900-01-01', max: '2999-12-31' };

/** A date field reports years such as 0020 while one is being typed. */
export const isWholeDate = (date = '') =>
  /^\d{4}-\d\d-\d\d$/.test(date) &&
  !Number.isNaN(Date.parse(date)) &&
  date >= DATE_LIMITS.min &&
  date <= DATE_LIMITS.max;

export const wholeDateIn = (typed?: string) => (isWholeDate(typed) ? typed : undefined);
