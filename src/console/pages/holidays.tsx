import { useState } from 'preact/hooks';
import { api, readTagged } from '../api/client.js';
import { useItems } from '../api/hooks.js';
import { problemOf, unless } from '../api/problem.js';
import { changesOf, useSeen } from '../api/seen.js';
import type { Holiday } from '../api/types.js';
import { isWholeDate } from '../dates.js';
import { setParams, type PageProps } from '../route.js';
import { may, me, today } from '../session.js';
import { formatDay } from '../text/format.js';
import { glossary, translator } from '../text/language.js';
import { word } from '../text/words.js';
import { DialogButton, FormDialog, NOT_SAVED } from '../ui/dialog.js';
import { Form, Input, optionsOf, Select, useFields } from '../ui/fields.js';
import { Badge, PageHead, Stepper } from '../ui/layout.js';
import { ListTable } from '../ui/table.js';

const t = translator({
  add: ['Add a holiday', '휴일 추가'],
  addHint: ['Leave already requested for that day is given back.', '그날 이미 신청한 휴가는 자동으로 돌려줍니다.'],
  taken: [
    'Nothing is saved yet: {date} already has “{name}”, and a date has one holiday.',
    '아직 저장하지 않았습니다. {date}에는 이미 “{name}” 휴일이 있고, 한 날짜에는 휴일을 하나만 둘 수 있습니다.',
  ],
  staysPublic: [
    'It is a public holiday, so the whole day stays free. Only its name would change.',
    '공휴일이므로 종일 쉬는 것은 그대로이고, 이름만 바뀝니다.',
  ],
  chargesLeave: [
    'Time that is free now would become working time, and may count in the leave that spans it.',
    '지금 쉬는 시간 일부가 근무 시간으로 바뀌어, 이날이 포함된 휴가는 일수가 늘어날 수 있습니다.',
  ],
  replace: ['Replace “{name}”', '“{name}” 대신 저장'],
  free: ['Free', '쉬는 시간'],
  removeTitle: ['Remove {name}', '{name} 삭제'],
  removeHint: [
    '{date} becomes a working day, and counts in the leave that spans it.',
    '{date}을 근무일로 바꿉니다. 이날이 포함된 휴가는 일수가 늘어납니다.',
  ],
  removeOwnHint: [
    '{date} counts again in the leave that spans it, unless it is also a public holiday.',
    '{date}이 공휴일이 아니라면, 이날이 포함된 휴가는 일수가 늘어납니다.',
  ],
  recounted: ['Saved. Plans recounted: {recounted}.', '저장했습니다. 신청 {recounted}건의 일수를 다시 계산했습니다.'],
  lead: ['A holiday does not count as a day of leave.', '휴일은 휴가 일수에서 빠집니다.'],
  year: ['{year}', '{year}년'],
  back: ['Previous year', '이전 해'],
  forward: ['Next year', '다음 해'],
  show: ['Show', '조회'],
  none: ['No holidays in this year.', '이 해에는 휴일이 없습니다.'],
  public: ['Public holiday', '공휴일'],
  company: ['Company holiday', '회사 지정'],
});

const freeName = glossary({
  '': ['All day', '종일'],
  am: ['Morning', '오전'],
  pm: ['Afternoon', '오후'],
});

const PATH = '/v1/holidays/{region}/{date}';

function report(date: string, { recounted }: { recounted: number }) {
  setParams({ year: date.slice(0, 4) });
  return recounted > 0 ? t('recounted', { recounted }) : word('saved');
}

/** With its half, if it is not for the whole day. */
const fullName = ({ name, part }: Holiday) => (part ? `${name} (${freeName(part)})` : name);

const readHoliday = (params: { region: string; date: string }) => readTagged(PATH, params).catch(unless('not-found'));

function ReplacementNote({ existing, part }: { existing: Holiday; part: string }) {
  const date = formatDay(existing.date);
  const isPublic = existing.source === 'public';
  const freesLess = part !== '' && part !== existing.part;
  return (
    <div class="note warn" role="alert">
      <strong>{t('taken', { date, name: fullName(existing) })}</strong>
      {isPublic && <p>{t('staysPublic')}</p>}
      {!isPublic && freesLess && <p>{t('chargesLeave')}</p>}
    </div>
  );
}

