import { useState } from 'preact/hooks';
import { useItems } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { may } from '../../rights.js';
import { setParams, type PageProps } from '../../route.js';
import { me, today } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Form, Input } from '../../ui/fields.js';
import { Badge, PageHead, Stepper } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { AddButton, freeName, RemoveButton } from './changes.js';

const t = translator({
  lead: ['A holiday does not count as a day of leave.', '휴일은 휴가 일수에서 빠집니다.'],
  year: ['{year}', '{year}년'],
  back: ['Previous year', '이전 해'],
  forward: ['Next year', '다음 해'],
  show: ['Show', '조회'],
  none: ['No holidays in this year.', '이 해에는 휴일이 없습니다.'],
  company: ['Company holiday', '회사 지정'],
});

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
      <PageHead title={word('holidays')} actions={mayChange && <AddButton region={region} />}>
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
        <Listed from={useItems('/v1/holidays', { year, region: choosesRegion ? region : null })} empty={t('none')}>
          {(holidays) => (
            <Table
              rows={holidays}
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
          )}
        </Listed>
      </div>
    </>
  );
}
