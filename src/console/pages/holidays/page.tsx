import { useState } from 'preact/hooks';
import { useAll } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { Holiday } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { hasRole, me, today } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Form, Input } from '../../ui/fields.js';
import { Badge, PageHead, Stepper } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { AddButton, RemoveButton } from './changes.js';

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
  const isAdmin = hasRole('admin');
  return (
    <>
      <PageHead title={word('holidays')} actions={isAdmin && <AddButton region={region} />}>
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
          {isAdmin && <RegionForm key={region} region={region} />}
        </div>
        <Listed from={useAll<Holiday>(v1('holidays'), { year, region: isAdmin ? region : null })} empty={t('none')}>
          {(holidays) => (
            <Table
              rows={holidays}
              terse
              columns={[
                { title: word('date'), cell: ({ date }) => formatDay(date) },
                {
                  title: word('name'),
                  cell: ({ name, source }) => (
                    <>
                      {name} {source === 'company' && <Badge tone="info">{t('company')}</Badge>}
                    </>
                  ),
                },
                isAdmin && {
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
