import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { LeaveType } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { attendanceName, countingName, typeWord, type Limit } from './words.js';

const t = translator({
  add: ['Add leave type', '휴가 종류 추가'],
  labelsHint: [
    'Other words for it, with commas between. Files, messages and the API may use any of them.',
    '쉼표로 구분합니다. 파일, 결재 메시지와 API에서 이름 대신 쓸 수 있습니다.',
  ],
  attendanceHint: [
    'A change reaches only the annual leave that is not yet due.',
    '바꾸면 아직 발생하지 않은 연차에만 반영됩니다.',
  ],
  needsBalance: ['It is taken from days that were granted', '부여받은 일수에서 차감'],
  advanceDays: ['Days that may be taken in advance', '당겨 쓸 수 있는 일수'],
  confidential: [
    'Hide its name from team leads, read-only users and events',
    '팀장, 조회 전용 사용자와 이벤트에 종류를 숨김',
  ],
  month: ['Days a month', '월 한도(일)'],
  year: ['Days a year', '연 한도(일)'],
  event: ['Days an event', '사유당 한도(일)'],
  pieces: ['Pieces', '최대 횟수'],
});

const SPANS = ['month', 'year', 'event'] as const;

function fieldsOf(type?: LeaveType) {
  const limit = (per: Limit['per'], part: 'days' | 'pieces') =>
    String(type?.limits.find((each) => each.per === per)?.[part] ?? '');
  return {
    name: type?.name ?? '',
    labels: type?.labels.join(', ') ?? '',
    counts: type?.counts ?? 'working-days',
    attendance: type?.attendance ?? 'attended',
    advanceDays: String(type?.advanceDays ?? 0),
    month: limit('month', 'days'),
    monthPieces: limit('month', 'pieces'),
    year: limit('year', 'days'),
    yearPieces: limit('year', 'pieces'),
    event: limit('event', 'days'),
    eventPieces: limit('event', 'pieces'),
  };
}

/** A PUT would change the type that has this name. */
async function requireNew(name: string) {
  const words = (await api.all('/v1/leave-types')).flatMap((type) => [type.name, ...type.labels]);
  const given = name.normalize().toLowerCase();
  if (words.some((each) => each.toLowerCase() === given)) throw new Refusal({ code: 'label-taken' });
}

export function EditType({ type }: { type?: LeaveType }) {
  const initial = fieldsOf(type);
  const { values, bind } = useFields(initial);
  const [needsBalance, setNeedsBalance] = useState(type?.needsBalance ?? false);
  const [confidential, setConfidential] = useState(type?.confidential ?? false);

  async function save() {
    const name = values.name.trim();
    if (!type) await requireNew(name);
    const labels = values.labels.split(',').filter((label) => label.trim());
    const body = {
      needsBalance,
      confidential,
      // Left out unless edited, since a label may hold a comma.
      labels: values.labels === initial.labels ? undefined : labels,
      counts: values.counts as LeaveType['counts'],
      attendance: values.attendance as LeaveType['attendance'],
      advanceDays: Number(values.advanceDays),
      limits: SPANS.filter((per) => values[per] !== '').map((per) => {
        const pieces = values[`${per}Pieces`];
        return { per, days: Number(values[per]), pieces: pieces === '' ? null : Number(pieces) };
      }),
    };
    await api.put('/v1/leave-types/{name}', { params: { name }, body });
  }

  return (
    <FormDialog title={type ? leaveTypeName(type.name) : t('add')} onSubmit={save}>
      {!type && <Input label={word('name')} required {...bind('name')} />}
      <Input label={word('labels')} hint={t('labelsHint')} optional {...bind('labels')} />
      <Select
        label={typeWord('counts')}
        options={optionsOf(['working-days', 'calendar-days'], countingName)}
        {...bind('counts')}
      />
      <Select
        label={typeWord('attendance')}
        hint={t('attendanceHint')}
        options={optionsOf(['attended', 'excluded', 'absent'], attendanceName)}
        {...bind('attendance')}
      />
      <Checkbox checked={needsBalance} onChecked={setNeedsBalance}>
        {t('needsBalance')}
      </Checkbox>
      {needsBalance && <Input kind="days" label={t('advanceDays')} {...bind('advanceDays')} />}
      {SPANS.map((per) => (
        <div class="pair" key={per}>
          <Input kind="days" label={t(per)} optional {...bind(per)} />
          {values[per] !== '' && <Input kind="count" label={t('pieces')} optional {...bind(`${per}Pieces`)} />}
        </div>
      ))}
      <Checkbox checked={confidential} onChecked={setConfidential}>
        {t('confidential')}
      </Checkbox>
    </FormDialog>
  );
}
