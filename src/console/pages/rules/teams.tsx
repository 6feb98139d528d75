// The teams that have rules, and the form that sets them.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { Team } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, optionsOf, Select } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { teamRuleTexts, type Blackout } from './texts.js';
import './rules.css';

const t = translator({
  title: ['Teams’ rules', '부서별 규정'],
  lead: [
    'They refuse only leave that is taken from granted days, so nobody is refused sick leave.',
    '부여받은 일수에서 차감하는 휴가에만 적용됩니다. 병가 등은 거절되지 않습니다.',
  ],
  none: ['No team has rules.', '규정이 있는 부서가 없습니다.'],
  noRules: ['The team has no rules.', '부서 규정이 없습니다.'],
  add: ['Add a team’s rules', '부서 규정 추가'],
  edit: ['Rules for {team}', '{team} 부서 규정'],
  remove: ['Remove the rules', '규정 삭제'],
  choose: ['Choose a team', '부서 선택'],
  maxAwayHint: [
    'Anyone with approved or waiting leave of any type counts, even for part of the day.',
    '종류와 관계없이 승인되었거나 대기 중인 휴가가 있는 사람을 셉니다. 반차도 1명입니다.',
  ],
  blackout: ['Blackout {number}', '휴가 제한 기간 {number}'],
  addBlackout: ['Add a blackout', '휴가 제한 기간 추가'],
  removeHint: ['This removes its rules. Its people stay in it.', '규정만 삭제하며, 직원의 소속은 바뀌지 않습니다.'],
});

const PATH = '/v1/teams/{name}';

const hasRules = (team: Team) => teamRuleTexts(team).length > 0;
const changesIn = changesOf((team: Team) => teamRuleTexts(team).join(' · ') || t('noRules'));

interface BlackoutProps {
  number: number;
  blackout: Blackout;
  /** Without a blackout, it is removed. */
  onChange: (blackout?: Blackout) => void;
}

function BlackoutFields({ number, blackout, onChange }: BlackoutProps) {
  const bind = (field: keyof Blackout) => ({
    value: blackout[field] ?? '',
    onValue: (value: string) => onChange({ ...blackout, [field]: value }),
  });
  return (
    <fieldset class="blackout">
      <legend>{t('blackout', { number })}</legend>
      <Input kind="date" label={word('from')} required {...bind('from')} />
      <Input kind="date" label={word('to')} required {...bind('to')} />
      <Input label={word('name')} optional {...bind('name')} />
      <button type="button" onClick={() => onChange()}>
        {word('remove')}
      </button>
    </fieldset>
  );
}

/** It edits `team`, or else one of `choices`. */
function TeamDialog({ team, choices = [] }: { team?: Team; choices?: string[] }) {
  const [name, setName] = useState(team?.name ?? '');
  const [maxAway, setMaxAway] = useState(String(team?.maxAway ?? ''));
  const [blackouts, setBlackouts] = useState(team?.blackouts ?? []);
  const replace = (index: number, blackout?: Blackout) =>
    setBlackouts((old) => old.flatMap((each, at) => (at === index ? (blackout ?? []) : each)));
  const { precondition } = useSeen(PATH, { name }, team ?? { name, maxAway: null, blackouts: [] });

  async function save() {
    const body = { maxAway: maxAway ? Number(maxAway) : null, blackouts };
    return api.put(PATH, { params: { name }, body, ...(await precondition(changesIn)) });
  }

  return (
    <FormDialog title={team ? t('edit', { team: name }) : t('add')} onSubmit={save}>
      {!team && (
        <Select
          label={word('team')}
          blank={t('choose')}
          options={optionsOf(choices)}
          value={name}
          onValue={setName}
          required
        />
      )}
      <Input
        kind="count"
        label={word('maxAway')}
        hint={t('maxAwayHint')}
        value={maxAway}
        onValue={setMaxAway}
        optional
      />
      {blackouts.map((blackout, index) => (
        <BlackoutFields number={index + 1} blackout={blackout} onChange={(changed) => replace(index, changed)} />
      ))}
      <div class="buttons">
        <button type="button" onClick={() => setBlackouts([...blackouts, { from: '', to: '', name: null }])}>
          {t('addBlackout')}
        </button>
      </div>
    </FormDialog>
  );
}

function RemoveDialog({ team }: { team: Team }) {
  const { name } = team;
  const { precondition } = useSeen(PATH, { name }, team);
  const remove = async () => api.delete(PATH, { params: { name }, ...(await precondition(changesIn)) });
  return (
    <FormDialog title={t('edit', { team: name })} submit={t('remove')} onSubmit={remove} dangerous>
      <p>{t('removeHint')}</p>
    </FormDialog>
  );
}

const Actions = ({ team }: { team: Team }) => (
  <div class="buttons end">
    <DialogButton aria-label={`${word('edit')}: ${team.name}`} dialog={<TeamDialog team={team} />}>
      {word('edit')}
    </DialogButton>
    <DialogButton aria-label={`${word('remove')}: ${team.name}`} dialog={<RemoveDialog team={team} />}>
      {word('remove')}
    </DialogButton>
  </div>
);

export function TeamRules() {
  const { data: teams, problem } = useItems('/v1/teams');
  const choices = teams?.filter((team) => !hasRules(team)).map(({ name }) => name) ?? [];
  const add = choices.length > 0 && <DialogButton dialog={<TeamDialog choices={choices} />}>{t('add')}</DialogButton>;
  return (
    <Card title={t('title')} actions={add}>
      <p class="muted">{t('lead')}</p>
      <ListTable
        from={{ data: teams?.filter(hasRules), problem }}
        empty={t('none')}
        columns={[
          { title: word('team'), cell: ({ name }) => <strong>{name}</strong> },
          { title: word('companyRules'), cell: (team) => teamRuleTexts(team).map((text) => <p>{text}</p>) },
          { title: word('actions'), class: 'row-actions', cell: (team) => <Actions team={team} /> },
        ]}
      />
    </Card>
  );
}
