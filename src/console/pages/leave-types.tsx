// Leave types: their page and form, and what is left of an employee's limits.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../api/client.js';
import { useAnswer, useItems } from '../api/hooks.js';
import type { Answer } from '../api/routes.js';
import { changesOf, useSeen } from '../api/seen.js';
import type { LeaveType } from '../api/types.js';
import { wholeDateIn } from '../dates.js';
import { formatDate, formatDays } from '../text/format.js';
import { glossary, language, translator } from '../text/language.js';
import { leaveTypeName, word, type Word } from '../text/words.js';
import { DialogButton, FormDialog } from '../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select, useFields } from '../ui/fields.js';
import { Badge, Card, PageHead } from '../ui/layout.js';
import { ProblemNote } from '../ui/states.js';
import { leaveTypeColumn, ListTable, Table } from '../ui/table.js';
import { TeamRules } from './rules/teams.js';
import { typeRuleTexts } from './rules/texts.js';
import { BringBackDialog, RemoveTypeDialog, TypeRulesDialog } from './rules/type-dialogs.js';

const t = translator({
  counts: ['Counts', '일수 계산'],
  attendance: ['Attendance', '출근율 반영'],
  limit: ['Limit', '사용 한도'],
  limitsAndRules: ['Limits and rules', '한도·규정'],
  confidential: ['Confidential', '비공개'],
  'per-month': ['{days} a month', '월 {days}'],
  'per-year': ['{days} a year', '연 {days}'],
  'per-event': ['{days} an event', '사유당 {days}'],
  inPieces: ['{limit}, in up to {pieces} pieces', '{limit}, 최대 {pieces}회'],
  inWindow: ['from {before} before it to {after} after', '발생일 {before} 전부터 {after} 후까지'],
  apart: ['dates under {days} apart are one event', '{days} 미만 간격은 같은 사유'],

  add: ['Add leave type', '휴가 종류 추가'],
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
  month: ['Days a month', '월 한도(일)'],
  year: ['Days a year', '연 한도(일)'],
  event: ['Days an event', '사유당 한도(일)'],
  pieces: ['Pieces', '최대 횟수'],
  before: ['Earliest, in days before the event', '발생일 며칠 전부터'],
  after: ['Latest, in days after the event', '발생일 며칠 후까지'],
  apartDays: ['Days between two events', '사유 사이 최소 간격(일)'],
  apartHint: [
    'Event dates that are closer count as one event, such as a due date and the birth.',
    '이보다 가까운 발생일은 같은 사유로 봅니다. 예: 출산 예정일과 실제 출산일',
  ],

  lead: [
    'How each kind of leave is counted and limited, and how it bears on next year’s annual leave. Teams’ rules are below.',
    '휴가 종류별 일수 계산 방법, 사용 한도와 다음 해 연차에 미치는 영향입니다. 부서별 규정은 아래에 있습니다.',
  ],
  permit: ['The days granted', '부여받은 일수'],
  advance: ['{days} in advance', '당겨 쓰기 {days}'],

  limited: ['Leave with a limit', '한도가 있는 휴가'],
  until: ['until {date}', '{date}까지'],
  forEvent: ['for the event of {date}', '{date} 발생 사유'],
  piecesLeft: ['{count} more pieces', '{count}회 남음'],
});

type Limit = LeaveType['limits'][number];

export const countingName = glossary<LeaveType['counts']>({
  'working-days': ['Working days', '근무일'],
  'calendar-days': ['Calendar days', '달력일'],
});

export const attendanceName = glossary<LeaveType['attendance']>({
  attended: ['Attended', '출근으로 봄'],
  excluded: ['Excluded', '소정근로일에서 제외'],
  absent: ['Absent', '결근'],
});

export function limitText({ per, days, pieces, window, apartDays }: Limit): string {
  const limit = t(`per-${per}`, { days: formatDays(days) });
  const parts = [
    pieces ? t('inPieces', { limit, pieces }) : limit,
    window && t('inWindow', { before: formatDays(window.before), after: formatDays(window.after) }),
    apartDays && t('apart', { days: formatDays(apartDays) }),
  ];
  return parts.filter(Boolean).join(', ');
}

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

function limitTexts({ needsBalance, advanceDays, limits }: LeaveType): string[] {
  const advance = advanceDays > 0 ? [t('advance', { days: formatDays(advanceDays) })] : [];
  return [...(needsBalance ? [t('permit'), ...advance] : []), ...limits.map(limitText)];
}

