// From the detail of a Lark instance to an approval message. Nothing else of the detail is kept.
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { addDays } from '../../base/dates.js';
import { externalId, MAX_REASON_LENGTH } from '../../base/fields.js';
import { distinct } from '../../base/lists.js';
import type { CarriedPlan, KnownDocument, Message } from '../../calls/connector-api.js';

const STATUSES = new Map([
  ['PENDING', 'InProgress'],
  ['OVERTIME_RECOVER', 'InProgress'],
  ['OVERTIME_CLOSE', 'OnHold'],
  ['APPROVED', 'Approved'],
  ['REJECTED', 'Rejected'],
  ['CANCELED', 'Cancel'],
  ['DELETED', 'Cancel'],
  ['REVERTED', 'Cancel'],
]);

/** An unknown word is marked, so that it is held for a person even if Leavebook has a meaning for it. */
export const statusOf = (word: string) => STATUSES.get(word) ?? `lark:${word}`;

export const isEnding = (status: string) => status === 'Rejected' || status === 'Cancel';
const isPassing = (status: string) => status === 'InProgress' || status === 'OnHold';

/** Lark gives an empty text for what is absent. */
const id = externalId.optional().catch(undefined);
const step = z.object({ type: z.unknown(), user_id: id, open_id: id, comment: z.string().optional().catch(undefined) });

export const instanceDetail = z.object({
  instance_code: externalId,
  approval_code: externalId,
  status: externalId,
  reverted: z.boolean().catch(false),
  user_id: id,
  open_id: id,
  start_time: id,
  end_time: id,
  timeline: z.array(step).catch([]),
  form: z.unknown().optional(),
  modified_instance_code: id,
  reverted_instance_code: id,
});
type Instance = z.output<typeof instanceDetail>;

export const stateOf = (instance: Instance) => (instance.reverted ? 'Cancel' : statusOf(instance.status));

/** The detail may lag behind its callback or have moved on since, and whichever is further along counts. */
function latestOf(instance: Instance, announced: KnownDocument['announced']): Pick<Message, 'status' | 'occurredAt'> {
  const status = stateOf(instance);
  const shown = { status, occurredAt: isPassing(status) ? instance.start_time : instance.end_time };
  if (!announced) return shown;
  const told = { status: statusOf(announced.status), occurredAt: announced.occurredAt };
  // A revoked instance may still show the end_time of its approval.
  if (told.status === 'Cancel') return told;
  const isDetailAhead = isPassing(told.status) || (told.status === 'Approved' && isEnding(status));
  return isDetailAhead || told.status === status ? shown : told;
}

function planOf(instance: Instance, timeZone: string): CarriedPlan {
  const employeeId = instance.user_id ?? instance.open_id ?? '';
  const { reverted_instance_code: revoked, modified_instance_code: original } = instance;
  if (revoked) return { kind: 'cancel-request', employeeId, original: revoked };
  return { kind: 'leave-plan', employeeId, original, ...leaveIn(instance.form, timeZone) };
}

export function messageOf(instance: Instance, timeZone: string, announced?: KnownDocument['announced']): Message {
  const { status, occurredAt } = latestOf(instance, announced);
  const deciding = status === 'Approved' ? 'PASS' : status === 'Rejected' ? 'REJECT' : undefined;
  const last =
    deciding && status === stateOf(instance) ? instance.timeline.findLast(({ type }) => type === deciding) : undefined;
  return {
    documentId: instance.instance_code,
    status,
    occurredAt,
    approverId: last?.user_id ?? last?.open_id,
    rejectReason: status === 'Rejected' ? last?.comment : undefined,
    plan: planOf(instance, timeZone),
  };
}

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

/** Days are marked by the employee's own clock, which may be in another zone. Hours are instants. */
function readMoment(text: string, timeZone: string, inHours: boolean): Local {
  const here = localOf(Temporal.Instant.from(text).toZonedDateTimeISO(timeZone).toString());
  const asWritten = localOf(text);
  const isWrittenAsDay = isDayMark(asWritten) && !(text.endsWith('Z') && isDayMark(here));
  return !inHours && isWrittenAsDay ? asWritten : here;
}

/** Every field that the alternatives differ in, so that one can be laid over another. */
function spanOf(start: Local, end: Local, inHours: boolean) {
  const timeOf = (at: Local) =>
    at.time === MIDNIGHT || at.time === '23:59' || (!inHours && at.time === NOON) ? null : at.time;
  const isLateStart = !inHours && start.time === NOON;
  const isEarlyEnd = !inHours && end.time === NOON;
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
function alternativesOf(start: Local, end: Local, inHours: boolean) {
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
function leaveIn(form: unknown, timeZone: string): Record<string, unknown> {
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
  // Without a count, nothing could tell which alternative is meant.
  const count = amount.safeParse(interval).data ?? 'not given';
  return {
    leaveType: name,
    ...alternativesOf(readMoment(from, timeZone, inHours), readMoment(to, timeZone, inHours), inHours),
    [inHours ? 'leaveHours' : 'leaveDays']: count,
    reason,
  };
}
