// What the form for a request holds, and the request that it makes.
import { useState } from 'preact/hooks';
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { stretchesTaken } from '../../../base/sentences/periods.js';
import { newIdempotencyKey } from '../../api/client.js';
import type { Body } from '../../api/routes.js';
import type { LeavePlan, LeaveType } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { draftOf } from '../../draft.js';
import { leaveTypeOf } from '../../text/words.js';
import { DEFAULT_ROUTING, type Routing } from './routing.js';

export const REQUEST_KINDS = ['leave-plan', 'trip-plan', 'overtime-plan'] as const;
type Kind = (typeof REQUEST_KINDS)[number];

const LENGTHS = ['whole', 'am', 'pm', 'hours'] as const;
const LENGTHS_IN = { day: ['whole'], 'half-day': ['whole', 'am', 'pm'], hour: LENGTHS } as const;

/** Those that can keep to a type's unit, and `current`, which a plan that is being changed may have. */
export function lengthsFor(type: LeaveType | undefined, current?: string) {
  const allowed: readonly string[] = LENGTHS_IN[type?.rules.unit ?? 'hour'];
  return LENGTHS.filter((length) => allowed.includes(length) || length === current);
}

const BLANK_TEXTS = {
  kind: 'leave-plan' as Kind,
  leaveType: DEFAULT_LEAVE_TYPE,
  length: 'whole',
  startDate: '',
  startTime: '',
  endTime: '',
  eventDate: '',
  destination: '',
  breakMinutes: '',
  compensation: 'pay',
  reason: '',
};

type FormValues = typeof BLANK_TEXTS & {
  /** Null until it is chosen: so far, it follows the first day. */
  endDate: string | null;
  halfFirstDay: boolean;
  halfLastDay: boolean;
  skipDates: string[];
  routing: Routing;
  override: boolean;
  idempotencyKey: string;
};

const blankValues = (): FormValues => ({
  ...BLANK_TEXTS,
  endDate: null,
  halfFirstDay: false,
  halfLastDay: false,
  skipDates: [],
  routing: DEFAULT_ROUTING,
  override: false,
  idempotencyKey: newIdempotencyKey(),
});

/** A change starts as the leave stands, so without a first or last day that was cancelled. */
function valuesOf(original: LeavePlan): FormValues {
  const stretches = stretchesTaken(original);
  const { startDate, startTime } = stretches[0] ?? original;
  const { endDate, endTime } = stretches.at(-1) ?? original;
  const startPart = startTime && original.startPart;
  const endPart = endTime && original.endPart;
  const half = startDate === endDate ? (original.part ?? startPart ?? endPart) : null;
  const isByClock = !half && !startPart && !endPart && Boolean(startTime ?? endTime);
  return {
    ...blankValues(),
    leaveType: original.leaveType,
    length: half ?? (isByClock ? 'hours' : 'whole'),
    startDate,
    endDate: endDate === startDate ? null : endDate,
    ...(isByClock && { startTime: startTime ?? '', endTime: endTime ?? '' }),
    halfFirstDay: !half && Boolean(startPart),
    halfLastDay: !half && Boolean(endPart),
    skipDates: original.skipDates.filter((date) => isBetween({ startDate, endDate }, date)),
    eventDate: original.eventDate ?? '',
    reason: original.reason ?? '',
  };
}

/** Only such a date can be left out. Someone who chooses it as the first or last day means to take it. */
export const isBetween = ({ startDate, endDate }: Pick<FormValues, 'startDate' | 'endDate'>, date: string) =>
  startDate < date && date < (endDate ?? startDate);

export function useRequestForm(employeeId: string, original?: LeavePlan) {
  const draft = draftOf<FormValues>(original ? `change ${original.id}` : `request ${employeeId}`);
  const [values, setValues] = useState(() => draft.read() ?? (original ? valuesOf(original) : blankValues()));
  function change(changes: Partial<FormValues>) {
    const changed = { ...(draft.read() ?? values), ...changes };
    draft.keep(changed);
    setValues(changed);
  }
  const bind = (name: keyof typeof BLANK_TEXTS) => ({
    value: values[name],
    onValue: (value: string) => change({ [name]: value }),
  });
  return { values, change, bind, forget: () => draft.keep(null) };
}

export type RequestForm = ReturnType<typeof useRequestForm>;

export const needsEventDate = (leaveType: string) => leaveTypeOf(leaveType)?.limits.some(({ per }) => per === 'event');

export type Request = { [K in Kind]: { kind: K; body: Body<`/v1/${K}s`> } }[Kind];

const halvesOf = ({ halfFirstDay, halfLastDay }: FormValues) =>
  ({ startPart: halfFirstDay ? 'pm' : null, endPart: halfLastDay ? 'am' : null }) as const;

function leaveOf(values: FormValues, endDate: string) {
  const { leaveType, length, startDate, startTime, endTime, eventDate } = values;
  const leave = { leaveType, startDate, ...(needsEventDate(leaveType) && { eventDate }) };
  if (leave.eventDate !== undefined && !isWholeDate(eventDate)) return null;
  if (length === 'am' || length === 'pm') return { ...leave, endDate: startDate, part: length } as const;
  if (!isWholeDate(endDate)) return null;
  const span = { endDate, skipDates: values.skipDates.filter((date) => isBetween(values, date)) };
  if (length === 'whole') return { ...leave, ...span, ...(startDate < endDate && halvesOf(values)) };
  return startTime || endTime ? { ...leave, ...span, startTime, endTime } : null;
}

/** Null while the form is unfinished. */
export function requestOf(values: FormValues, employeeId: string, replaces?: string): Request | null {
  const { kind, startDate, startTime, endTime, destination } = values;
  const endDate = values.endDate ?? startDate;
  if (!isWholeDate(startDate)) return null;
  if (kind === 'trip-plan') {
    const isFinished = isWholeDate(endDate) && destination.trim() !== '';
    return isFinished ? { kind, body: { employeeId, startDate, endDate, destination } } : null;
  }
  if (kind === 'overtime-plan') {
    const compensation = values.compensation === 'leave' ? 'leave' : 'pay';
    const worked = { date: startDate, startTime, endTime, breakMinutes: Number(values.breakMinutes) };
    return startTime && endTime ? { kind, body: { employeeId, ...worked, compensation } } : null;
  }
  const leave = leaveOf(values, endDate);
  return leave && { kind: 'leave-plan', body: { employeeId, replaces, ...leave, override: values.override } };
}
