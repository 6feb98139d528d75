// An employee's record: adding and editing it, their return and their erasure.
import { useState } from 'preact/hooks';
import { LANGUAGES } from '../../../base/sentences/reader.js';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import { problemOf } from '../../api/problem.js';
import { isSame, useSeen } from '../../api/seen.js';
import type { Employee } from '../../api/types.js';
import { employeeLink, linkTo } from '../../route.js';
import { may, me } from '../../session.js';
import { formatDate, formatDayOfYear } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, languageName, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, LeaveYearPicker, optionsOf, Select, TeamInput, useFields } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { AccrualPicker } from '../policies/fields.js';
import { defaultsText } from '../policies/sentences.js';
import { ChangeDialog } from './change-dialog.js';
import { scheduleChanges } from './schedule-texts.js';

const t = translator({
  edit: ['Edit employee', '직원 정보 수정'],
  withDefaults: ['Give the defaults for new hires ({defaults})', '신규 입사자 기본 설정 적용({defaults})'],
  hiredOnHint: [
    'Grants that start on this date follow it back, by less than a year.',
    '1년 미만으로 앞당기면 입사일부터 시작하던 휴가 부여도 함께 앞당겨집니다.',
  ],
  accrualFromHint: [
    'Nothing due before this date is granted. For a new hire, give the hire date. If their balance was imported, give your go-live day.',
    '이 날짜 전에 발생한 연차는 부여하지 않습니다. 신규 입사자는 입사일을, 잔여 일수를 가져온 직원은 도입일을 입력하세요.',
  ],
  usualWeek: [
    'They start on the usual full-time week. For part time or a rota, use “Change the schedule” on their page next.',
    '근무 일정은 주 5일 전일제로 등록됩니다. 단시간·교대 근무자는 등록한 뒤 직원 화면의 “근무 일정 변경”에서 바꿔 주세요.',
  ],
  leaveYearHint: [
    'The fiscal basis and yearly limits count from this day.',
    '회계연도 기준 연차와 연간 사용 한도를 이 날부터 계산합니다.',
  ],
  emailHint: [
    'Mail goes here. Whoever has this address can sign in as this employee.',
    '알림 메일을 받는 주소입니다. 이 주소의 계정으로 로그인하면 이 직원으로 인식합니다.',
  ],
  byRegion: ['By region', '지역에 따라'],
  languageHint: [
    'By region, it is Korean in KR and English elsewhere.',
    '따로 정하지 않으면 지역이 KR일 때 한국어, 그 밖에는 영어입니다.',
  ],
  aliasesHint: [
    "Other IDs, such as the approval system's user ID. Put ; between them.",
    '결재 시스템의 사용자 ID처럼 사번 대신 쓰는 ID입니다. 여러 개는 ;로 구분합니다.',
  ],
  leadsHint: [
    'The teams whose leave this employee may read. Put ; between them.',
    '휴가 현황을 조회할 수 있는 부서입니다. 여러 개는 ;로 구분합니다.',
  ],

  record: ['Record', '인사 정보'],
  earlier: ['Employed before', '이전 재직 기간'],
  rehire: ['Rehire', '재입사'],
  rehireHint: [
    'Earlier records stay. Seniority starts again, and the old leave cannot be used.',
    '이전 기록은 그대로 남습니다. 근속 기간은 새로 계산하며, 이전에 부여한 휴가는 쓸 수 없습니다.',
  ],
  takeBack: ['Take back the rehire', '재입사 취소'],
  takeBackHint: [
    'The employment that began on {hiredOn} is removed. {name} is again someone whose last working day was {lastWorkingDay}.',
    '{hiredOn} 재입사를 취소합니다. {name} 님은 {lastWorkingDay}까지 근무한 퇴사자로 돌아갑니다.',
  ],
  takeBackEffects: [
    'The leave that was granted for it is withdrawn. The schedules and grant policies that were set for it go too.',
    '재입사 후 자동으로 부여한 휴가는 회수하고, 재입사하면서 설정한 근무 일정과 부여 정책도 되돌립니다.',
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

const PATH = '/v1/employees/{employeeId}';

const listIn = (text: string) =>
  text
    .split(';')
    .map((item) => item.trim())
    .filter(Boolean);

const fieldsOf = (employee?: Employee) => ({
  employeeId: employee?.employeeId ?? '',
  name: employee?.name ?? '',
  team: employee?.team ?? '',
  email: employee?.email ?? '',
  language: employee?.language ?? '',
  region: employee?.region ?? me().region,
  hiredOn: employee?.hiredOn ?? '',
  lastWorkingDay: employee?.lastWorkingDay ?? '',
  accrual: employee?.accrual ?? '',
  accrualFrom: employee?.accrualFrom ?? '',
  leaveYearStart: employee?.leaveYearStart ?? '',
  aliases: employee?.aliases?.join('; ') ?? '',
  leads: employee?.leads.join('; ') ?? '',
});
type Field = keyof ReturnType<typeof fieldsOf>;

const FORMATS: Partial<Record<Field, (value: never) => string>> = {
  language: languageName,
  hiredOn: formatDate,
  lastWorkingDay: formatDate,
  accrual: accrualName,
  accrualFrom: formatDate,
  leaveYearStart: formatDayOfYear,
};

/** Those of these fields that differ, each with its latest value. */
function changesIn(fields: Field[], seen: Employee, latest: Employee): string[] {
  const was = fieldsOf(seen);
  const is = fieldsOf(latest);
  const textOf = (field: Field) => (is[field] ? (FORMATS[field] ?? String)(is[field] as never) : word('none'));
  return fields.filter((field) => was[field] !== is[field]).map((field) => `${word(field)}: ${textOf(field)}`);
}

export function EmployeeDialog({ employee }: { employee?: Employee }) {
  const initial = fieldsOf(employee);
  const { precondition } = useSeen(PATH, { employeeId: initial.employeeId }, employee);
  const { values, change, bind } = useFields(initial);
  const offered = useItems('/v1/new-hires').data?.find(
    ({ region, from }) =>
      !employee && region.toUpperCase() === values.region.trim().toUpperCase() && from <= values.hiredOn,
  );
  const hasGrants = Boolean(employee?.accrual ?? employee?.policies?.length);
  const [wantsDefaults, setWantsDefaults] = useState(true);
  const takesDefaults = offered !== undefined && wantsDefaults && !values.accrual && !values.leaveYearStart;
  function chooseDefaults(wanted: boolean) {
    setWantsDefaults(wanted);
    if (wanted) change({ accrual: '', accrualFrom: '', leaveYearStart: '' });
  }

  async function send(dryRun: boolean) {
    const employeeId = values.employeeId.trim();
    // Only what was changed here, so that another person's edit of the other fields stands.
    const changed = (Object.keys(values) as Field[]).filter(
      (field) => field !== 'employeeId' && values[field] !== initial[field],
    );
    const valueOf = (field: Field) =>
      field === 'aliases' || field === 'leads' ? listIn(values[field]) : values[field];
    // A field that is left out would get the default, and one that is empty does not.
    const own = offered && !takesDefaults && { accrual: null, leaveYearStart: null, policies: [] };
    const saved = await api.put(PATH, {
      params: { employeeId, dryRun },
      body: { ...own, ...Object.fromEntries(changed.map((field) => [field, valueOf(field)])) },
      ...(await precondition((was, latest) => changesIn(changed, was, latest))),
    });
    if (!employee && !dryRun) location.hash = employeeLink(saved.employeeId);
    return saved;
  }

  return (
    <ChangeDialog title={employee ? t('edit') : word('addEmployee')} send={send} values={[values, takesDefaults]}>
      {!employee && (
        <div class="pair">
          <Input label={word('employeeId')} {...bind('employeeId')} required />
          <Input label={word('region')} {...bind('region')} required />
        </div>
      )}
      <div class="pair">
        <Input label={word('name')} {...bind('name')} />
        <TeamInput {...bind('team')} />
        <Input kind="date" label={word('hiredOn')} {...bind('hiredOn')} required={values.accrual !== ''} />
        <Input kind="date" label={word('lastWorkingDay')} {...bind('lastWorkingDay')} optional />
      </div>
      {!employee && <p class="muted">{t('usualWeek')}</p>}
      {hasGrants && values.hiredOn < initial.hiredOn && <p class="note info">{t('hiredOnHint')}</p>}
      {offered && (
        <Checkbox checked={takesDefaults} onChecked={chooseDefaults}>
          {t('withDefaults', { defaults: defaultsText(offered) })}
        </Checkbox>
      )}
      {!takesDefaults && (
        <>
          <AccrualPicker {...bind('accrual')} />
          {values.accrual && (
            <Input
              kind="date"
              label={word('accrualFrom')}
              hint={t('accrualFromHint')}
              {...bind('accrualFrom')}
              required
            />
          )}
          <LeaveYearPicker hint={t('leaveYearHint')} {...bind('leaveYearStart')} />
        </>
      )}
      <Input kind="email" label={word('email')} hint={t('emailHint')} {...bind('email')} optional />
      <Select
        label={word('language')}
        hint={t('languageHint')}
        blank={t('byRegion')}
        options={optionsOf(LANGUAGES, languageName)}
        {...bind('language')}
      />

      <Input label={word('aliases')} hint={t('aliasesHint')} {...bind('aliases')} optional />
      <Input label={word('leads')} hint={t('leadsHint')} {...bind('leads')} optional />
    </ChangeDialog>
  );
}

function RehireDialog({ employeeId }: Employee) {
  const [hiredOn, setHiredOn] = useState('');
  const send = (dryRun: boolean) => api.post(`${PATH}/rehire`, { params: { employeeId, dryRun }, body: { hiredOn } });
  return (
    <ChangeDialog title={t('rehire')} submit={t('rehire')} send={send} values={hiredOn}>
      <p>{t('rehireHint')}</p>
      <Input kind="date" label={word('hiredOn')} value={hiredOn} onValue={setHiredOn} required />
    </ChangeDialog>
  );
}

function TakeBackRehireDialog({ employee }: { employee: Employee }) {
  const { employeeId } = employee;
  const { seen, precondition } = useSeen(PATH, { employeeId }, employee);
  const { name, hiredOn, earlierEmployments } = seen;
  const lastWorkingDay = earlierEmployments.at(-1)?.lastWorkingDay;
  const changesSince = (was: Employee, latest: Employee) => [
    ...changesIn(['hiredOn', 'lastWorkingDay', 'accrual', 'accrualFrom', 'leaveYearStart'], was, latest),
    ...scheduleChanges(was, latest),
    ...(isSame(was.policies, latest.policies)
      ? []
      : [`${word('policies')}: ${latest.policies?.map((policy) => policy.name).join(', ') || word('none')}`]),
  ];
  const send = async (dryRun: boolean) =>
    api.delete(`${PATH}/rehire`, { params: { employeeId, dryRun }, ...(await precondition(changesSince)) });
  return (
    <ChangeDialog title={t('takeBack')} submit={t('takeBack')} send={send}>
      {hiredOn && lastWorkingDay && (
        <p>
          {t('takeBackHint', {
            name: name ?? employeeId,
            hiredOn: formatDate(hiredOn),
            lastWorkingDay: formatDate(lastWorkingDay),
          })}
        </p>
      )}
      <p>{t('takeBackEffects')}</p>
    </ChangeDialog>
  );
}

function EraseDialog({ employeeId, name }: Employee) {
  // Undefined until a notice has stood in the way.
  const [force, setForce] = useState<boolean>();
  const who = { name: name ?? employeeId };
  async function erase() {
    await api.delete(PATH, { params: { employeeId, force } }).catch((error: unknown) => {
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
  const { email, language, aliases = [], leads, earlierEmployments, lastWorkingDay } = employee;
  const earlier = earlierEmployments.map((each) =>
    [each.hiredOn, each.lastWorkingDay].map((date) => (date ? formatDate(date) : '')).join(' – '),
  );
  const mayRehire = may('keep-records') && lastWorkingDay !== null;
  const hasFacts = Boolean(email ?? language) || aliases.length + leads.length + earlier.length > 0;
  if (!hasFacts && !mayRehire && !may('manage')) return null;
  const actions = (
    <>
      {may('manage') && (
        <a class="button" href={linkTo('settlement', { employee: employee.employeeId })}>
          {word('settlement')}
        </a>
      )}
      {mayRehire && <DialogButton dialog={<RehireDialog {...employee} />}>{t('rehire')}</DialogButton>}
      {may('keep-records') && earlier.length > 0 && (
        <DialogButton dialog={<TakeBackRehireDialog employee={employee} />}>{t('takeBack')}</DialogButton>
      )}
      {may('manage') && <DialogButton dialog={<EraseDialog {...employee} />}>{t('erase')}</DialogButton>}
    </>
  );
  return (
    <Card title={t('record')} actions={actions}>
      <Facts
        rows={[
          [word('employeeId'), employee.employeeId],
          [word('email'), email],
          [word('language'), language && languageName(language)],
          [word('aliases'), aliases.join('; ')],
          [word('leads'), leads.join('; ')],
          [t('earlier'), earlier.join('; ')],
        ]}
      />
    </Card>
  );
}
