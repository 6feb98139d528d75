// A policy's terms as a form: the values that it holds, and their fields.
import type { Policy, PolicyInput } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, leaveTypes, word } from '../../text/words.js';
import { Checkbox, Input, optionsOf, Select } from '../../ui/fields.js';
import { everyText, grantAtName, shareText } from './sentences.js';

const t = translator({
  chooseType: ['Choose a type', '종류 선택'],
  typeHint: [
    'Only types that are taken from granted days. Add one under Types and rules to count this leave apart.',
    '부여받은 일수에서 차감하는 종류만 나옵니다. 따로 관리하려면 휴가 종류·규정에서 먼저 추가하세요.',
  ],
  anchorHint: [
    'Any date on which a period begins. Without one, periods count from each employee’s first step.',
    '주기가 시작하는 아무 날짜나 넣습니다. 비우면 직원마다 첫 단계에 이르는 날부터 셉니다.',
  ],
  fixed: [
    'It has members, so its leave type, period, starting date and timing are fixed. For others, add a new policy.',
    '대상자가 있어 휴가 종류, 부여 주기, 기준일과 부여 시점은 바꿀 수 없습니다. 바꾸려면 정책을 새로 만드세요.',
  ],

  step: ['Step {number}', '{number}단계'],
  amount: ['Earns each period', '주기마다 부여'],
  unit: ['Unit', '단위'],
  days: ['Days', '일'],
  hours: ['Hours', '시간'],
  once: ['Only once', '한 번만 부여'],
  addStep: ['Add a step', '단계 추가'],

  roundHint: ['Such as 0.5 or 1.', '예: 0.5, 1'],
  validHint: [
    'Counted from the beginning of the policy’s year in which a grant falls.',
    '부여일이 속한 정책 연도의 첫날부터 셉니다.',
  ],
});

type Step = PolicyInput['steps'][number];

const textOf = (value?: number | null) => String(value ?? '');
const numberIn = (text: string) => (text === '' ? undefined : Number(text));

const stepValuesOf = ({ afterMonths, days, hours, cap, once }: Step) => ({
  afterMonths: textOf(afterMonths),
  amount: textOf(hours ?? days),
  unit: hours == null ? 'days' : 'hours',
  cap: textOf(cap),
  once: once ?? false,
});
type StepValues = ReturnType<typeof stepValuesOf>;

export const valuesOf = (policy: PolicyInput) => ({
  leaveType: policy.leaveType,
  every: Object.entries(policy.every ?? { months: 12 })
    .flat()
    .join(' '),
  anchor: policy.anchor ?? '',
  grantAt: policy.grantAt ?? 'start',
  steps: policy.steps.map(stepValuesOf),
  joining: policy.joining ?? 'whole',
  leaving: policy.leaving ?? 'whole',
  byWorkingDays: policy.byWorkingDays ?? false,
  roundUpTo: textOf(policy.roundUpTo),
  neverLapses: policy.validMonths === null,
  validMonths: textOf(policy.validMonths ?? 12),
});
export type PolicyValues = ReturnType<typeof valuesOf>;

/** From a choice such as `weeks 2`. */
function everyIn(choice: string) {
  const [unit, count] = choice.split(' ');
  return unit === 'weeks' ? { weeks: Number(count) } : { months: Number(count) };
}

const stepOf = ({ afterMonths, amount, unit, cap, once }: StepValues): Step => ({
  afterMonths: Number(afterMonths),
  [unit]: Number(amount),
  cap: numberIn(cap),
  once: once || undefined,
});

export const policyOf = ({ neverLapses, ...values }: PolicyValues): PolicyInput => ({
  ...values,
  every: everyIn(values.every),
  anchor: values.anchor || undefined,
  steps: values.steps.map(stepOf),
  roundUpTo: numberIn(values.roundUpTo),
  validMonths: neverLapses ? null : Number(values.validMonths),
});

/** Gives the props that tie a field, or a checkbox, to one of the values. */
function binders<Values>(values: Values, onValues: (values: Values) => void) {
  return {
    bind: (name: keyof Values) => ({
      value: String(values[name]),
      onValue: (value: string) => onValues({ ...values, [name]: value }),
    }),
    tick: (name: keyof Values) => ({
      checked: Boolean(values[name]),
      onChecked: (checked: boolean) => onValues({ ...values, [name]: checked }),
    }),
  };
}

