// An entry's fields and values, in the reader's language.
import type { Item } from '../../api/routes.js';
import { isSame } from '../../api/seen.js';
import type { Employee, Membership } from '../../api/types.js';
import { formatDate, formatDayOfYear, formatDays, formatRange, formatValidTo } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { accrualName, callerName, fieldName, languageName, leaveTypeName, roleName, word } from '../../text/words.js';
import { scheduleText, singleShiftsText } from '../employees/schedule-texts.js';
import { eventTypeName } from '../notifications/event-types.js';
import { formatName } from '../notifications/webhook-form.js';
import { everyText, grantAtName, membershipText, shareText, stepText } from '../policies/sentences.js';
import {
  attendanceName,
  blackoutText,
  countingName,
  limitText,
  typeRuleTexts,
  type TypeRules,
} from '../rules/texts.js';
import './fields.css';

export type Edit = Item<'/v1/edits'>;

const t = translator({
  yes: ['Yes', '예'],
  no: ['No', '아니요'],
  usualEvents: ['the usual events', '기본 이벤트'],
  until: ['Until {date}', '{date}까지'],
});

/** Those that have no shared word, or mean something else here. */
const ownLabel = glossary({
  earlierEmployments: ['Earlier employments', '이전 재직 이력'],
  used: ['Used before the import', '가져오기 전 사용'],
  usedThrough: ['Used up to', '사용 일수 기준일'],
  corrected: ['Corrected', '정정'],
  paidOut: ['Paid out', '수당 지급'],
  lapsed: ['Written off', '소멸'],
  carryOver: ['Carried over', '이월'],
  endedOn: ['Employment ended on', '재직 종료일'],
  kept: ['Keeps its size under the old rules', '이전 기준 일수 유지'],
  needsBalance: ['Taken from days that were granted', '부여받은 일수에서 차감'],
  counts: ['Counts', '일수 계산'],
  attendance: ['Attendance', '출근율 반영'],
  confidential: ['Confidential', '비공개'],
  rules: ['Rules', '사용 규정'],
  part: ['Free half', '쉬는 시간대'],
  source: ['Kind', '구분'],
  completeYear: ['Year whose holidays are all in', '공휴일을 모두 등록한 연도'],
  from: ['Hired on or after', '대상 입사일(이후)'],
  hidesPublic: ['The public holiday is removed', '공휴일 제외'],
  origin: ['Host', '호스트'],
  urlChanged: ['The URL was changed', 'URL 변경'],
  secretReplaced: ['The secret was replaced', '비밀 키 교체'],
  missedEvents: ['Resumed after unsent events were deleted', '미전송 이벤트가 삭제된 뒤 재개'],
  skippedType: ['Type of the skipped event', '건너뛴 이벤트 종류'],
  skippedCount: ['Number of events skipped', '건너뛴 이벤트 수'],
});

function labelOf(record: Edit['record'], field: string): string {
  if (record === 'webhook' && field === 'language') return word('chatLanguage');
  return ownLabel(field) === field ? (fieldName(field) ?? field) : ownLabel(field);
}

