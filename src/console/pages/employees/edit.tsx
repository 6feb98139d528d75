import { api } from '../../api/client.js';
import { Refusal, unless } from '../../api/problem.js';
import type { Employee } from '../../api/types.js';
import { employeeLink } from '../../route.js';
import { translator } from '../../text/language.js';
import { accrualName, word } from '../../text/words.js';
import { Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { ChangeDialog } from './change-dialog.js';

const t = translator({
  add: ['Add employee', '직원 등록'],
  edit: ['Edit employee', '직원 정보 수정'],
  noAccrual: ['Not granted automatically', '사용 안 함'],
  accrualFromHint: [
    'Nothing due before this date is granted, so imported balances are not granted twice.',
    '이 날짜 전에 발생한 연차는 부여하지 않습니다. 가져온 잔여 일수와 중복되지 않게 정해 주세요.',
  ],
  aliasesHint: [
    "Other IDs, such as an e-mail address or the approval system's user ID. Put ; between them.",
    '이메일 주소, 결재 시스템의 사용자 ID 등입니다. 여러 개는 ;로 구분합니다.',
  ],
  leadsHint: [
    'The teams whose leave this employee may read. Put ; between them.',
    '휴가 현황을 조회할 수 있는 부서입니다. 여러 개는 ;로 구분합니다.',
  ],
});

const PATH = '/v1/employees/{employeeId}';

const listIn = (text: string) =>
  text
    .split(';')
    .map((item) => item.trim())
    .filter(Boolean);

export function EmployeeDialog({ employee }: { employee?: Employee }) {
  const initial = {
    employeeId: employee?.employeeId ?? '',
    name: employee?.name ?? '',
    team: employee?.team ?? '',
    hiredOn: employee?.hiredOn ?? '',
    lastWorkingDay: employee?.lastWorkingDay ?? '',
    accrual: employee?.accrual ?? '',
    accrualFrom: employee?.accrualFrom ?? '',
    aliases: employee?.aliases?.join('; ') ?? '',
    leads: employee?.leads.join('; ') ?? '',
  };
  const { values, bind } = useFields(initial);

  async function send(dryRun: boolean) {
    const employeeId = values.employeeId.trim();
    // A PUT would overwrite the colleague whose ID was typed by mistake.
    if (!employee && (await api.get(PATH, { employeeId }).catch(unless('not-found'))))
      throw new Refusal({ code: 'employee-exists' });
    // Only what was changed here, so that another person's edit of the other fields stands.
    const changed = Object.entries(values)
      .filter(([field, value]) => field !== 'employeeId' && value !== initial[field as keyof typeof initial])
      .map(([field, value]) => [field, ['aliases', 'leads'].includes(field) ? listIn(value) : value] as const);
    const saved = await api.put(PATH, { params: { employeeId, dryRun }, body: Object.fromEntries(changed) });
    if (!employee && !dryRun) location.hash = employeeLink(saved.employeeId);
    return saved;
  }

  return (
    <ChangeDialog title={t(employee ? 'edit' : 'add')} send={send} values={values}>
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
      <Input label={word('aliases')} hint={t('aliasesHint')} {...bind('aliases')} optional />
      <Input label={word('leads')} hint={t('leadsHint')} {...bind('leads')} optional />
    </ChangeDialog>
  );
}
