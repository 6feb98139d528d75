// Forms and their fields.
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { api } from '../api/client.js';
import { useLoad, useSettled } from '../api/hooks.js';
import type { LeaveType } from '../api/types.js';
import { DATE_LIMITS } from '../dates.js';
import { may, me } from '../session.js';
import { formatDayOfYear } from '../text/format.js';
import { leaveTypeName, leaveTypes, word } from '../text/words.js';

interface Binding {
  value: string;
  onValue: (value: string) => void;
}

interface FieldProps extends Binding {
  label: string;
  hint?: string;
  required?: boolean;
  /** Says so beside the label. */
  optional?: boolean;
}

function Field(props: FieldProps & { control: (shared: ControlProps) => ComponentChildren }) {
  const { label, value, onValue, hint, required, optional, control } = props;
  const id = useId();
  const onInput: ControlProps['onInput'] = (event) => onValue(event.currentTarget.value);
  return (
    <div class="field">
      <label for={id}>
        {label}
        {optional && <span class="muted"> ({word('optional')})</span>}
      </label>
      {control({ id, value, required, onInput, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface ControlProps {
  id: string;
  value: string;
  required?: boolean;
  onInput: (event: { currentTarget: { value: string } }) => void;
  'aria-describedby'?: string;
}

const INPUTS = {
  text: { type: 'text' },
  email: { type: 'text', inputMode: 'email', autocapitalize: 'off' },
  search: { type: 'search' },
  secret: { type: 'password' },
  time: { type: 'time' },
  date: { type: 'date', ...DATE_LIMITS },
  month: { type: 'month', placeholder: 'YYYY-MM' },
  days: { type: 'number', min: 0, step: 'any' },
  count: { type: 'number', min: 0, step: 1 },
  cycle: { type: 'number', min: 2, max: 56, step: 1 },
} as const;

export const Input = ({ kind = 'text', ...field }: FieldProps & { kind?: keyof typeof INPUTS }) => (
  <Field {...field} control={(shared) => <input {...shared} {...INPUTS[kind]} autocomplete="off" />} />
);

export const ReasonInput = (field: Omit<FieldProps, 'label'>) => (
  <Field
    {...field}
    label={word('reason')}
    optional={!field.required}
    control={(shared) => <textarea {...shared} rows={2} maxLength={2000} />}
  />
);

type Option = readonly [value: string, label: string];

export const optionsOf = <Value extends string>(values: readonly Value[], labelOf: (value: Value) => string = String) =>
  values.map((value): Option => [value, labelOf(value)]);

/** Takes any text, and offers `options`. */
const SuggestingInput = ({ options, ...field }: FieldProps & { options: Option[] }) => (
  <Field
    {...field}
    control={(shared) => (
      <>
        <input {...shared} type="text" list={`${shared.id}-options`} autocomplete="off" />
        <datalist id={`${shared.id}-options`}>
          {options.map(([value, label]) => (
            <option value={value}>{label}</option>
          ))}
        </datalist>
      </>
    )}
  />
);

/** `blank` names a first choice, whose value is empty. */
export const Select = ({ options, blank, ...field }: FieldProps & { options: Option[]; blank?: string }) => (
  <Field
    {...field}
    control={(shared) => (
      <select {...shared}>
        {blank && <option value="">{blank}</option>}
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    )}
  />
);

interface CheckboxProps {
  checked: boolean;
  onChecked: (checked: boolean) => void;
  children: ComponentChildren;
}

export const Checkbox = ({ checked, onChecked, children }: CheckboxProps) => (
  <label class="check">
    <input type="checkbox" checked={checked} onChange={(event) => onChecked(event.currentTarget.checked)} />
    <span>{children}</span>
  </label>
);

export const toggled = <T,>(list: T[], item: T, on: boolean) =>
  on ? [...list, item] : list.filter((other) => other !== item);

export const Form = ({ onSubmit, children }: { onSubmit: () => void; children: ComponentChildren }) => (
  <form
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit();
    }}
  >
    {children}
  </form>
);

/** A form's values, and `bind(name)` for the props that tie a field to one of them. */
export function useFields<Name extends string>(initial: Record<Name, string>) {
  const [values, setValues] = useState(initial);
  const change = (changes: Partial<typeof initial>) => setValues((old) => ({ ...old, ...changes }));
  const bind = (name: Name) => ({
    value: values[name],
    onValue: (value: string) => setValues((old) => ({ ...old, [name]: value })),
  });
  return { values, change, bind };
}

const LATER_MONTHS = Array.from({ length: 11 }, (_, index) => `${String(index + 2).padStart(2, '0')}-01`);

/** The empty value is 1 January. */
export const LeaveYearPicker = (picker: Binding & { hint?: string }) => (
  <Select
    {...picker}
    value={picker.value === '01-01' ? '' : picker.value}
    label={word('leaveYearStart')}
    blank={formatDayOfYear('01-01')}
    options={optionsOf(LATER_MONTHS, formatDayOfYear)}
  />
);

// The pickers below offer choices that the server supplies.

/** The chosen value stays a choice while the list loads, so that the field never shows another. */
const including = (value: string, items: { name: string }[] = []) => [
  ...new Set([...items.map(({ name }) => name), value].filter(Boolean)),
];

const teamsInView = async () =>
  may('read-all') ? api.all('/v1/teams') : [me().team ?? '', ...me().leads].map((name) => ({ name }));

export function TeamPicker(picker: Binding) {
  const teams = including(picker.value, useLoad('teams', teamsInView).data);
  return <Select {...picker} label={word('team')} blank={word('allTeams')} options={optionsOf(teams)} />;
}

/** Takes a new team too. It suggests those that exist, since another spelling would make a second team. */
export function TeamInput(field: Binding) {
  const teams = useLoad('teams', teamsInView).data?.map(({ name }) => name) ?? [];
  return <SuggestingInput {...field} label={word('team')} options={optionsOf(teams)} />;
}

interface LeaveTypePickerProps extends Binding {
  withBalance?: boolean;
  /** The types to choose from, if not all. */
  among?: LeaveType[];
}

export function LeaveTypePicker({ withBalance, among = leaveTypes.value, ...picker }: LeaveTypePickerProps) {
  const types = among.filter((type) => !withBalance || type.needsBalance);
  const options = optionsOf(including(picker.value, types), leaveTypeName);
  return <Select {...picker} label={word('leaveType')} options={options} />;
}

/** Takes an employee's id, and suggests ids for part of a name. */
export function EmployeePicker(picker: Binding & { required?: boolean }) {
  const search = useSettled(picker.value.trim());
  const found = useLoad(search, () => api.get('/v1/employees', { search, limit: 20 })).data;
  const options = found?.items.map(({ employeeId, name }): Option => [employeeId, name ?? '']) ?? [];
  return <SuggestingInput {...picker} label={word('employee')} options={options} />;
}
