// What HR does to an employee's permits.
import { useRef, useState } from 'preact/hooks';
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { Employee, Permit, PermitBalance } from '../../api/types.js';
import { isWholeDate, leaveYear, leaveYearOf } from '../../dates.js';
import { may } from '../../session.js';
import { formatHours, formatLeave, formatValidity } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { permitLabel, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, LeaveTypePicker, optionsOf, ReasonInput, Select, useFields } from '../../ui/fields.js';
import { useChangePreview } from './change-preview.js';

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
  allLeft: ['Enter all that is left: {amount}', '남은 {amount} 모두 입력'],
  dayIs: ['One day is {hours} here.', '여기서 1일은 {hours}입니다.'],
  dates: ['Dates', '기간 수정'],
  datesTitle: ['Dates of {permit}', '{permit} 사용 기간 수정'],
  datesNote: [
    'This changes when its days can be taken. To add or remove days, use Adjust.',
    '사용할 수 있는 기간만 바꿉니다. 일수를 바꾸려면 “조정”을 이용하세요.',
  ],
  adjust: ['Adjust', '조정'],
});

const PERMITS = '/v1/employees/{employeeId}/permits';
const PERMIT = `${PERMITS}/{name}` as const;

const named = (permits: Permit[] | undefined, name: string) => permits?.find((permit) => permit.name === name);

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
    leaveType: DEFAULT_LEAVE_TYPE,
    days: '',
    ...wholeYear(year),
  });
  // A name that is a year brings its dates, unless the person has chosen others.
  const [hasOwnDates, setHasOwnDates] = useState(false);
  const setName = (name: string) => change({ name, ...(!hasOwnDates && /^20\d\d$/.test(name) && wholeYear(name)) });
  const bindDate = (end: 'validFrom' | 'validTo') => ({
    value: values[end],
    onValue(date: string) {
      setHasOwnDates(true);
      change({ [end]: date });
    },
  });

  const { name: typed, days, ...rest } = values;
  const params = { employeeId, name: typed.trim().normalize('NFC') };
  const body = { ...rest, days: Number(days) };
  const isNew = useItems(PERMITS, { employeeId }).data?.every(({ name }) => name !== params.name);
  const isComplete = params.name !== '' && body.days > 0 && isWholeDate(body.validFrom) && isWholeDate(body.validTo);
  const { preview, noteSent } = useChangePreview(isComplete && isNew === true && values, () =>
    api.put(PERMIT, { params: { ...params, dryRun: true }, body }),
  );

  // The answer to an earlier attempt may have been lost, with the permit made all the same.
  const sentNames = useRef(new Set<string>()).current;
  async function grant() {
    const permits = await api.all(PERMITS, { employeeId });
    const isSame = (permit: Permit) =>
      permit.name === params.name &&
      (['leaveType', 'days', 'validFrom', 'validTo'] as const).every((field) => permit[field] === body[field]);
    const made = permits.find((permit) => sentNames.has(permit.name) || isSame(permit));
    if (made) return t('grantedBefore', { name: made.name, days: formatLeave(made.days, made.days * made.dayHours) });
    if (!named(permits, params.name)) sentNames.add(params.name);
    noteSent();
    return api.put(PERMIT, { params, body, onlyIfNew: true });
  }
  return (
    <FormDialog title={t('grant')} onSubmit={grant}>
      <Input label={t('permit')} hint={t('permitHint', { year })} value={values.name} onValue={setName} required />
      <div class="pair">
        <LeaveTypePicker {...bind('leaveType')} withBalance />
        <Input kind="days" label={word('days')} {...bind('days')} required />
        <Input kind="date" label={word('validFrom')} {...bindDate('validFrom')} required />
        <Input kind="date" label={word('validTo')} {...bindDate('validTo')} required />
      </div>
      {preview}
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

/** The page writes what is left in days and hours, which nobody could type as days. */
function AllThatIsLeft({
  employeeId,
  name,
  on,
  onDays,
}: Record<'employeeId' | 'name' | 'on', string> & { onDays: (days: string) => void }) {
  const balances = useItems('/v1/employees/{employeeId}/balances', { employeeId, on }).data;
  const permit = balances?.flatMap(({ permits }) => permits).find((each) => each.name === name);
  if (!permit || permit.available <= 0) return null;
  return (
    <div class="buttons">
      <button type="button" onClick={() => onDays(String(permit.available))}>
        {t('allLeft', { amount: formatLeave(permit.available, permit.hours.available) })}
      </button>
    </div>
  );
}

function AdjustDialog({ label, ...params }: PermitDialogProps) {
  const adjusting = named(useItems(PERMITS, { employeeId: params.employeeId }).data, params.name)?.adjusting;
  const undoable: Partial<Record<string, number>> = {
    undoPayout: adjusting?.paidOut ?? 0,
    undoLapse: adjusting?.lapsed ?? 0,
  };
  const { values, change, bind } = useFields({ choice: 'add', days: '', reason: '' });
  const choices = (Object.keys(CHANGES) as Change[]).filter((each) => undoable[each] !== 0 || each === values.choice);
  const choose = (choice: string) => change({ choice, days: String(undoable[choice] ?? values.days) });
  const most = undoable[values.choice];
  const hints = adjusting && [
    t('dayIs', { hours: formatHours(adjusting.dayHours) }),
    most && t('undoable', { days: formatLeave(most, most * adjusting.dayHours) }),
  ];

  const { kind, sign } = CHANGES[values.choice as Change];
  const amount = { kind, days: sign * Number(values.days) };
  const path = `${PERMIT}/adjustments` as const;
  const { preview, noteSent } = useChangePreview(amount.days !== 0 && amount, () =>
    api.post(path, { params: { ...params, dryRun: true }, body: { ...amount, reason: word('preview') } }),
  );
  function adjust(idempotencyKey: string) {
    noteSent();
    return api.post(path, { params, body: { ...amount, reason: values.reason }, idempotencyKey });
  }
  return (
    <FormDialog title={t('adjustTitle', { permit: label })} onSubmit={adjust}>
      <Select label={word('kind')} options={optionsOf(choices, t)} value={values.choice} onValue={choose} />
      <Input kind="days" label={word('days')} hint={hints?.filter(Boolean).join(' ')} {...bind('days')} required />
      {adjusting && sign < 0 && <AllThatIsLeft {...params} on={adjusting.on} onDays={bind('days').onValue} />}
      <ReasonInput {...bind('reason')} required />
      {preview}
    </FormDialog>
  );
}

type Validity = Pick<Permit, 'validFrom' | 'validTo'>;

const validityOf = ({ validFrom, validTo }: Validity) => ({ validFrom, validTo });
const validityText = ({ validFrom, validTo }: Validity) => formatValidity(validFrom, validTo);

function DatesDialog({ label, seen, ...params }: PermitDialogProps & { seen: Validity }) {
  const { values, bind } = useFields(seen);
  const { precondition } = useSeen(PERMIT, params, seen);
  // A PUT sets the days too, so they are read at the last moment.
  const bodyFor = ({ days, leaveType }: Permit) => ({ ...values, days, leaveType });
  const isChanged = values.validFrom !== seen.validFrom || values.validTo !== seen.validTo;
  const isComplete = isWholeDate(values.validFrom) && isWholeDate(values.validTo);
  const { preview, noteSent } = useChangePreview(isChanged && isComplete && values, async () =>
    api.put(PERMIT, { params: { ...params, dryRun: true }, body: bodyFor(await api.get(PERMIT, params)) }),
  );

  async function save() {
    const { latest, etag } = await precondition(changesOf(validityText));
    noteSent();
    return api.put(PERMIT, { params, body: bodyFor(latest), etag });
  }
  return (
    <FormDialog title={t('datesTitle', { permit: label })} onSubmit={save}>
      <p class="muted">{t('datesNote')}</p>
      <div class="pair">
        <Input kind="date" label={word('validFrom')} {...bind('validFrom')} required />
        <Input kind="date" label={word('validTo')} {...bind('validTo')} required />
      </div>
      {preview}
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
  const { name, origin } = permit;
  const about = { employeeId, name, label };
  return (
    <div class="buttons">
      {ORIGINS_WITH_OWN_DATES.includes(origin) && (
        <DialogButton
          aria-label={`${t('dates')}: ${label}`}
          dialog={<DatesDialog {...about} seen={validityOf(permit)} />}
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
