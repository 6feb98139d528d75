// Each region's defaults for new hires.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { NewHireDefaults } from '../../api/types.js';
import { me, today } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, LeaveYearPicker, toggled, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { ListTable } from '../../ui/table.js';
import { AccrualPicker } from './fields.js';
import { defaultsText } from './sentences.js';

const t = translator({
  add: ['Add a region', '지역 추가'],
  ofRegion: ['New hires in {region}', '{region} 신규 입사자'],
  none: [
    'There are none, so a new hire gets only the leave that their own record names.',
    '기본 설정이 없습니다. 신규 입사자는 직원 정보에 직접 입력한 휴가만 받습니다.',
  ],
  about: [
    'Everyone who is added from now on gets these from their hire date, unless their own record says otherwise. Those who are here already do not change.',
    '앞으로 등록하는 직원에게 입사일부터 적용합니다. 직원 정보에 따로 입력한 값이 우선하며, 이미 등록된 직원은 바뀌지 않습니다.',
  ],
  regionHint: ['Such as KR or DE-BY.', '예: KR, DE-BY'],
  from: ['Hired on or after', '대상 입사일(이후)'],
  gets: ['They get', '적용 내용'],
  removeHint: ['Those who got these defaults keep them.', '이미 적용된 직원은 그대로 유지됩니다.'],
});

const PATH = '/v1/new-hires/{region}';

const describe = (defaults: NewHireDefaults) =>
  `${t('from')}: ${formatDate(defaults.from)} · ${defaultsText(defaults)}`;

function DefaultsDialog({ stored }: { stored?: NewHireDefaults }) {
  const { values, bind } = useFields({
    region: stored?.region ?? me().region,
    from: stored?.from ?? today(),
    accrual: stored?.accrual ?? '',
    leaveYearStart: stored?.leaveYearStart ?? '',
  });
  const [policies, setPolicies] = useState(stored?.policies ?? []);
  const { data: offered = [], problem } = useItems('/v1/policies');
  const { region, accrual, ...others } = values;
  const params = { region: region.trim() };
  const { precondition } = useSeen(PATH, params, stored);

  async function save() {
    const body = { ...others, accrual: accrual as NewHireDefaults['accrual'], policies };
    return api.put(PATH, { params, body, ...(await precondition(changesOf(describe))) });
  }

  return (
    <FormDialog title={stored ? t('ofRegion', { region: stored.region }) : word('newHires')} onSubmit={save}>
      <p class="muted">{t('about')}</p>
      {!stored && <Input label={word('region')} hint={t('regionHint')} {...bind('region')} required />}
      <Input kind="date" label={t('from')} {...bind('from')} required />
      <AccrualPicker {...bind('accrual')} />
      <LeaveYearPicker {...bind('leaveYearStart')} />
      <ProblemNote problem={problem} />
      {offered.length > 0 && (
        <fieldset>
          <legend>{word('policies')}</legend>
          {offered.map(({ name }) => (
            <Checkbox checked={policies.includes(name)} onChecked={(on) => setPolicies(toggled(policies, name, on))}>
              {name}
            </Checkbox>
          ))}
        </fieldset>
      )}
    </FormDialog>
  );
}

function RemoveDialog({ stored }: { stored: NewHireDefaults }) {
  const { region } = stored;
  const { seen, precondition } = useSeen(PATH, { region }, stored);
  const remove = async () => api.delete(PATH, { params: { region }, ...(await precondition(changesOf(describe))) });
  return (
    <FormDialog title={t('ofRegion', { region })} submit={word('remove')} onSubmit={remove} dangerous>
      <p>{describe(seen)}</p>
      <p>{t('removeHint')}</p>
    </FormDialog>
  );
}

function Actions({ defaults }: { defaults: NewHireDefaults }) {
  const { region } = defaults;
  return (
    <div class="buttons end">
      <DialogButton aria-label={`${word('edit')}: ${region}`} dialog={<DefaultsDialog stored={defaults} />}>
        {word('edit')}
      </DialogButton>
      <DialogButton aria-label={`${word('remove')}: ${region}`} dialog={<RemoveDialog stored={defaults} />}>
        {word('remove')}
      </DialogButton>
    </div>
  );
}

export const NewHires = () => (
  <Card title={word('newHires')} actions={<DialogButton dialog={<DefaultsDialog />}>{t('add')}</DialogButton>}>
    <ListTable
      from={useItems('/v1/new-hires')}
      empty={t('none')}
      columns={[
        { title: word('region'), cell: ({ region }) => region },
        { title: t('from'), cell: ({ from }) => formatDate(from) },
        { title: t('gets'), cell: defaultsText },
        { title: word('actions'), class: 'row-actions', cell: (defaults) => <Actions defaults={defaults} /> },
      ]}
    />
  </Card>
);
