import { api } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import type { Role } from '../../api/types.js';
import { glossary, translator } from '../../text/language.js';
import { roleName, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { EmployeePicker, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { MakeDialog, SecretsPage } from './secrets.js';

const t = translator({
  lead: [
    'Give each program or person a key of their own. The admin key of the installation is not listed.',
    '프로그램이나 사람마다 키를 따로 발급하세요. 설치할 때 정한 관리자 키는 목록에 나오지 않습니다.',
  ],
  none: ['No keys yet.', '발급한 키가 없습니다.'],
  make: ['Make a key', '키 발급'],
  nameHint: ['History names its holder by this.', '처리 이력에 이 이름이 표시됩니다.'],
  howToUse: [
    'A person signs in with it. A program sends it as a bearer token.',
    '사람은 로그인 화면에 입력하고, 프로그램은 Bearer 토큰으로 보냅니다.',
  ],
  made: ['The key {name} was made.', '{name} 키를 발급했습니다.'],
  exists: [
    'A key named {name} exists already. Choose another name, or go on to make the new one.',
    '이름이 {name}인 키가 이미 있습니다. 다른 이름을 쓰거나, 그대로 한 번 더 눌러 새 키를 발급하세요.',
  ],
  endExisting: [
    'Revoke the key made on {at}. Whatever uses it stops working.',
    '{at}에 발급한 키를 폐기합니다. 그 키를 쓰는 곳은 멈춥니다.',
  ],
  endUnanswered: [
    'Revoke the key made on {at}, by the attempt that got no answer. It was never shown.',
    '응답을 받지 못한 시도에서 {at}에 발급된 키를 폐기합니다. 표시된 적이 없는 키입니다.',
  ],
  madeAt: ['Made', '발급 일시'],
  which: ['Key', '키'],
  end: ['Revoke', '폐기'],
  endOne: ['Revoke {name}', '{name} 폐기'],
  endHint: [
    'Whatever uses this key stops working within 5 seconds. This cannot be undone.',
    '이 키를 쓰는 곳은 5초 안에 모두 멈춥니다. 되돌릴 수 없습니다.',
  ],
  ended: ['The key {name} was revoked.', '{name} 키를 폐기했습니다.'],
});

const ROLE_HINTS = {
  reader: [
    'Reads everyone’s leave, without reasons or confidential types.',
    '전 직원의 휴가를 조회합니다. 사유와 비공개 휴가 종류는 제외됩니다.',
  ],
  employee: ['Reads and requests one employee’s own leave.', '직원 한 명의 휴가만 조회하고 신청합니다.'],
  hr: ['Does all that concerns employees and leave.', '직원과 휴가에 관한 모든 업무를 처리합니다.'],
  service: ['A program that keeps employees, permits and plans.', '직원, 부여, 신청을 관리하는 연동 프로그램용입니다.'],
  'approval-source': ['Only sends approval messages.', '결재 메시지만 보낼 수 있습니다.'],
  admin: ['Does everything, and makes keys.', '키 발급을 포함해 모든 작업을 할 수 있습니다.'],
} as const;
const roleHint = glossary<Role>(ROLE_HINTS);

const revoke = ({ id }: { id: string }) => api.delete('/v1/api-keys/{id}', { params: { id } });

function MakeKeyDialog() {
  const { values, bind } = useFields({ name: '', role: 'reader', employeeId: '' });
  const name = values.name.trim();
  const role = values.role as Role;
  async function make() {
    const employeeId = role === 'employee' ? values.employeeId.trim() : null;
    // The API takes a key for someone who is not there yet. Here it would be a slip.
    if (employeeId) await api.get('/v1/employees/{employeeId}', { employeeId });
    const { key } = await api.post('/v1/api-keys', { body: { name, role, employeeId } });
    return key;
  }
  return (
    <MakeDialog
      t={t}
      name={name}
      list={() => api.all('/v1/api-keys')}
      isAlike={(key) => key.name === name}
      make={make}
      end={revoke}
    >
      <Input {...bind('name')} label={word('name')} hint={t('nameHint')} required />
      <Select
        {...bind('role')}
        label={word('role')}
        hint={roleHint(role)}
        options={optionsOf(Object.keys(ROLE_HINTS), roleName)}
      />
      {role === 'employee' && <EmployeePicker {...bind('employeeId')} required />}
    </MakeDialog>
  );
}

const keyText = ({ name, role, employeeId }: Item<'/v1/api-keys'>) => (
  <>
    <bdi>{name}</bdi> · {roleName(role)} {employeeId && <EmployeeLink id={employeeId} />}
  </>
);

export const KeysPage = () => (
  <SecretsPage
    title={word('keys')}
    t={t}
    from={usePages('/v1/api-keys')}
    makeDialog={<MakeKeyDialog />}
    nameOf={({ name }) => name}
    describe={keyText}
    end={revoke}
  />
);
