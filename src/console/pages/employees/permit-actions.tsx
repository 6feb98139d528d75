// What HR does to an employee's permits.
import { useRef } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import { Refusal } from '../../api/problem.js';
import type { Employee, Permit, PermitBalance } from '../../api/types.js';
import { leaveYear, leaveYearOf } from '../../dates.js';
import { may } from '../../session.js';
import { formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { permitLabel, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, LeaveTypePicker, optionsOf, ReasonInput, Select, useFields } from '../../ui/fields.js';

const t = translator({
  grant: ['Grant days', '휴가 부여'],
  permit: ['Permit name', '부여 이름'],
  permitHint: ['Such as “{year}” or “Long service”.', '예: “{year}”, “장기근속 포상”'],
  grantedBefore: [
    '{days} were already granted as “{name}”. Nothing more was granted.',
    '“{name}”에 이미 {days}을 부여했습니다. 추가로 부여하지 않았습니다.',
  ],
  adjustTitle: ['Adjust {permit}', '{permit} 조정'],
  add: ['Correction: add days', '정정: 일수 추가'],
  remove: ['Correction: remove days', '정정: 일수 차감'],
  payout: ['Paid out', '수당 지급'],
  lapse: ['Written off', '소멸'],
  undoPayout: ['Undo a payout', '수당 지급 취소'],
  undoLapse: ['Undo a write-off', '소멸 취소'],
  undoable: ['At most {days}.', '최대 {days}까지 되돌릴 수 있습니다.'],
  dates: ['Dates', '기간 수정'],
  datesTitle: ['Dates of {permit}', '{permit} 사용 기간 수정'],
  datesNote: ['It keeps its days.', '일수는 바뀌지 않습니다.'],
  adjust: ['Adjust', '조정'],
});

interface GrantProps {
  employee: Employee;
  /** The dates start as the leave year around this day. */
  on: string;
}

function GrantDialog({ employee: { employeeId, leaveYearStart }, on }: GrantProps) {
  const year = String(leaveYearOf(on, leaveYearStart));
  function wholeYear(startingIn: string) {
    const { from, to } = leaveYear(Number(startingIn), leaveYearStart);
    return { validFrom: from, validTo: to };
  }
  const { values, change, bind } = useFields({
    name: '',
    leaveType: 'Annual',
    days: '',
    ...wholeYear(year),
  });
  const setName = (name: string) => change({ name, ...(/^20\d\d$/.test(name) && wholeYear(name)) });
  // The answer to an earlier attempt may have been lost, with the permit made all the same.
  const sentNames = useRef(new Set<string>()).current;
  async function grant() {
    const { name: typed, days, ...rest } = values;
    const name = typed.trim().normalize('NFC');
    const body = { ...rest, days: Number(days) };
    const permits = await api.all('/v1/employees/{employeeId}/permits', { employeeId });
    const isSame = (permit: (typeof permits)[number]) =>
      permit.name === name &&
      (['leaveType', 'days', 'validFrom', 'validTo'] as const).every((field) => permit[field] === body[field]);
    const made = permits.find((permit) => sentNames.has(permit.name) || isSame(permit));
    if (made) return t('grantedBefore', { name: made.name, days: formatDays(made.days) });
    // A PUT on a name in use would replace those days, where the person means to add some.
    if (permits.some((permit) => permit.name === name)) throw new Refusal({ code: 'permit-exists' });
    sentNames.add(name);
    return api.put('/v1/employees/{employeeId}/permits/{name}', { params: { employeeId, name }, body });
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

/** What each choice posts. Undoing adds days under the kind that took them. */
const CHANGES = {
  add: { kind: 'correction', sign: 1 },
  remove: { kind: 'correction', sign: -1 },
  payout: { kind: 'payout', sign: -1 },
  lapse: { kind: 'lapse', sign: -1 },
  undoPayout: { kind: 'payout', sign: 1 },
  undoLapse: { kind: 'lapse', sign: 1 },
} as const;
type Change = keyof typeof CHANGES;

interface PermitDialogProps {
  employeeId: string;
  name: string;
  label: string;
}

const named = (permits: Permit[] | undefined, name: string) => permits?.find((permit) => permit.name === name);

function AdjustDialog({ label, ...params }: PermitDialogProps) {
  const { employeeId, name } = params;
  const permit = named(useItems('/v1/employees/{employeeId}/permits', { employeeId }).data, name);
  const undoable: Partial<Record<string, number>> = {
    undoPayout: permit?.paidOut ?? 0,
    undoLapse: permit?.lapsed ?? 0,
  };
  const choices = (Object.keys(CHANGES) as Change[]).filter((choice) => undoable[choice] !== 0);
  const { values, change, bind } = useFields({ choice: 'add', days: '', reason: '' });
  const choose = (choice: string) => change({ choice, days: String(undoable[choice] ?? values.days) });
  const most = undoable[values.choice];
  const { kind, sign } = CHANGES[values.choice as Change];
  const body = { kind, reason: values.reason, days: sign * Number(values.days) };
  const path = '/v1/employees/{employeeId}/permits/{name}/adjustments';
  return (
    <FormDialog
      title={t('adjustTitle', { permit: label })}
      onSubmit={(idempotencyKey) => api.post(path, { params, body, idempotencyKey })}
    >
      <div class="pair">
        <Select label={word('kind')} options={optionsOf(choices, t)} value={values.choice} onValue={choose} />
        <Input
          kind="days"
          label={word('days')}
          hint={most ? t('undoable', { days: formatDays(most) }) : undefined}
          {...bind('days')}
          required
        />
      </div>
      <ReasonInput {...bind('reason')} required />
    </FormDialog>
  );
}

function DatesDialog({
  label,
  validFrom,
  validTo,
  ...params
}: PermitDialogProps & Record<'validFrom' | 'validTo', string>) {
  const { values, bind } = useFields({ validFrom, validTo });
  async function save() {
    // A PUT sets the days too, so they are read at the last moment.
    const permit = named(
      await api.all('/v1/employees/{employeeId}/permits', { employeeId: params.employeeId }),
      params.name,
    );
    if (!permit) throw new Refusal({ code: 'not-found' });
    const body = { ...values, days: permit.days, leaveType: permit.leaveType };
    return api.put('/v1/employees/{employeeId}/permits/{name}', { params, body });
  }
  return (
    <FormDialog title={t('datesTitle', { permit: label })} onSubmit={save}>
      <p class="muted">{t('datesNote')}</p>
      <div class="pair">
        <Input kind="date" label={word('validFrom')} {...bind('validFrom')} required />
        <Input kind="date" label={word('validTo')} {...bind('validTo')} required />
      </div>
    </FormDialog>
  );
}

/** The dates of any other permit follow from the employee's record. */
const ORIGINS_WITH_OWN_DATES: Permit['origin'][] = ['manual', 'carry-over', 'overtime'];

export function GrantButton(props: GrantProps) {
  return may('keep-records') ? <DialogButton dialog={<GrantDialog {...props} />}>{t('grant')}</DialogButton> : null;
}

export function PermitActions({ employeeId, permit }: { employeeId: string; permit: PermitBalance }) {
  if (!may('keep-records')) return null;
  const label = permitLabel(permit);
  const { name, origin, validFrom, validTo } = permit;
  const about = { employeeId, name, label };
  return (
    <div class="buttons">
      {ORIGINS_WITH_OWN_DATES.includes(origin) && (
        <DialogButton
          aria-label={`${t('dates')}: ${label}`}
          dialog={<DatesDialog {...about} validFrom={validFrom} validTo={validTo} />}
        >
          {t('dates')}
        </DialogButton>
      )}
      <DialogButton aria-label={`${t('adjust')}: ${label}`} dialog={<AdjustDialog {...about} />}>
        {t('adjust')}
      </DialogButton>
    </div>
  );
}
