import { call, getAll, Refusal } from '../../api/client.js';
import { v1 } from '../../api/paths.js';
import { translator } from '../../text/language.js';
import { permitName } from '../../text/server-text.js';
import { word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Input, ReasonInput, Select, useFields } from '../../ui/fields.js';
import { LeaveTypePicker } from '../../ui/pickers.js';

const t = translator({
  grant: ['Grant days', '휴가 부여'],
  permit: ['Permit name', '부여 이름'],
  permitHint: ['Such as “{year}” or “Long service”.', '예: “{year}”, “장기근속 포상”'],
  adjust: ['Adjust {permit}', '{permit} 조정'],
  add: ['Correction: add days', '정정: 일수 추가'],
  remove: ['Correction: remove days', '정정: 일수 차감'],
  payout: ['Paid out', '수당 지급'],
  lapse: ['Lapsed', '소멸'],
});

const wholeYear = (year: string) => ({ validFrom: `${year}-01-01`, validTo: `${year}-12-31` });

export function GrantDialog({ employeeId, year }: { employeeId: string; year: string }) {
  const { values, change, bind } = useFields({
    name: '',
    leaveType: 'Annual',
    days: '',
    ...wholeYear(year),
  });
  const setName = (name: string) => change({ name, ...(/^20\d\d$/.test(name) && wholeYear(name)) });
  async function grant() {
    const { name: typed, days, ...rest } = values;
    const name = typed.trim().normalize('NFC');
    // A PUT on a name in use would replace those days, where the person means to add some.
    const permits = await getAll<{ name: string }>(v1('employees', employeeId, 'permits'));
    if (permits.some((permit) => permit.name === name)) throw new Refusal({ code: 'permit-exists' });
    await call('PUT', v1('employees', employeeId, 'permits', name), { body: { ...rest, days: Number(days) } });
  }
  return (
    <FormDialog title={t('grant')} onSubmit={grant}>
      <Input label={t('permit')} hint={t('permitHint', { year })} value={values.name} onValue={setName} required />
      <div class="pair">
        <LeaveTypePicker {...bind('leaveType')} withBalance />
        <Input kind="days" label={word('days')} {...bind('days')} required />
        <Input kind="date" label={word('validFrom')} {...bind('validFrom')} required />
        <Input kind="date" label={word('validTo')} {...bind('validTo')} required />
      </div>
    </FormDialog>
  );
}

const CHANGES = ['add', 'remove', 'payout', 'lapse'] as const;

export function AdjustDialog({ employeeId, permit }: { employeeId: string; permit: string }) {
  const { values, bind } = useFields({ change: 'add', days: '', reason: '' });
  const { change, reason } = values;
  const kind = change === 'add' || change === 'remove' ? 'correction' : change;
  const body = { kind, reason, days: (change === 'add' ? 1 : -1) * Number(values.days) };
  const path = v1('employees', employeeId, 'permits', permit, 'adjustments');
  return (
    <FormDialog
      title={t('adjust', { permit: permitName(permit) })}
      onSubmit={(idempotencyKey) => call('POST', path, { body, idempotencyKey })}
    >
      <div class="pair">
        <Select label={word('kind')} options={CHANGES.map((name) => [name, t(name)])} {...bind('change')} />
        <Input kind="days" label={word('days')} {...bind('days')} required />
      </div>
      <ReasonInput {...bind('reason')} required />
    </FormDialog>
  );
}
