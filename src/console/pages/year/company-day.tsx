import { api } from '../../api/client.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, leaveTypes, word } from '../../text/words.js';
import {
  Form,
  Input,
  LeaveTypePicker,
  optionsOf,
  ReasonInput,
  Select,
  TeamPicker,
  useFields,
} from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { PreviewButton, usePreview, whomOf } from './preview.js';

const t = translator({
  lead: [
    'Books one date as approved leave for a team or for everyone. Whoever cannot take it is listed, and the others are booked.',
    '하루를 부서 또는 전 직원의 승인된 휴가로 등록합니다(연차 대체). 등록할 수 없는 직원은 이유와 함께 보여 주고, 나머지만 등록합니다.',
  ],
  note: [
    'In Korea, putting annual leave on a set date needs a written agreement with the employees’ representative.',
    '연차를 특정 근로일로 대체하려면 근로자대표와의 서면 합의가 있어야 합니다.',
  ],
  day: ['Whole day', '종일'],
  am: ['Morning', '오전 반차'],
  pm: ['Afternoon', '오후 반차'],
  book: ['Book', '등록'],
});

const PARTS = ['day', 'am', 'pm'] as const;

export function CompanyDayPage() {
  const { values, bind } = useFields({ date: '', team: '', leaveType: 'Annual', part: 'day', reason: '' });
  const { preview, busy, status } = usePreview('company-day');

  function start() {
    const { date, leaveType, reason, team } = values;
    const part = PARTS.find((each) => each === values.part) ?? 'day';
    const day = { date, leaveType, reason, team: team || null, part: part === 'day' ? null : part };
    preview({
      title: [formatDate(date), leaveTypeName(leaveType), t(part), team || word('allTeams')].join(' · '),
      submit: t('book'),
      note: t('note'),
      send: (sending, idempotencyKey) =>
        api.post('/v1/company-days', { body: { ...day, ...whomOf(sending) }, idempotencyKey }),
    });
  }
  return (
    <>
      <PageHead title={word('companyDay')}>{t('lead')}</PageHead>
      <div class="card">
        <Form onSubmit={start}>
          <div class="filters">
            <Input kind="date" label={word('date')} required {...bind('date')} />
            <TeamPicker {...bind('team')} />
            <LeaveTypePicker {...bind('leaveType')} among={leaveTypes.value.filter(({ retired }) => !retired)} />
            <Select label={word('part')} options={optionsOf(PARTS, t)} {...bind('part')} />
          </div>
          <ReasonInput {...bind('reason')} />
          <PreviewButton busy={busy} />
          {status}
        </Form>
      </div>
    </>
  );
}
