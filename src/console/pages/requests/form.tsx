// What the form for a request holds, the request that it makes, and how that reaches whoever decides it.
import { useState } from 'preact/hooks';
import { newIdempotencyKey } from '../../api/client.js';
import type { Body } from '../../api/routes.js';
import type { LeavePlan, LeaveType } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { may, me, session } from '../../session.js';
import { translator } from '../../text/language.js';
import { leaveTypeOf, word } from '../../text/words.js';
import { Checkbox, Input } from '../../ui/fields.js';

const t = translator({
  approvalHint: ['If the approval document exists already.', '이미 올린 결재 문서가 있으면 입력하세요.'],
  send: ['Send it for approval now', '바로 결재 상신'],
  toHr: [
    'No approval document will be made. The request waits for HR to decide it.',
    '결재 문서는 만들어지지 않습니다. 인사 담당자가 승인하거나 반려할 때까지 대기합니다.',
  ],
});

export const REQUEST_KINDS = ['leave-plan', 'trip-plan', 'overtime-plan'] as const;
const LENGTHS = ['whole', 'am', 'pm', 'hours'] as const;
const LENGTHS_IN = { day: ['whole'], 'half-day': ['whole', 'am', 'pm'], hour: LENGTHS } as const;

/** Those that can keep to a type's unit, and `current`, which a plan that is being changed may have. */
export function lengthsFor(type: LeaveType | undefined, current?: string) {
  const allowed: readonly string[] = LENGTHS_IN[type?.rules.unit ?? 'hour'];
  return LENGTHS.filter((length) => allowed.includes(length) || length === current);
}

const BLANK_TEXTS = {
  kind: 'leave-plan',
  leaveType: 'Annual',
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
  skipDates: string[];
  override: boolean;
  idempotencyKey: string;
};

function initialValues(original?: LeavePlan): FormValues {
  const blank = { ...BLANK_TEXTS, endDate: null, skipDates: [], override: false, idempotencyKey: newIdempotencyKey() };
  if (!original) return blank;
  const { leaveType, startDate, endDate, startTime, endTime, skipDates, eventDate } = original;
  return {
    ...blank,
    leaveType,
    length: (startTime ?? endTime) ? 'hours' : 'whole',
    startDate,
    endDate: endDate === startDate ? null : endDate,
    startTime: startTime ?? '',
    endTime: endTime ?? '',
    skipDates,
    eventDate: eventDate ?? '',
  };
}

/** Someone who leaves to look at a plan finds the form as it was. */
const unsent = new Map<string, FormValues>();
session.listeners.add(() => unsent.clear());

export function useRequestForm(employeeId: string, original?: LeavePlan) {
  const key = original?.id ?? employeeId;
  const [values, setValues] = useState(() => unsent.get(key) ?? initialValues(original));
  function change(changes: Partial<FormValues>) {
    const changed = { ...(unsent.get(key) ?? values), ...changes };
    unsent.set(key, changed);
    setValues(changed);
  }
  const bind = (name: keyof typeof BLANK_TEXTS) => ({
    value: values[name],
    onValue: (value: string) => change({ [name]: value }),
  });
  return { values, change, bind, forget: () => unsent.delete(key) };
}

export type RequestForm = ReturnType<typeof useRequestForm>;

export const needsEventDate = (leaveType: string) => leaveTypeOf(leaveType)?.limits.some(({ per }) => per === 'event');

type Kind = (typeof REQUEST_KINDS)[number];
export type Request = { [K in Kind]: { kind: K; body: Body<`/v1/${K}s`> } }[Kind];

function leaveOf(values: FormValues, endDate: string) {
  const { leaveType, length, startDate, startTime, endTime, eventDate } = values;
  const leave = { leaveType, startDate, ...(needsEventDate(leaveType) && { eventDate }) };
  if (leave.eventDate !== undefined && !isWholeDate(eventDate)) return null;
  if (length === 'am' || length === 'pm') return { ...leave, endDate: startDate, part: length } as const;
  if (!isWholeDate(endDate)) return null;
  const span = { endDate, skipDates: values.skipDates.filter((date) => startDate <= date && date <= endDate) };
  if (length === 'whole') return { ...leave, ...span };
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

/** The form's `fields`, and the `routing` that they add to the request. */
export function useRouting() {
  const [typed, setTyped] = useState('');
  const [sendNow, setSendNow] = useState(true);
  const approvalId = typed.trim() || undefined;
  const canSend = me().canRequestApproval && !approvalId;
  const requestApproval = canSend && sendNow;
  const fields = (
    <>
      {may('keep-records') && (
        <Input label={word('approvalId')} hint={t('approvalHint')} value={typed} onValue={setTyped} optional />
      )}
      {canSend && (
        <Checkbox checked={sendNow} onChecked={setSendNow}>
          {t('send')}
        </Checkbox>
      )}
      {!approvalId && !requestApproval && <p class="muted">{t('toHr')}</p>}
    </>
  );
  return { fields, routing: { approvalId, requestApproval } };
}
