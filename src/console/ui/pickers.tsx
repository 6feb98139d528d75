// Choices that the server supplies.
import { useAll } from '../api/hooks.js';
import { v1 } from '../api/paths.js';
import type { LeaveType } from '../api/types.js';
import { leaveTypeName, word } from '../text/words.js';
import { Input, optionsOf, Select } from './fields.js';

interface PickerProps {
  value: string;
  onValue: (value: string) => void;
}

/** The chosen value stays a choice while the list loads, so that the field never shows another. */
const including = (value: string, items: { name: string }[] = []) => [
  ...new Set([...items.map(({ name }) => name), value].filter(Boolean)),
];

export function TeamPicker(picker: PickerProps) {
  const teams = including(picker.value, useAll<{ name: string }>(v1('teams')).data);
  return <Select {...picker} label={word('team')} options={[['', word('allTeams')], ...optionsOf(teams)]} />;
}

export function LeaveTypePicker({ withBalance, ...picker }: PickerProps & { withBalance?: boolean }) {
  const { data, problem } = useAll<LeaveType>(v1('leave-types'));
  // A service key may use the types, but not list them.
  if (problem) return <Input {...picker} label={word('leaveType')} required />;
  const types = data?.filter((type) => !withBalance || type.needsBalance);
  const options = optionsOf(including(picker.value, types), leaveTypeName);
  return <Select {...picker} label={word('leaveType')} options={options} />;
}
