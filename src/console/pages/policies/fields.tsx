// What starting someone's automatic grants asks for, wherever that is done.
import { useState } from 'preact/hooks';
import { useItems } from '../../api/hooks.js';
import { translator } from '../../text/language.js';
import { accrualName, word } from '../../text/words.js';
import { Checkbox, Input, optionsOf, Select } from '../../ui/fields.js';

const t = translator({
  noAccrualHint: [
    'They then get only the leave that you grant, or that a policy does.',
    '사용하지 않으면 직접 부여한 휴가와 부여 정책에 따른 휴가만 받습니다.',
  ],
  policy: ['Policy', '정책'],
  choose: ['Choose a policy', '정책 선택'],
  noneLeft: [
    'There is none to choose. Add one under Grant policies.',
    '고를 정책이 없습니다. 부여 정책에서 먼저 추가하세요.',
  ],
  sinceHire: ['Grant everything since their hire date', '입사일부터 모두 부여'],
  startHint: ['Nothing that fell due before this date is granted.', '이 날짜 전에 발생한 휴가는 부여하지 않습니다.'],
});

interface PickerProps {
  value: string;
  onValue: (value: string) => void;
}

export const AccrualPicker = (picker: PickerProps) => (
  <Select
    {...picker}
    label={word('accrual')}
    hint={picker.value ? undefined : t('noAccrualHint')}
    blank={word('noAccrual')}
    options={optionsOf(['kr-hire-date', 'kr-fiscal-year'], accrualName)}
  />
);

export function PolicyPicker({ except = [], ...picker }: PickerProps & { except?: string[] }) {
  const names = useItems('/v1/policies')
    .data?.map(({ name }) => name)
    .filter((name) => !except.includes(name));
  const hint = names?.length === 0 ? t('noneLeft') : undefined;
  return (
    <Select {...picker} label={t('policy')} hint={hint} blank={t('choose')} options={optionsOf(names ?? [])} required />
  );
}

/** The first day whose grants are made. It has no default, since past years may have been granted by hand. */
export function useGrantStart() {
  const [date, setDate] = useState('');
  const [sinceHire, setSinceHire] = useState(false);
  const fields = (
    <>
      <Checkbox checked={sinceHire} onChecked={setSinceHire}>
        {t('sinceHire')}
      </Checkbox>
      {!sinceHire && (
        <Input kind="date" label={word('accrualFrom')} hint={t('startHint')} value={date} onValue={setDate} required />
      )}
    </>
  );
  return { fields, dateFor: (hiredOn: string | null) => (sinceHire && hiredOn ? hiredOn : date) };
}
