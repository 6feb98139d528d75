// The form that adds a leave type, or changes how it is counted and limited.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { LeaveType } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { attendanceName, countingName, limitTexts, typeWord, type Limit } from './texts.js';

const t = translator({
  apiName: ['Exports and the API call it {name}.', '내보낸 파일과 API에서 쓰는 이름: {name}'],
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
  conceal: [
    'Hide its name from team leads, read-only users and events',
    '팀장, 조회 전용 사용자와 이벤트에 종류를 숨김',
  ],
  month: ['Most days a month', '월 한도(일)'],
  year: ['Most days a year', '연 한도(일)'],
  event: ['Most days an event', '사유당 한도(일)'],
  pieces: ['Pieces', '최대 횟수'],
  before: ['Earliest, in days before the event', '발생일 며칠 전부터'],
  after: ['Latest, in days after the event', '발생일 며칠 후까지'],
  apartDays: ['Days between two events', '사유 사이 최소 간격(일)'],
  apartHint: [
    'Event dates that are closer count as one event, such as a due date and the birth.',
    '이보다 가까운 발생일은 같은 사유로 봅니다. 예: 출산 예정일과 실제 출산일',
  ],
});

const SPANS = ['month', 'year', 'event'] as const;

function fieldsOf(type?: LeaveType) {
  const limit = (per: Limit['per'], part: 'days' | 'pieces') =>
    String(type?.limits.find((each) => each.per === per)?.[part] ?? '');
  const { window, apartDays } = type?.limits.find(({ per }) => per === 'event') ?? {};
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
    before: String(window?.before ?? ''),
    after: String(window?.after ?? ''),
    apartDays: String(apartDays ?? ''),
  };
}

/** All that its form replaces. */
const settingsText = (settings: LeaveType) =>
  [
    settings.labels.join(', '),
    countingName(settings.counts),
    ...limitTexts(settings),
    attendanceName(settings.attendance),
    settings.confidential && typeWord('confidential'),
  ]
    .filter(Boolean)
    .join(' · ');

export function LeaveTypeDialog({ type }: { type?: LeaveType }) {
  const initial = fieldsOf(type);
  const { values, bind } = useFields(initial);
  const [needsBalance, setNeedsBalance] = useState(type?.needsBalance ?? false);
  const [confidential, setConfidential] = useState(type?.confidential ?? false);
  const params = { name: values.name.trim() };
  const { precondition } = useSeen('/v1/leave-types/{name}', params, type);
  const hasWindow = values.before !== '' || values.after !== '';

  async function save() {
    const labels = values.labels.split(',').filter((label) => label.trim());
    const ofEvent = {
      window: hasWindow ? { before: Number(values.before), after: Number(values.after) } : null,
      apartDays: Number(values.apartDays),
    };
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
        return {
          per,
          days: Number(values[per]),
          pieces: pieces === '' ? null : Number(pieces),
          ...(per === 'event' && ofEvent),
        };
      }),
    };
    return api.put('/v1/leave-types/{name}', { params, body, ...(await precondition(changesOf(settingsText))) });
  }

  return (
    <FormDialog title={type ? leaveTypeName(type.name) : typeWord('add')} onSubmit={save}>
      {type ? (
        <p class="muted">{t('apiName', { name: type.name })}</p>
      ) : (
        <Input label={word('name')} required {...bind('name')} />
      )}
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
      {values.event !== '' && (
        <>
          <div class="pair">
            {(['before', 'after'] as const).map((side) => (
              <Input kind="count" label={t(side)} required={hasWindow} optional={!hasWindow} {...bind(side)} />
            ))}
          </div>
          <Input kind="count" label={t('apartDays')} hint={t('apartHint')} optional {...bind('apartDays')} />
        </>
      )}
      <Checkbox checked={confidential} onChecked={setConfidential}>
        {t('conceal')}
      </Checkbox>
    </FormDialog>
  );
}
