// The form for a new request or a change: each kind's fields, and submitting.
import { useEffect, useState } from 'preact/hooks';
import { api, newIdempotencyKey } from '../../api/client.js';
import { useAction, useAnswer } from '../../api/hooks.js';
import { Refusal, unless } from '../../api/problem.js';
import type { LeavePlan } from '../../api/types.js';
import { planLink, type PageProps } from '../../route.js';
import { may, me } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { compensationName, kindName, leaveTypeOf, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { Checkbox, Form, Input, LeaveTypePicker, optionsOf, ReasonInput, Select, toggled } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { PlanLink } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { RulesNote, useOfferedTypes } from '../rules/binding.js';
import {
  isBetween,
  lengthsFor,
  needsEventDate,
  REQUEST_KINDS,
  requestOf,
  useRequestForm,
  type RequestForm,
} from './form.js';
import { Preview } from './preview.js';
import { RoutingFields, routingOf } from './routing.js';

const t = translator({
  whole: ['Whole days', '종일'],
  am: ['Morning half', '오전 반차'],
  pm: ['Afternoon half', '오후 반차'],
  hours: ['Hours', '시간 단위'],
  eventHint: ['Such as the day of the birth.', '출산일처럼 휴가 사유가 생긴 날입니다.'],
  halfFirstDay: ['On the first day, the afternoon only', '시작일은 오후 반차'],
  halfLastDay: ['On the last day, the morning only', '종료일은 오전 반차'],
  override: ['Pass the company’s rules. The plan’s history will say so.', '회사 규정 예외 처리(처리 이력에 남습니다)'],
  nextDay: ['An earlier time means the next day.', '시작보다 이르면 다음 날로 봅니다.'],

  change: ['Change approved leave', '휴가 변경 신청'],
  changeHint: [
    'This leave stands until the change is approved, and is then cancelled:',
    '변경이 승인될 때까지 아래 휴가는 그대로 유지되고, 승인되면 취소됩니다.',
  ],
  'leave-plan': ['Request the leave', '휴가 신청하기'],
  'trip-plan': ['Request the business trip', '출장 신청하기'],
  'overtime-plan': ['Request the overtime', '연장근로 신청하기'],
  requestChange: ['Request the change', '변경 신청하기'],
});

interface FieldsProps {
  form: RequestForm;
}

const OneDay = ({ form }: FieldsProps) => (
  <Input kind="date" label={word('date')} {...form.bind('startDate')} required />
);

const Period = ({ form: { values, change, bind } }: FieldsProps) => (
  <>
    <Input kind="date" label={word('startDate')} {...bind('startDate')} required />
    <Input
      kind="date"
      label={word('endDate')}
      value={values.endDate ?? values.startDate}
      onValue={(endDate) => change({ endDate })}
      required
    />
  </>
);

function HalfDays({ form: { values, change }, areAllowed }: FieldsProps & { areAllowed: boolean }) {
  const shown = (['halfFirstDay', 'halfLastDay'] as const).filter((half) => areAllowed || values[half]);
  return (
    <>
      {shown.map((half) => (
        <Checkbox key={half} checked={values[half]} onChecked={(on) => change({ [half]: on })}>
          {t(half)}
        </Checkbox>
      ))}
    </>
  );
}

/** For a change of leave that has gaps: those can be filled, and its other days left out instead. */
function DaysLeftOut({ form: { values, change }, original }: FieldsProps & { original: LeavePlan }) {
  const gaps = [...original.skipDates, ...values.skipDates].filter((date) => isBetween(values, date));
  if (gaps.length === 0) return null;
  const taken = original.days.map(({ date }) => date).filter((date) => isBetween(values, date));
  const skip = (date: string, on: boolean) => change({ skipDates: toggled(values.skipDates, date, on) });
  return (
    <fieldset>
      <legend>{word('skipDates')}</legend>
      {[...new Set([...gaps, ...taken])].sort().map((date) => (
        <Checkbox key={date} checked={values.skipDates.includes(date)} onChecked={(on) => skip(date, on)}>
          {formatDay(date)}
        </Checkbox>
      ))}
    </fieldset>
  );
}

function LeaveFields({ form, employeeId, original }: FieldsProps & { employeeId: string; original?: LeavePlan }) {
  const { values, change, bind } = form;
  const { length, leaveType, startDate, endDate, override } = values;
  const type = leaveTypeOf(leaveType);
  const offered = useOfferedTypes(employeeId, override);
  const lengths = lengthsFor(override ? undefined : type, length);
  function chooseType(name: string) {
    const keepsLength = override || lengthsFor(leaveTypeOf(name)).some((each) => each === length);
    change({ leaveType: name, length: keepsLength ? length : 'whole' });
  }
  // A new request starts with annual leave, which may not be on offer.
  const standIn = original || offered?.some(({ name }) => name === leaveType) ? undefined : offered?.[0]?.name;
  useEffect(() => {
    if (standIn) chooseType(standIn);
  }, [standIn]);

  const isHalf = length === 'am' || length === 'pm';
  const needsBothTimes = (endDate ?? startDate) === startDate;
  return (
    <>
      <div class="pair">
        <LeaveTypePicker value={leaveType} onValue={chooseType} among={offered ?? []} />
        <Select label={word('part')} options={optionsOf(lengths, t)} {...bind('length')} />
        {isHalf ? <OneDay form={form} /> : <Period form={form} />}
        {length === 'hours' && (
          <>
            <Input kind="time" label={word('startTime')} {...bind('startTime')} required={needsBothTimes} />
            <Input kind="time" label={word('endTime')} {...bind('endTime')} required={needsBothTimes} />
          </>
        )}
        {needsEventDate(leaveType) && (
          <Input kind="date" label={word('eventDate')} hint={t('eventHint')} {...bind('eventDate')} required />
        )}
      </div>
      {length === 'whole' && startDate < (endDate ?? '') && (
        <HalfDays form={form} areAllowed={lengths.includes('am')} />
      )}
      {!isHalf && original && <DaysLeftOut form={form} original={original} />}
      {type && <RulesNote employeeId={employeeId} type={type} />}
      {may('manage') && (
        <Checkbox checked={override} onChecked={(on) => change({ override: on })}>
          {t('override')}
        </Checkbox>
      )}
    </>
  );
}

const TripFields = ({ form }: FieldsProps) => (
  <>
    <div class="pair">
      <Period form={form} />
    </div>
    <Input label={word('destination')} {...form.bind('destination')} required />
  </>
);

const OvertimeFields = ({ form }: FieldsProps) => (
  <div class="pair">
    <OneDay form={form} />
    <Select
      label={word('compensation')}
      options={optionsOf(['pay', 'leave'], compensationName)}
      {...form.bind('compensation')}
    />
    <Input kind="time" label={word('startTime')} {...form.bind('startTime')} required />
    <Input kind="time" label={word('endTime')} hint={t('nextDay')} {...form.bind('endTime')} required />
    <Input kind="count" label={word('breakMinutes')} {...form.bind('breakMinutes')} optional />
  </div>
);

function RequestEditor({ employeeId, original }: { employeeId: string; original?: LeavePlan }) {
  const form = useRequestForm(employeeId, original);
  const { kind, reason, idempotencyKey } = form.values;
  const routing = routingOf(form.values.routing);
  const [sent, setSent] = useState('');
  const { busy, problem, run } = useAction();

  const request = requestOf(form.values, employeeId, original?.id);
  const asked = JSON.stringify([request, reason, routing]);
  async function submit() {
    if (!request) return;
    setSent(asked);
    const body = { ...request.body, reason, ...routing };
    const plan = await api
      .post(`/v1/${request.kind}s`, { body, idempotencyKey })
      .catch(unless('idempotency-key-reused'));
    if (!plan) {
      // Once the person knows, this is a request of its own.
      form.change({ idempotencyKey: newIdempotencyKey() });
      throw new Refusal({ code: 'submitted-before' });
    }
    form.forget();
    // Its page says how it stands.
    location.hash = planLink(plan.id, plan.kind);
  }

  return (
    <>
      <PageHead title={original ? t('change') : word('newRequest')}>
        <EmployeeLink id={employeeId} />
      </PageHead>
      <Form onSubmit={() => run(submit)}>
        <div class="columns">
          <div class="card">
            {original ? (
              <div class="note info">
                {t('changeHint')}
                <PlanLink id={original.id} plan={original} />
              </div>
            ) : (
              <Select label={word('kind')} options={optionsOf(REQUEST_KINDS, kindName)} {...form.bind('kind')} />
            )}
            {kind === 'leave-plan' && <LeaveFields form={form} employeeId={employeeId} original={original} />}
            {kind === 'trip-plan' && <TripFields form={form} />}
            {kind === 'overtime-plan' && <OvertimeFields form={form} />}
            <ReasonInput {...form.bind('reason')} />
            <RoutingFields value={form.values.routing} onValue={(chosen) => form.change({ routing: chosen })} />
          </div>
          <Preview request={request} original={original} refusal={sent === asked ? problem : undefined}>
            <button class="primary" aria-busy={busy}>
              {t(original ? 'requestChange' : kind)}
            </button>
          </Preview>
        </div>
      </Form>
    </>
  );
}

const ChangeForm = ({ id }: { id: string }) => (
  <Loaded from={useAnswer('/v1/leave-plans/{id}', { id })}>
    {(original) => <RequestEditor employeeId={original.employeeId} original={original} />}
  </Loaded>
);

export const RequestPage = ({ params: { id, replaces } }: PageProps) =>
  replaces ? <ChangeForm id={replaces} /> : <RequestEditor employeeId={id ?? me().employeeId ?? ''} />;
