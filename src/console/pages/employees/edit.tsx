import { call, find, Refusal } from '../../api/client.js';
import { v1 } from '../../api/paths.js';
import type { Employee } from '../../api/types.js';
import { employeeLink } from '../../route.js';
import { translator } from '../../text/language.js';
import { accrualName, word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Input, optionsOf, Select, useFields } from '../../ui/fields.js';

const t = translator({
  add: ['Add employee', '직원 등록'],
  edit: ['Edit employee', '직원 정보 수정'],
  noAccrual: ['Not granted automatically', '사용 안 함'],
  accrualFromHint: [
    'Nothing due before this date is granted, so imported balances are not granted twice.',
    '이 날짜 전에 발생한 연차는 부여하지 않습니다. 가져온 잔여 일수와 중복되지 않게 정해 주세요.',
  ],
});

export function EmployeeDialog({ employee }: { employee?: Employee }) {
  const initial = {
    employeeId: employee?.employeeId ?? '',
    name: employee?.name ?? '',
    team: employee?.team ?? '',
    hiredOn: employee?.hiredOn ?? '',
    lastWorkingDay: employee?.lastWorkingDay ?? '',
    accrual: employee?.accrual ?? '',
    accrualFrom: employee?.accrualFrom ?? '',
  };
  const { values, bind } = useFields(initial);

  async function save() {
    const path = v1('employees', values.employeeId.trim());
    // A PUT would overwrite the colleague whose ID was typed by mistake.
    if (!employee && (await find(path))) throw new Refusal({ code: 'employee-exists' });
    // Only what was changed here, so that another person's edit of the other fields stands.
    const changed = Object.entries(values).filter(
      ([field, value]) => field !== 'employeeId' && value !== initial[field as keyof typeof initial],
    );
    const saved = await call<Employee>('PUT', path, { body: Object.fromEntries(changed) });
    if (!employee) location.hash = employeeLink(saved.employeeId);
  }

  return (
    <FormDialog title={t(employee ? 'edit' : 'add')} onSubmit={save}>
      {!employee && <Input label={word('employeeId')} {...bind('employeeId')} required />}
      <div class="pair">
        <Input label={word('name')} {...bind('name')} />
        <Input label={word('team')} {...bind('team')} />
        <Input kind="date" label={word('hiredOn')} {...bind('hiredOn')} required={values.accrual !== ''} />
        <Input kind="date" label={word('lastWorkingDay')} {...bind('lastWorkingDay')} optional />
      </div>
      <Select
        label={word('accrual')}
        options={[['', t('noAccrual')], ...optionsOf(['kr-hire-date', 'kr-fiscal-year'], accrualName)]}
        {...bind('accrual')}
      />
      {values.accrual && (
        <Input kind="date" label={word('accrualFrom')} hint={t('accrualFromHint')} {...bind('accrualFrom')} required />
      )}
    </FormDialog>
  );
}