function employmentText({
  hiredOn,
  lastWorkingDay,
  accrual,
  accrualFrom,
  leaveYearStart,
}: Employee['earlierEmployments'][number]): string {
  const end = lastWorkingDay ?? '';
  const facts = [
    hiredOn ? formatRange(hiredOn, end) : t('until', { date: formatDate(end) }),
    accrual && accrualName(accrual),
    accrualFrom && `${word('accrualFrom')} ${formatDate(accrualFrom)}`,
    leaveYearStart && `${word('leaveYearStart')} ${formatDayOfYear(leaveYearStart)}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Erasure leaves this word in place of a person's id or name. */
const unlessErased = (text: string) => (text === 'erased' ? callerName(text) : text);

const alike = <Value,>(format: (value: Value) => string, ...fields: string[]) =>
  Object.fromEntries(fields.map((field) => [field, format]));

/** Of a field's value, or of each item if it is a list. */
const FORMATS: Partial<Record<string, (value: never) => string>> = {
  ...alike(formatDate, 'hiredOn', 'lastWorkingDay', 'accrualFrom', 'validFrom', 'usedThrough', 'endedOn'),
  ...alike(formatDate, 'anchor', 'since', 'from'),
  ...alike(shareText, 'joining', 'leaving'),
  ...alike(formatDays, 'days', 'used', 'corrected', 'paidOut', 'lapsed', 'carryOver', 'advanceDays', 'roundUpTo'),
  ...alike(unlessErased, 'name', 'aliases', 'email', 'employeeId'),
  language: languageName,
  validTo: formatValidTo,
  every: everyText,
  grantAt: grantAtName,
  steps: stepText,
  policies: (policy: string | Membership) =>
    typeof policy === 'string' ? policy : `${policy.name} (${membershipText(policy)})`,
  accrual: accrualName,
  leaveYearStart: formatDayOfYear,
  schedules: scheduleText,
  earlierEmployments: employmentText,
  leaveType: leaveTypeName,
  counts: countingName,
  attendance: attendanceName,
  limits: limitText,
  rules: (rules: TypeRules) => typeRuleTexts(rules).join(' · '),
  blackouts: blackoutText,
  part: glossary({ am: ['Morning', '오전'], pm: ['Afternoon', '오후'] }),
  source: glossary({ public: ['Public holiday', '공휴일'], company: ['Company holiday', '회사 휴일'] }),
  role: roleName,
  ...alike(eventTypeName, 'types', 'skippedType'),
  format: formatName,
  status: glossary({ active: ['Active', '사용 중'], disabled: ['Disabled', '중지됨'] }),
};

/** Each then gets a line of its own. */
const hasLongItems = (field: string) => ['schedules', 'earlierEmployments', 'steps'].includes(field);

function valueText(field: string, value: unknown): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (field === 'validMonths' && value === null) return word('neverLapses');
  if (field === 'types' && value === null) return t('usualEvents');
  const items = [value ?? []].flat().map((item) => (FORMATS[field] ?? String)(item as never));
  return items.join(hasLongItems(field) ? '\n' : ', ') || word('none');
}

/** Every entry has all of an employee's schedules, of which those that stayed would hide the change. */
function withoutUnchanged(field: string, { from, to }: Edit['fields'][string]) {
  if (field !== 'schedules' || !Array.isArray(from) || !Array.isArray(to)) return { from, to };
  const missingFrom = (others: unknown[]) => (item: unknown) => !others.some((other) => isSame(other, item));
  return { from: from.filter(missingFrom(to)), to: to.filter(missingFrom(from)) };
}

/** A skipped event's id says nothing that its type does not. */
const isShown = ([field]: [string, unknown]) => field !== 'skippedEvent';

/** `KR/2027-05-04`, or `KR/2027` for a year. */
export const holidayText = (key: string) => key.replace('/', ' ').replace(/\d{4}-\d\d-\d\d$/, formatDate);

interface ChangeProps {
  action: Edit['action'];
  from: string;
  to: string;
  isLong?: boolean;
}

/** A record that was added shows its new values only, and one that was removed its last. */
const Change = ({ action, from, to, isLong }: ChangeProps) => (
  <>
    {action !== 'added' && <del>{from}</del>}
    {action === 'changed' && (isLong ? '\n→ ' : ' → ')}
    {action !== 'removed' && <ins>{to}</ins>}
  </>
);

type SingleDates = Partial<Record<string, string[] | null>> | null | undefined;

const DateChanges = ({ action, from, to }: { action: Edit['action']; from: SingleDates; to: SingleDates }) => (
  <>
    {Object.keys({ ...from, ...to })
      .sort()
      .map((date) => (
        <div key={date}>
          {formatDate(date)}:{' '}
          <Change action={action} from={singleShiftsText(from?.[date])} to={singleShiftsText(to?.[date])} />
        </div>
      ))}
  </>
);

export const Changes = ({ record, action, fields }: Pick<Edit, 'record' | 'action' | 'fields'>) => (
  <dl class="changes">
    {Object.entries(fields)
      .filter(isShown)
      .map(([field, change]) => ({ field, ...withoutUnchanged(field, change) }))
      .map(({ field, from, to }) => (
        <div key={field}>
          <dt>{labelOf(record, field)}</dt>
          <dd>
            {field === 'shifts' ? (
              <DateChanges action={action} from={from as SingleDates} to={to as SingleDates} />
            ) : (
              <Change
                action={action}
                from={valueText(field, from)}
                to={valueText(field, to)}
                isLong={hasLongItems(field)}
              />
            )}
          </dd>
        </div>
      ))}
  </dl>
);
