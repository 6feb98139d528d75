import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Body } from '../../api/routes.js';
import { formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName } from '../../text/words.js';
import { Checkbox, Form, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { PreviewButton, usePreview } from './preview.js';
import { yearWord } from './words.js';

const t = translator({
  action: ['What to do', '처리 방법'],
  carry: ['Carry over', '이월'],
  'write-off': ['Write off', '소멸 처리'],
  payout: ['Pay out', '수당 정산'],
  carryNote: ['The days become a new permit.', '이월한 일수는 새 부여 내역이 됩니다.'],
  'write-offNote': [
    'This assumes that each notice was received on the day of its issue, and that work was refused on the dates set.',
    '통지가 발급일에 전달되었고, 지정한 날에는 노무 수령을 거부했다고 전제합니다.',
  ],
  payoutNote: [
    'The days are recorded as paid out, and can no longer be taken.',
    '정산한 일수는 더 이상 사용할 수 없습니다.',
  ],
  maxDays: ['At most, in days', '1인당 최대 일수'],
  months: ['Valid for, in months', '사용 기간(개월)'],
  elsewhere: ['The notices were given outside Leavebook', '사용 촉진을 Leavebook 밖에서 마쳤음'],
});

const ACTIONS = ['carry', 'write-off', 'payout'] as const;
export type Ending = Pick<Body<'/v1/year-end'>, 'endedFrom' | 'endedTo'> & { leaveType: string };

export function Settle({ ending }: { ending: Ending }) {
  const { values, bind } = useFields({ action: 'carry', maxDays: '5', months: '12' });
  const [notifiedElsewhere, setNotifiedElsewhere] = useState(false);
  const { preview, busy, status } = usePreview('year-end');
  const action = ACTIONS.find((each) => each === values.action) ?? 'carry';
  const terms = {
    carry: { maxDays: Number(values.maxDays), months: Number(values.months) },
    'write-off': { notifiedElsewhere },
    payout: {},
  }[action];
  const start = () =>
    preview({
      title: [t(action), leaveTypeName(ending.leaveType), formatRange(ending.endedFrom, ending.endedTo)].join(' · '),
      submit: t(action),
      note: `${t(`${action}Note`)} ${yearWord('noPay')}`,
      send: (whom, idempotencyKey) =>
        api.post('/v1/year-end', { body: { ...ending, action, ...terms, ...whom }, idempotencyKey }),
      describe: ({ days, hours }) => formatLeave(days, hours),
    });
  return (
    <Form onSubmit={start}>
      <div class="filters">
        <Select label={t('action')} options={optionsOf(ACTIONS, t)} {...bind('action')} />
        {action === 'carry' && <Input kind="days" label={t('maxDays')} required {...bind('maxDays')} />}
        {action === 'carry' && <Input kind="count" label={t('months')} required {...bind('months')} />}
      </div>
      {action === 'write-off' && (
        <Checkbox checked={notifiedElsewhere} onChecked={setNotifiedElsewhere}>
          {t('elsewhere')}
        </Checkbox>
      )}
      <PreviewButton busy={busy} />
      {status}
    </Form>
  );
}
