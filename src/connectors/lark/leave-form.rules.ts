// From the leave widget of a Lark form to the fields of a leave plan.
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { addDays } from '../../base/dates.js';
import { MAX_REASON_LENGTH } from '../../base/fields.js';
import { distinct } from '../../base/lists.js';

const leaveWidget = z.object({
  type: z.enum(['leaveGroup', 'leaveGroupV2', 'widgetLeaveGroupV2']),
  value: z.looseObject({ reason: z.string().optional().catch(undefined) }),
});

const moment = z.iso.datetime({ offset: true });
const amount = z.union([
  z.number(),
  z
    .string()
    .regex(/^\d+(\.\d+)?$/)
    .transform(Number),
]);
const MIDNIGHT = '00:00';
const NOON = '12:00';

interface Local {
  date: string;
  time: string;
}

const localOf = (text: string): Local => ({ date: text.slice(0, 10), time: text.slice(11, 16) });
const isDayMark = ({ time }: Local) => time === MIDNIGHT || time === NOON || time === '23:59';

/** Days are marked by the applicant's own clock, which may be in another zone. Hours are instants. */
function readMoment(text: string, timeZone: string, inHours: boolean): Local {
  const here = localOf(Temporal.Instant.from(text).toZonedDateTimeISO(timeZone).toString());
  const asWritten = localOf(text);
  const isWrittenAsDay = isDayMark(asWritten) && !(text.endsWith('Z') && isDayMark(here));
  return !inHours && isWrittenAsDay ? asWritten : here;
}

/** Every field that the readings differ in, so that one can be laid over another. */
function spanOf(start: Local, end: Local, inHours: boolean) {
  const timeOf = (at: Local) =>
    at.time === MIDNIGHT || at.time === '23:59' || (!inHours && at.time === NOON) ? null : at.time;
  const [isLateStart, isEarlyEnd] = [start, end].map(({ time }) => !inHours && time === NOON);
  const isOneHalf = start.date === end.date && isLateStart !== isEarlyEnd;
  return {
    startDate: start.date,
    endDate: end.date,
    startTime: timeOf(start),
    endTime: timeOf(end),
    part: isOneHalf ? (isLateStart ? 'pm' : 'am') : undefined,
    startPart: isLateStart && !isOneHalf ? 'pm' : undefined,
    endPart: isEarlyEnd && !isOneHalf ? 'am' : undefined,
  };
}

/** The vendor's samples disagree on whether an end at midnight is the last day or the day after it. */
function readingsOf(start: Local, end: Local, inHours: boolean) {
  const asWritten = spanOf(start, end, inHours);
  if (end.time !== MIDNIGHT || end.date <= start.date) return asWritten;
  const dayBefore = spanOf(start, { ...end, date: addDays(end.date, -1) }, inHours);
  return { ...dayBefore, otherwise: [{ ...asWritten, part: asWritten.part ?? null }] };
}

function widgetsIn(form: unknown): z.output<typeof leaveWidget>['value'][] {
  try {
    const widgets = z.array(z.unknown()).parse(typeof form === 'string' ? JSON.parse(form) : form);
    return distinct(widgets.map((widget) => leaveWidget.safeParse(widget).data?.value));
  } catch {
    return [];
  }
}

/** What cannot be read is left out or passed on as it came, so that the plan is refused and a person sees why. */
export function leaveIn(form: unknown, timeZone: string): Record<string, unknown> {
  const [leave, second] = widgetsIn(form);
  if (!leave || second) return {};
  const { name, start, end, interval, unit } = leave;
  const reason = Array.from(leave.reason ?? '')
    .slice(0, MAX_REASON_LENGTH)
    .join('')
    .replaceAll('\0', '')
    .toWellFormed();
  const from = moment.safeParse(start).data;
  const to = moment.safeParse(end).data;
  if (!from || !to) return { leaveType: name, startDate: start, endDate: end, reason };

  // The older widget names no unit.
  const inHours =
    unit === undefined ? ![from, to].every((text) => isDayMark(readMoment(text, timeZone, false))) : unit === 'HOUR';
  // Without a count, nothing could tell which reading is meant.
  const count = amount.safeParse(interval).data ?? 'not given';
  return {
    leaveType: name,
    ...readingsOf(readMoment(from, timeZone, inHours), readMoment(to, timeZone, inHours), inHours),
    [inHours ? 'leaveHours' : 'leaveDays']: count,
    reason,
  };
}