/** All that its form replaces. */
const settingsText = (settings: LeaveType) =>
  [
    settings.labels.join(', '),
    countingName(settings.counts),
    ...limitTexts(settings),
    attendanceName(settings.attendance),
    settings.confidential && t('confidential'),
  ]
    .filter(Boolean)
    .join(' · ');

function LeaveTypeDialog({ type }: { type?: LeaveType }) {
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
    <FormDialog title={type ? leaveTypeName(type.name) : t('add')} onSubmit={save}>
      {type ? (
        <p class="muted">{t('apiName', { name: type.name })}</p>
      ) : (
        <Input label={word('name')} required {...bind('name')} />
      )}
      <Input label={word('labels')} hint={t('labelsHint')} optional {...bind('labels')} />
      <Select
        label={t('counts')}
        options={optionsOf(['working-days', 'calendar-days'], countingName)}
        {...bind('counts')}
      />
      <Select
        label={t('attendance')}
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

const limitsAndRulesOf = (type: LeaveType) =>
  [...limitTexts(type), ...typeRuleTexts(type.rules)].join(' · ') || word('none');

function Name({ type: { name, labels, confidential, retired } }: { type: LeaveType }) {
  const shown = leaveTypeName(name);
  return (
    <>
      <strong>{shown}</strong> {confidential && <Badge tone="info">{t('confidential')}</Badge>}{' '}
      {retired && <Badge tone="warn">{word('retired')}</Badge>}
      <p class="muted">{labels.filter((label) => label !== shown).join(', ')}</p>
    </>
  );
}

function Actions({ type }: { type: LeaveType }) {
  const button = (action: Word, dialog: ComponentChildren) => (
    <DialogButton aria-label={`${word(action)}: ${leaveTypeName(type.name)}`} dialog={dialog}>
      {word(action)}
    </DialogButton>
  );
  return (
    <div class="buttons end">
      {button('edit', <LeaveTypeDialog type={type} />)}
      {type.retired
        ? button('bringBack', <BringBackDialog type={type} />)
        : button('companyRules', <TypeRulesDialog type={type} />)}
      {button('remove', <RemoveTypeDialog type={type} />)}
    </div>
  );
}

function useTypesByName() {
  const { data, problem } = useItems('/v1/leave-types');
  const compare = (a: LeaveType, b: LeaveType) =>
    leaveTypeName(a.name).localeCompare(leaveTypeName(b.name), language.value);
  return { data: data?.toSorted(compare), problem };
}

export const LeaveTypesPage = () => (
  <>
    <PageHead
      title={word('typesAndRules')}
      actions={
        <DialogButton class="primary" dialog={<LeaveTypeDialog />}>
          {t('add')}
        </DialogButton>
      }
    >
      {t('lead')}
    </PageHead>
    <div class="card">
      <ListTable
        from={useTypesByName()}
        columns={[
          { title: word('name'), cell: (type) => <Name type={type} /> },
          { title: t('counts'), cell: ({ counts }) => countingName(counts) },
          { title: t('limitsAndRules'), cell: limitsAndRulesOf },
          { title: t('attendance'), cell: ({ attendance }) => attendanceName(attendance) },
          { title: word('actions'), class: 'row-actions', cell: (type) => <Actions type={type} /> },
        ]}
      />
    </div>
    <TeamRules />
  </>
);

const PATH = '/v1/employees/{employeeId}/leave-limits';

function leftText({ available, until, eventDate, piecesLeft }: Answer<typeof PATH>['items'][number]) {
  const notes = [
    until && t('until', { date: formatDate(until) }),
    eventDate && t('forEvent', { date: formatDate(eventDate) }),
    piecesLeft !== null && t('piecesLeft', { count: piecesLeft }),
  ];
  return (
    <>
      <strong>{formatDays(available)}</strong> <span class="muted">{notes.filter(Boolean).join(' · ')}</span>
    </>
  );
}

/** What an employee may still take of each limited type. */
export function LimitsLeft({ employeeId, on }: { employeeId: string; on?: string }) {
  const { data, problem } = useAnswer(PATH, { employeeId, on: wholeDateIn(on) });
  if (!data?.items.length) return <ProblemNote problem={problem} />;
  return (
    <Card title={t('limited')}>
      <Table
        terse
        rows={data.items}
        columns={[
          leaveTypeColumn(),
          { title: t('limit'), cell: limitText },
          { title: word('available'), cell: leftText },
        ]}
      />
    </Card>
  );
}