interface Bound<Values> {
  values: Values;
  onValues: (values: Values) => void;
}

function StepFields({
  values,
  onValues,
  title,
  onRemove,
}: Bound<StepValues> & { title: string; onRemove?: () => void }) {
  const { bind, tick } = binders(values, onValues);
  return (
    <fieldset class="step">
      <legend>{title}</legend>
      <Input kind="days" label={t('amount')} {...bind('amount')} required />
      <Select label={t('unit')} options={optionsOf(['days', 'hours'], t)} {...bind('unit')} />
      <Input kind="count" label={word('afterMonths')} {...bind('afterMonths')} required />
      <Input kind="days" label={word('cap')} {...bind('cap')} optional />
      <Checkbox {...tick('once')}>{t('once')}</Checkbox>
      {onRemove && (
        <button type="button" aria-label={`${word('remove')}: ${title}`} onClick={onRemove}>
          {word('remove')}
        </button>
      )}
    </fieldset>
  );
}

function Steps({ values: steps, onValues }: Bound<StepValues[]>) {
  function add() {
    const last = steps.at(-1) ?? stepValuesOf({ afterMonths: 0, days: 1 });
    onValues([...steps, { ...last, afterMonths: String(Number(last.afterMonths) + 12) }]);
  }
  return (
    <>
      {steps.map((step, index) => (
        <StepFields
          title={t('step', { number: index + 1 })}
          values={step}
          onValues={(changed) => onValues(steps.with(index, changed))}
          onRemove={steps.length > 1 ? () => onValues(steps.toSpliced(index, 1)) : undefined}
        />
      ))}
      <div class="buttons">
        <button type="button" onClick={add}>
          {t('addStep')}
        </button>
      </div>
    </>
  );
}

const upTo = (unit: string, most: number) => Array.from({ length: most }, (_, index) => `${unit} ${index + 1}`);
const PERIODS = [...upTo('weeks', 4), ...upTo('months', 12)];
const SHARES: Policy['joining'][] = ['whole', 'days', 'started-months', 'full-months'];

export function PolicyFields({ values, onValues, hasMembers }: Bound<PolicyValues> & { hasMembers: boolean }) {
  const { bind, tick } = binders(values, onValues);
  const types = leaveTypes.value
    .filter(({ name, needsBalance, retired }) => name === values.leaveType || (needsBalance && !retired))
    .map(({ name }) => name);
  return (
    <>
      {hasMembers && <p class="note info">{t('fixed')}</p>}
      <fieldset class="unframed" disabled={hasMembers}>
        <Select
          label={word('leaveType')}
          hint={hasMembers ? undefined : t('typeHint')}
          blank={t('chooseType')}
          options={optionsOf(types, leaveTypeName)}
          {...bind('leaveType')}
          required
        />
        <div class="pair">
          <Select
            label={word('every')}
            options={optionsOf(PERIODS, (choice) => everyText(everyIn(choice)))}
            {...bind('every')}
          />
          <Select label={word('grantAt')} options={optionsOf(['start', 'end'], grantAtName)} {...bind('grantAt')} />
        </div>
        <Input kind="date" label={word('anchor')} hint={t('anchorHint')} {...bind('anchor')} optional />
      </fieldset>
      <Steps values={values.steps} onValues={(steps) => onValues({ ...values, steps })} />
      <div class="pair">
        <Select label={word('joining')} options={optionsOf(SHARES, shareText)} {...bind('joining')} />
        <Select label={word('leaving')} options={optionsOf(SHARES, shareText)} {...bind('leaving')} />
      </div>
      <Checkbox {...tick('byWorkingDays')}>{word('byWorkingDays')}</Checkbox>
      <Input kind="days" label={word('roundUpTo')} hint={t('roundHint')} {...bind('roundUpTo')} optional />
      <Checkbox {...tick('neverLapses')}>{word('neverLapses')}</Checkbox>
      {!values.neverLapses && (
        <Input kind="count" label={word('validMonths')} hint={t('validHint')} {...bind('validMonths')} required />
      )}
    </>
  );
}
