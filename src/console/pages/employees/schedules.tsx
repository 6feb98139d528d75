import { api } from '../../api/client.js';
import type { Employee } from '../../api/types.js';
import { may } from '../../rights.js';
import { formatDate, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Badge, Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { ChangeDialog } from './change-dialog.js';
import { ScheduleDialog } from './schedule-dialog.js';
import { weekLines } from './week.js';

const t = translator({
  title: ['Schedules', '근무 일정'],
  change: ['Change the schedule', '근무 일정 변경'],
  start: ['The start', '처음부터'],
  noWork: ['No working days', '근무일 없음'],
  reduced: ['Protected reduction', '근로시간 단축'],
  remove: ['Remove', '삭제'],
  removeTitle: ['Remove the schedule from {date}', '{date}부터의 근무 일정 삭제'],
  removeHint: [
    'The schedule before it goes on, and leave is counted again.',
    '바로 앞의 근무 일정이 이어지고, 휴가 일수를 다시 계산합니다.',
  ],
});

function RemoveButton({ employeeId, from }: { employeeId: string; from: string }) {
  const title = t('removeTitle', { date: formatDate(from) });
  const send = (dryRun: boolean) =>
    api.delete('/v1/employees/{employeeId}/schedules/{from}', { params: { employeeId, from, dryRun } });
  const dialog = (
    <ChangeDialog title={title} submit={t('remove')} send={send}>
      <p>{t('removeHint')}</p>
    </ChangeDialog>
  );
  return (
    <button class="quiet" aria-label={title} onClick={() => openDialog(dialog)}>
      {t('remove')}
    </button>
  );
}

function Week({ workWeek, reducedHours }: Employee['schedules'][number]) {
  const lines = weekLines(workWeek);
  return (
    <>
      {lines.length > 0 ? lines.map((line) => <div>{line}</div>) : t('noWork')}
      {reducedHours && <Badge tone="info">{t('reduced')}</Badge>}
    </>
  );
}

export function Schedules({ employee }: { employee: Employee }) {
  const { employeeId, schedules } = employee;
  const mayChange = may('keep-records');
  const change = <button onClick={() => openDialog(<ScheduleDialog employee={employee} />)}>{t('change')}</button>;
  return (
    <Card title={t('title')} actions={mayChange && change}>
      <Table
        rows={schedules}
        columns={[
          { title: word('workWeekSince'), cell: ({ from }) => (from ? formatDate(from) : t('start')) },
          { title: word('workWeek'), cell: (schedule) => <Week {...schedule} /> },
          { title: word('region'), cell: ({ region }) => region },
          { title: word('fullTimeHours'), class: 'number', cell: ({ fullTimeHours }) => formatNumber(fullTimeHours) },
          mayChange &&
            schedules.length > 1 && {
              title: word('actions'),
              class: 'row-actions',
              cell: ({ from }) => from && <RemoveButton employeeId={employeeId} from={from} />,
            },
        ]}
      />
    </Card>
  );
}
