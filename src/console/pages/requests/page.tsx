import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useAction, useAnswer } from '../../api/hooks.js';
import type { LeavePlan } from '../../api/types.js';
import { planLink, type PageProps } from '../../route.js';
import { me } from '../../session.js';
import { translator } from '../../text/language.js';
import { kindName, word } from '../../text/words.js';
import { Form, optionsOf, ReasonInput, Select } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { EmployeeLink, PlanLink } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { REQUEST_KINDS, requestOf, useRequestForm } from './form-values.js';
import { LeaveFields, OvertimeFields, TripFields } from './kind-fields.js';
import { Preview } from './preview.js';
import { useRouting } from './routing.js';

const t = translator({
  change: ['Change approved leave', '휴가 변경 신청'],
  changeHint: [
    'This plan stands until the change is approved, and is then cancelled:',
    '변경이 승인될 때까지 아래 휴가는 그대로 유지되고, 승인되면 취소됩니다.',
  ],
  submit: ['Submit', '제출'],
});

function RequestForm({ employeeId, original }: { employeeId: string; original?: LeavePlan }) {
  const form = useRequestForm(employeeId, original);
  const { kind, reason, idempotencyKey } = form.values;
  const { fields: routingFields, routing } = useRouting();
  const [sent, setSent] = useState('');
  const { busy, problem, run } = useAction();

  const request = requestOf(form.values, employeeId, original?.id);
  const asked = JSON.stringify([request, reason, routing]);
  async function submit() {
    if (!request) return;
    setSent(asked);
    const body = { ...request.body, reason, ...routing };
    const plan = await api.post(`/v1/${request.kind}s`, { body, idempotencyKey });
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
            {kind === 'leave-plan' && <LeaveFields form={form} skippable={original?.skipDates} />}
            {kind === 'trip-plan' && <TripFields form={form} />}
            {kind === 'overtime-plan' && <OvertimeFields form={form} />}
            <ReasonInput {...form.bind('reason')} />
            {routingFields}
          </div>
          <Preview request={request} refusal={sent === asked ? problem : undefined}>
            <button class="primary" aria-busy={busy}>
              {t('submit')}
            </button>
          </Preview>
        </div>
      </Form>
    </>
  );
}

const ChangeForm = ({ id }: { id: string }) => (
  <Loaded from={useAnswer('/v1/leave-plans/{id}', { id })}>
    {(original) => <RequestForm employeeId={original.employeeId} original={original} />}
  </Loaded>
);

export const RequestPage = ({ params: { id, replaces } }: PageProps) =>
  replaces ? <ChangeForm id={replaces} /> : <RequestForm employeeId={id ?? me().employeeId ?? ''} />;
