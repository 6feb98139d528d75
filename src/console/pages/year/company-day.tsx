import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import type { Answer } from '../../api/routes.js';
import type { LeaveType } from '../../api/types.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, leaveTypeOf, leaveTypes, word } from '../../text/words.js';
import { Form, Input, LeaveTypePicker, ReasonInput, TeamPicker, useFields } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { needsEventDate } from '../requests/form.js';
import { typeRuleTexts } from '../rules/texts.js';
import { partName, partOf, PartPicker } from './parts.js';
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
  notOffered: [
    'Leave for an event, such as a birth, needs each person’s own date. Enter it on their page.',
    '출산처럼 사유 발생일이 필요한 휴가는 직원별 화면에서 등록해 주세요.',
  ],
  rulesPassed: [
    'A company day is not checked against this type’s rules: {rules}.',
    '일괄 등록에는 이 휴가의 사용 규정이 적용되지 않습니다: {rules}',
  ],
  book: ['Book the leave', '휴가 등록'],
  hasIt: ['Already has this leave on that date.', '그날 같은 휴가가 이미 승인되어 있습니다.'],
  leaves: ['Their last working day is {date}.', '마지막 근무일이 {date}입니다.'],
  joins: ['They join on {date}.', '입사일이 {date}입니다.'],
});

type Booking = Answer<'/v1/company-days', 'post'>;
type Result = Omit<Booking['items'][number], 'planId'> & Partial<Booking['passedOver'][number]>;

const isOffered = ({ name, retired }: LeaveType) => !retired && !needsEventDate(name);

function whyUnchanged({ lastWorkingDay, hiredOn }: Result): string {
  if (lastWorkingDay) return t('leaves', { date: formatDate(lastWorkingDay) });
  return hiredOn ? t('joins', { date: formatDate(hiredOn) }) : t('hasIt');
}

export function CompanyDayPage() {
  const { values, bind } = useFields({ date: '', team: '', leaveType: DEFAULT_LEAVE_TYPE, part: 'day', reason: '' });
  const { preview, busy, status } = usePreview('company-day');
  const offered = leaveTypes.value.filter(isOffered);
  const leaveType = (offered.find(({ name }) => name === values.leaveType) ?? offered[0])?.name ?? values.leaveType;
  const rules = typeRuleTexts(leaveTypeOf(leaveType)?.rules ?? {});

  function start() {
    const { date, part, reason, team } = values;
    const day = { date, leaveType, reason, team: team || null, part: partOf(part) };
    preview<Result>({
      title: [formatDate(date), leaveTypeName(leaveType), partName(part), team || word('allTeams')].join(' · '),
      submit: t('book'),
      note: leaveType === DEFAULT_LEAVE_TYPE ? t('note') : '',
      async send(sending, idempotencyKey) {
        const body = { ...day, ...whomOf(sending) };
        const { items, passedOver } = await api.post('/v1/company-days', { body, idempotencyKey });
        return { items: [...items, ...passedOver.map((whom): Result => ({ ...whom, outcome: 'unchanged' }))] };
      },
      whyUnchanged,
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
            <LeaveTypePicker {...bind('leaveType')} value={leaveType} among={offered} />
            <PartPicker {...bind('part')} />
          </div>
          <small>{t('notOffered')}</small>
          {rules.length > 0 && <p class="note info">{t('rulesPassed', { rules: rules.join(' · ') })}</p>}
          <ReasonInput {...bind('reason')} />
          <PreviewButton busy={busy} />
          {status}
        </Form>
      </div>
    </>
  );
}
