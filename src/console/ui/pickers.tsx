// Choices that the server supplies.
import { api } from '../api/client.js';
import { useLoad, useSettled } from '../api/hooks.js';
import { may, me } from '../session.js';
import { leaveTypeName, leaveTypes, word } from '../text/words.js';
import { optionsOf, Select, SuggestingInput, type Option } from './fields.js';

interface PickerProps {
  value: string;
  onValue: (value: string) => void;
}

/** The chosen value stays a choice while the list loads, so that the field never shows another. */
const including = (value: string, items: { name: string }[] = []) => [
  ...new Set([...items.map(({ name }) => name), value].filter(Boolean)),
];

const teamsInView = async () =>
  may('read-all') ? api.all('/v1/teams') : [me().team ?? '', ...me().leads].map((name) => ({ name }));

export function TeamPicker(picker: PickerProps) {
  const teams = including(picker.value, useLoad('teams', teamsInView).data);
  return <Select {...picker} label={word('team')} options={[['', word('allTeams')], ...optionsOf(teams)]} />;
}

export function LeaveTypePicker({ withBalance, ...picker }: PickerProps & { withBalance?: boolean }) {
  const types = leaveTypes.value.filter((type) => !withBalance || type.needsBalance);
  const options = optionsOf(including(picker.value, types), leaveTypeName);
  return <Select {...picker} label={word('leaveType')} options={options} />;
}

/** Takes an employee's id, and suggests ids for part of a name. */
export function EmployeePicker(picker: PickerProps & { required?: boolean }) {
  const search = useSettled(picker.value.trim());
  const found = useLoad(search, () => api.get('/v1/employees', { search, limit: 20 })).data;
  const options = found?.items.map(({ employeeId, name }): Option => [employeeId, name ?? '']) ?? [];
  return <SuggestingInput {...picker} label={word('employee')} options={options} />;
}
