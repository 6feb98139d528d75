// An employee's record, with their return and their erasure.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { problemOf } from '../../api/problem.js';
import type { Employee } from '../../api/types.js';
import { linkTo } from '../../route.js';
import { may } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Checkbox, Input } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { ChangeDialog } from './change-dialog.js';

const t = translator({
  title: ['Record', '인사 정보'],
  earlier: ['Employed before', '이전 재직 기간'],
  rehire: ['Rehire', '재입사'],
  rehireHint: [
    'Earlier records stay. Seniority starts again, and the old leave cannot be used.',
    '이전 기록은 그대로 남습니다. 근속 기간은 새로 계산하며, 이전에 부여한 휴가는 쓸 수 없습니다.',
  ],
  erase: ['Erase', '영구 삭제'],
  eraseTitle: ['Erase {name}', '{name} 영구 삭제'],
  eraseHint: [
    'This deletes the employee with all their plans, permits and keys. It cannot be undone. It is for someone who has left, or who has no plans.',
    '직원 정보와 모든 신청 내역, 부여 내역, 키를 삭제합니다. 되돌릴 수 없습니다. 퇴직했거나 신청 내역이 없는 직원만 삭제할 수 있습니다.',
  ],
  force: [
    'Erase the unused-leave notices too, though they should be kept for three years',
    '3년간 보관해야 하는 연차 사용 촉진 통지도 함께 삭제',
  ],
  erased: ['{name} is erased.', '{name} 님의 정보를 삭제했습니다.'],
});

function RehireDialog({ employeeId }: Employee) {
  const [hiredOn, setHiredOn] = useState('');
  const send = (dryRun: boolean) =>
    api.post('/v1/employees/{employeeId}/rehire', { params: { employeeId, dryRun }, body: { hiredOn } });
  return (
    <ChangeDialog title={t('rehire')} send={send} values={hiredOn}>
      <p>{t('rehireHint')}</p>
      <Input kind="date" label={word('hiredOn')} value={hiredOn} onValue={setHiredOn} required />
    </ChangeDialog>
  );
}

function EraseDialog({ employeeId, name }: Employee) {
  // Undefined until a notice has stood in the way.
  const [force, setForce] = useState<boolean>();
  const who = { name: name ?? employeeId };
  async function erase() {
    await api.delete('/v1/employees/{employeeId}', { params: { employeeId, force } }).catch((error: unknown) => {
      if (problemOf(error).why === 'recent-notice') setForce(false);
      throw error;
    });
    location.hash = linkTo('employees');
    return t('erased', who);
  }
  return (
    <FormDialog title={t('eraseTitle', who)} submit={t('erase')} onSubmit={erase} dangerous>
      <p>{t('eraseHint')}</p>
      {force !== undefined && (
        <Checkbox checked={force} onChecked={setForce}>
          {t('force')}
        </Checkbox>
      )}
    </FormDialog>
  );
}

export function EmploymentCard({ employee }: { employee: Employee }) {
  const { aliases = [], leads, earlierEmployments, lastWorkingDay } = employee;
  const earlier = earlierEmployments.map((each) =>
    [each.hiredOn, each.lastWorkingDay].map((date) => (date ? formatDate(date) : '')).join(' – '),
  );
  const mayRehire = may('keep-records') && lastWorkingDay !== null;
  if (aliases.length + leads.length + earlier.length === 0 && !mayRehire && !may('manage')) return null;
  const actions = (
    <>
      {may('manage') && (
        <a class="button" href={linkTo('settlement', { employee: employee.employeeId })}>
          {word('settlement')}
        </a>
      )}
      {mayRehire && <button onClick={() => openDialog(<RehireDialog {...employee} />)}>{t('rehire')}</button>}
      {may('manage') && <button onClick={() => openDialog(<EraseDialog {...employee} />)}>{t('erase')}</button>}
    </>
  );
  return (
    <Card title={t('title')} actions={actions}>
      <Facts
        rows={[
          [word('employeeId'), employee.employeeId],
          [word('aliases'), aliases.join('; ')],
          [word('leads'), leads.join('; ')],
          [t('earlier'), earlier.join('; ')],
        ]}
      />
    </Card>
  );
}