function AddDialog({ region }: { region: string }) {
  const { values, bind } = useFields({ date: '', name: '', part: '' });
  const { date, name } = values;
  const [found, setFound] = useState<Awaited<ReturnType<typeof readHoliday>>>();
  const existing = found?.record.date === date ? found : undefined;

  async function add() {
    const params = { region, date };
    const part = (['am', 'pm'] as const).find((each) => each === values.part);
    try {
      const precondition = existing ? { etag: existing.etag } : { onlyIfNew: true };
      return report(date, await api.put(PATH, { params, body: { name, part }, ...precondition }));
    } catch (error) {
      if (problemOf(error).code !== 'stale-version') throw error;
      const latest = await readHoliday(params);
      setFound(latest);
      if (!latest) throw error;
      return NOT_SAVED;
    }
  }
  const submit = existing && t('replace', { name: existing.record.name });
  return (
    <FormDialog title={t('add')} submit={submit} work="holiday-change" onSubmit={add}>
      <p>{t('addHint')}</p>
      <div class="pair">
        <Input kind="date" label={word('date')} {...bind('date')} required />
        <Input label={word('name')} {...bind('name')} required />
      </div>
      <Select label={t('free')} options={optionsOf(['', 'am', 'pm'], freeName)} {...bind('part')} />
      {existing && <ReplacementNote existing={existing.record} part={values.part} />}
    </FormDialog>
  );
}

function RemoveDialog({ region, holiday }: { region: string; holiday: Holiday }) {
  const { date } = holiday;
  const params = { region, date };
  const { seen, precondition } = useSeen(PATH, params, holiday);
  // Once the company's own has gone, a removal would take the public holiday of that date.
  const changesIn = changesOf((each: Holiday) => `${fullName(each)} · ${t(each.source)}`);
  const remove = async () => report(date, await api.delete(PATH, { params, ...(await precondition(changesIn)) }));
  const title = t('removeTitle', { name: seen.name });
  return (
    <FormDialog title={title} submit={word('remove')} work="holiday-change" onSubmit={remove} dangerous>
      <p>{t(seen.source === 'company' ? 'removeOwnHint' : 'removeHint', { date: formatDay(date) })}</p>
    </FormDialog>
  );
}

function RegionForm({ region }: { region: string }) {
  const [typed, setTyped] = useState(region);
  return (
    <Form onSubmit={() => setParams({ region: typed.trim() })}>
      <div class="buttons">
        <Input label={word('region')} value={typed} onValue={setTyped} required />
        <button>{t('show')}</button>
      </div>
    </Form>
  );
}

export function HolidaysPage({ params: { region = me().region, year: asked = '' } }: PageProps) {
  const year = Number((isWholeDate(`${asked}-01-01`) ? asked : today()).slice(0, 4));
  const mayChange = may('manage');
  const choosesRegion = may('read-all');
  return (
    <>
      <PageHead
        title={word('holidays')}
        actions={mayChange && <DialogButton dialog={<AddDialog region={region} />}>{t('add')}</DialogButton>}
      >
        {t('lead')}
      </PageHead>
      <div class="card">
        <div class="card-head">
          <Stepper
            label={t('year', { year })}
            back={t('back')}
            forward={t('forward')}
            onStep={(step) => setParams({ year: year + step })}
          />
          {choosesRegion && <RegionForm key={region} region={region} />}
        </div>
        <ListTable
          from={useItems('/v1/holidays', { year, region: choosesRegion ? region : null })}
          empty={t('none')}
          terse
          columns={[
            { title: word('date'), cell: ({ date }) => formatDay(date) },
            {
              title: word('name'),
              cell: ({ name, part, source }) => (
                <>
                  {name} {source === 'company' && <Badge tone="info">{t('company')}</Badge>}{' '}
                  {part && <Badge tone="plain">{freeName(part)}</Badge>}
                </>
              ),
            },
            mayChange && {
              title: word('actions'),
              class: 'row-actions',
              cell: (holiday) => (
                <DialogButton
                  class="quiet"
                  aria-label={t('removeTitle', { name: holiday.name })}
                  dialog={<RemoveDialog region={region} holiday={holiday} />}
                >
                  {word('remove')}
                </DialogButton>
              ),
            },
          ]}
        />
      </div>
    </>
  );
}
