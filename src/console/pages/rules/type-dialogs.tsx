// Setting a leave type's rules, and retiring, deleting or bringing it back.
import { useState } from 'preact/hooks';
import { api, readTagged } from '../../api/client.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { LeaveType } from '../../api/types.js';
import { addMonths, daysOfMonth } from '../../dates.js';
import { formatDayOfYear } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { typeRuleTexts, unitName } from './texts.js';

const t = translator({
  title: ['Rules for {type}', '{type} 사용 규정'],
  lead: [
    'They bind new requests. Stored plans, approval documents and imports are not affected.',
    '새 신청에만 적용됩니다. 기존 신청, 결재 문서로 들어온 신청, 가져온 파일에는 적용되지 않습니다.',
  ],
  unit: ['Taken in', '사용 단위'],
  anyLength: ['Any length', '제한 없음'],
  notice: ['When to ask', '신청 시기'],
  anyTime: ['At any time', '제한 없음'],
  ahead: ['Ahead', '미리 신청'],
  back: ['Afterwards too', '소급 신청 허용'],
  aheadDays: ['Days ahead, at least', '며칠 전까지'],
  backDays: ['Days after, at most', '며칠까지 소급'],
  seasonFrom: ['Season from', '사용 가능 기간 시작'],
  seasonTo: ['Season until', '사용 가능 기간 끝'],
  allYear: ['All year', '연중'],
  regionsHint: [
    'Only employees there may take it. Codes with commas between, such as KR, DE or US-CA.',
    '이 지역의 직원만 쓸 수 있습니다. KR, DE, US-CA처럼 쉼표로 구분합니다.',
  ],
  selfService: ['Employees may request and cancel it themselves', '직원이 직접 신청·취소할 수 있음'],

  removeTitle: ['Retire or delete {type}', '{type} 중지·삭제'],
  retire: ['Retire', '사용 중지'],
  retireHint: [
    'A retired type takes no new plan. Its plans and balances stay, and you can bring it back.',
    '사용을 중지하면 새로 신청할 수 없습니다. 기존 신청과 잔여 일수는 그대로이며, 나중에 다시 사용할 수 있습니다.',
  ],
  instead: ['Delete it for good instead', '중지하지 않고 완전히 삭제'],
  delete: ['Delete', '삭제'],
  deleteHint: [
    'Only a type that no plan, permit or policy has ever used can be deleted.',
    '신청, 부여 내역, 부여 정책에 한 번도 쓰이지 않은 종류만 삭제할 수 있습니다.',
  ],
  deleted: ['Deleted.', '삭제했습니다.'],
  bringBackHint: ['It can then be requested again.', '다시 신청할 수 있게 됩니다.'],
});

const PATH = '/v1/leave-types/{name}';

const rulesText = ({ rules }: LeaveType) =>
  `${word('companyRules')}: ${typeRuleTexts(rules).join(' · ') || word('none')}`;

const UNITS = ['day', 'half-day', 'hour'] as const;

// 2000 was a leap year.
const DAYS_OF_YEAR = Array.from({ length: 12 }, (_, month) => daysOfMonth(addMonths('2000-01', month)))
  .flat()
  .map((date) => date.slice(5));

export function TypeRulesDialog({ type }: { type: LeaveType }) {
  const { name, rules } = type;
  const { noticeDays } = rules;
  const { values, bind } = useFields({
    unit: rules.unit ?? '',
    notice: noticeDays === undefined ? '' : noticeDays < 0 ? 'back' : 'ahead',
    days: String(Math.abs(noticeDays ?? 0)),
    from: rules.season?.from ?? '',
    to: rules.season?.to ?? '12-31',
    regions: rules.regions?.join(', ') ?? '',
  });
  const [selfService, setSelfService] = useState(rules.selfService ?? true);
  const { unit, notice, days, from, to } = values;
  const daysOfYear = optionsOf(DAYS_OF_YEAR, formatDayOfYear);
  const { precondition } = useSeen(PATH, { name }, type);

  async function save() {
    const regions = values.regions.split(/[\s,]+/).filter(Boolean);
    const chosen = {
      unit: UNITS.find((each) => each === unit),
      noticeDays: notice ? Number(days) * (notice === 'back' ? -1 : 1) : null,
      season: from ? { from, to } : null,
      regions: regions.length > 0 ? regions : null,
      selfService: selfService ? null : false,
    };
    return api.put(PATH, { params: { name }, body: { rules: chosen }, ...(await precondition(changesOf(rulesText))) });
  }

  return (
    <FormDialog title={t('title', { type: leaveTypeName(name) })} onSubmit={save}>
      <p class="muted">{t('lead')}</p>
      <Select label={t('unit')} blank={t('anyLength')} options={optionsOf(UNITS, unitName)} {...bind('unit')} />
      <div class="pair">
        <Select
          label={t('notice')}
          blank={t('anyTime')}
          options={optionsOf(['ahead', 'back'], t)}
          {...bind('notice')}
        />
        {notice && (
          <Input kind="count" label={t(notice === 'back' ? 'backDays' : 'aheadDays')} required {...bind('days')} />
        )}
      </div>
      <div class="pair">
        <Select label={t('seasonFrom')} blank={t('allYear')} options={daysOfYear} {...bind('from')} />
        {from && <Select label={t('seasonTo')} options={daysOfYear} {...bind('to')} />}
      </div>
      <Input label={word('regions')} hint={t('regionsHint')} optional {...bind('regions')} />
      <Checkbox checked={selfService} onChecked={setSelfService}>
        {t('selfService')}
      </Checkbox>
    </FormDialog>
  );
}

async function setRetired({ name }: LeaveType, retired: boolean) {
  // Without the tag, a PUT would add a type that has been deleted meanwhile.
  const { etag } = await readTagged(PATH, { name });
  await api.put(PATH, { params: { name }, body: { retired }, etag });
}

export function RemoveTypeDialog({ type }: { type: LeaveType }) {
  const { name, retired } = type;
  const [deletes, setDeletes] = useState(retired);
  const remove = () => api.delete(PATH, { params: { name } }).then(() => t('deleted'));
  return (
    <FormDialog
      title={t('removeTitle', { type: leaveTypeName(name) })}
      submit={t(deletes ? 'delete' : 'retire')}
      onSubmit={deletes ? remove : () => setRetired(type, true)}
      dangerous
    >
      <p>{t(deletes ? 'deleteHint' : 'retireHint')}</p>
      {!retired && (
        <Checkbox checked={deletes} onChecked={setDeletes}>
          {t('instead')}
        </Checkbox>
      )}
    </FormDialog>
  );
}

export const BringBackDialog = ({ type }: { type: LeaveType }) => (
  <FormDialog title={leaveTypeName(type.name)} submit={word('bringBack')} onSubmit={() => setRetired(type, false)}>
    <p>{t('bringBackHint')}</p>
  </FormDialog>
);
