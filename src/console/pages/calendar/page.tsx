import { useLoad } from '../../api/hooks.js';
import { addMonths, isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { seesOthers, today } from '../../session.js';
import { formatMonth } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { kindName, word } from '../../text/words.js';
import { PageHead, Stepper } from '../../ui/layout.js';
import { TeamPicker } from '../../ui/pickers.js';
import { Empty, Loaded } from '../../ui/states.js';
import { MonthGrid } from './grid.js';
import { loadMonth } from './month.js';
import './calendar.css';

const t = translator({
  back: ['Previous month', '이전 달'],
  forward: ['Next month', '다음 달'],
  thisMonth: ['This month', '이번 달'],
  approved: ['Approved leave', '승인된 휴가'],
  pending: ['Not yet approved', '승인 대기'],
  partial: ['Part of a day', '반차·시간 단위'],
  nobody: ['Nobody is away this month.', '이달에는 휴가나 출장이 없습니다.'],
  lacksHolidays: [
    'Some holidays are missing here, because this year’s are not known yet.',
    '이 해의 휴일 정보가 아직 없어 일부 휴일이 표시되지 않습니다.',
  ],
});

export function CalendarPage({ params: { month: asked = '', team = '' } }: PageProps) {
  const month = isWholeDate(`${asked}-01`) ? asked : today().slice(0, 7);
  const loading = useLoad(`${month} ${team}`, () => loadMonth(month, team));
  return (
    <>
      <PageHead title={word('calendar')} />
      <div class="card">
        <div class="card-head">
          <Stepper
            label={formatMonth(`${month}-01`)}
            back={t('back')}
            forward={t('forward')}
            onStep={(step) => setParams({ month: addMonths(month, step) })}
          />
          <div class="buttons">
            {seesOthers() && <TeamPicker value={team} onValue={(value) => setParams({ team: value })} />}
            <button onClick={() => setParams({ month: null })}>{t('thisMonth')}</button>
          </div>
        </div>
        <Loaded from={loading}>
          {({ days, lacksHolidays }) => (
            <>
              {lacksHolidays && <p class="note warn">{t('lacksHolidays')}</p>}
              <MonthGrid days={days} />
              {days.every(({ absences }) => absences.length === 0) ? (
                <Empty>{t('nobody')}</Empty>
              ) : (
                <p class="legend">
                  <span class="absence">{t('approved')}</span>
                  <span class="absence trip-plan">{kindName('trip-plan')}</span>
                  <span class="absence partial">{t('partial')}</span>
                  <span class="absence pending">{t('pending')}</span>
                </p>
              )}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
