import { api } from '../../api/client.js';
import { useItems, usePages } from '../../api/hooks.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { optionsOf, Select, useFields } from '../../ui/fields.js';
import { EmployeePicker } from '../../ui/pickers.js';
import { SecretDialog, SecretsPage } from './secrets.js';

const t = translator({
  title: ['Calendar feeds', '캘린더 구독'],
  lead: [
    'A calendar app subscribes to a URL, and shows who is away and when, but never why. Anyone with the URL can read it.',
    '캘린더 앱에서 주소를 구독하면 누가 언제 부재인지 표시됩니다. 종류와 사유는 나오지 않으며, 주소를 아는 사람은 누구나 볼 수 있습니다.',
  ],
  none: ['No calendar feeds yet.', '만든 구독 주소가 없습니다.'],
  make: ['Make a calendar feed', '구독 주소 만들기'],
  which: ['Shows', '대상'],
  oneEmployee: ['One employee', '직원 한 명'],
  made: ['The calendar feed of {name} was made.', '{name} 구독 주소를 만들었습니다.'],
  madeAt: ['Made', '만든 일시'],
  end: ['End', '해지'],
  endOne: ['End the calendar feed of {name}', '{name} 구독 해지'],
  endHint: [
    'Its URL stops working at once, for all who subscribe to it. This cannot be undone.',
    '이 주소를 구독하는 모든 캘린더가 더는 갱신되지 않습니다. 되돌릴 수 없습니다.',
  ],
  ended: ['The calendar feed of {name} has ended.', '{name} 구독을 해지했습니다.'],
});

function MakeDialog() {
  const { values, bind } = useFields({ team: '', employeeId: '' });
  const teams = useItems('/v1/teams').data?.map(({ name }) => name) ?? [];
  async function make() {
    const { team, employeeId } = values;
    const name = team || employeeId;
    const { url } = await api.post('/v1/calendar-feeds', { body: team ? { team } : { employeeId } });
    openDialog(<SecretDialog title={name} secret={url} />);
    return t('made', { name });
  }
  return (
    <FormDialog title={t('make')} submit={t('make')} onSubmit={make}>
      <Select {...bind('team')} label={t('which')} options={[['', t('oneEmployee')], ...optionsOf(teams)]} />
      {!values.team && <EmployeePicker {...bind('employeeId')} required />}
    </FormDialog>
  );
}

export const FeedsPage = () => (
  <SecretsPage
    t={t}
    from={usePages('/v1/calendar-feeds')}
    makeDialog={<MakeDialog />}
    nameOf={({ team, employeeId }) => team ?? employeeId ?? ''}
    describe={({ team, employeeId }) => `${word(team ? 'team' : 'employee')}: ${team ?? employeeId ?? ''}`}
    end={({ id }) => api.delete('/v1/calendar-feeds/{id}', { params: { id } })}
  />
);
