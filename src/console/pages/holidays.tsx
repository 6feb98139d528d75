import { useState } from 'preact/hooks';
import { api } from '../api/client.js';
import { useItems } from '../api/hooks.js';
import type { Holiday } from '../api/types.js';
import { isWholeDate } from '../dates.js';
import { setParams, type PageProps } from '../route.js';
import { may, me, today } from '../session.js';
import { formatDay } from '../text/format.js';
import { glossary, translator } from '../text/language.js';
import { word } from '../text/words.js';
import { DialogButton, FormDialog } from '../ui/dialog.js';
import { Form, Input, optionsOf, Select, useFields } from '../ui/fields.js';
import { Badge, PageHead, Stepper } from '../ui/layout.js';
import { ListTable } from '../ui/table.js';

const t = translator({
  add: ['Add a holiday', '휴일 추가'],
  addHint: ['Leave already requested for that day is given back.', '그날 이미 신청한 휴가는 자동으로 돌려줍니다.'],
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

function AddDialog({ region }: { region: string }) {
  const { values, bind } = useFields({ date: '', name: '', part: '' });
  async function add() {
    const { date, name } = values;
    const part = (['am', 'pm'] as const).find((each) => each === values.part);
    return report(date, await api.put(PATH, { params: { region, date }, body: { name, part } }));
  }
  return (
    <FormDialog title={t('add')} work="holiday-change" onSubmit={add}>
      <p>{t('addHint')}</p>
      <div class="pair">
        <Input kind="date" label={word('date')} {...bind('date')} required />
        <Input label={word('name')} {...bind('name')} required />
      </div>
      <Select label={t('free')} options={optionsOf(['', 'am', 'pm'], freeName)} {...bind('part')} />
    </FormDialog>
  );
}

function RemoveButton({ region, date, name, source }: Holiday & { region: string }) {
  const title = t('removeTitle', { name });
  const remove = async () => report(date, await api.delete(PATH, { params: { region, date } }));
  const dialog = (
    <FormDialog title={title} submit={word('remove')} work="holiday-change" onSubmit={remove} dangerous>
      <p>{t(source === 'company' ? 'removeOwnHint' : 'removeHint', { date: formatDay(date) })}</p>
    </FormDialog>
  );
  return (
    <DialogButton class="quiet" aria-label={title} dialog={dialog}>
      {word('remove')}
    </DialogButton>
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
              cell: (holiday) => <RemoveButton region={region} {...holiday} />,
            },
          ]}
        />
      </div>
    </>
  );
}
