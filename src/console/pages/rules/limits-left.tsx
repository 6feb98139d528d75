// What an employee may still take of each limited type.
import { useAnswer } from '../../api/hooks.js';
import type { Answer } from '../../api/routes.js';
import { wholeDateIn } from '../../dates.js';
import { formatDate, formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Card } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { leaveTypeColumn, Table } from '../../ui/table.js';
import { limitText } from './texts.js';

const t = translator({
  limit: ['Limit', '사용 한도'],
  limited: ['Leave with a limit', '한도가 있는 휴가'],
  until: ['until {date}', '{date}까지'],
  forEvent: ['for the event of {date}', '{date} 발생 사유'],
  piecesLeft: ['{count} more pieces', '{count}회 남음'],
});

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
