import { useSettled } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { translator } from '../../text/language.js';
import { Input } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { EmployeePicker } from '../../ui/pickers.js';
import { Empty } from '../../ui/states.js';
import { Settlement } from './statement.js';
import { yearWord } from './words.js';

const t = translator({
  onHint: ['By default, the last working day.', '비워 두면 마지막 근무일입니다.'],
});

export function SettlementPage({ params }: PageProps) {
  const employeeId = useSettled(params.employee?.trim());
  return (
    <>
      <PageHead
        title={yearWord('settlement')}
        actions={employeeId && <button onClick={() => print()}>{yearWord('print')}</button>}
      />
      <div class="card">
        <div class="filters">
          <EmployeePicker value={params.employee ?? ''} onValue={(employee) => setParams({ employee })} />
          <Input
            kind="date"
            label={yearWord('settledOn')}
            hint={t('onHint')}
            value={params.on ?? ''}
            onValue={(on) => setParams({ on })}
          />
        </div>
      </div>
      {employeeId ? (
        <Settlement employeeId={employeeId} on={isWholeDate(params.on) ? params.on : undefined} />
      ) : (
        <Empty>{yearWord('chooseEmployee')}</Empty>
      )}
    </>
  );
}
