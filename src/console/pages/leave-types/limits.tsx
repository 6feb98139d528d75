import { useAnswer } from '../../api/hooks.js';
import type { Answer } from '../../api/routes.js';
import { isWholeDate } from '../../dates.js';
import { formatDate, formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Card } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { limitText, typeWord } from './words.js';

const t = translator({
  title: ['Leave with a limit', '한도가 있는 휴가'],
  until: ['until {date}', '{date}까지'],
  event: ['for the event of {date}', '{date} 발생 사유'],
  pieces: ['{count} more pieces', '{count}회 남음'],
});

const PATH = '/v1/employees/{employeeId}/leave-limits';

function leftText({ available, until, eventDate, piecesLeft }: Answer<typeof PATH>['items'][number]) {
  const notes = [
    until && t('until', { date: formatDate(until) }),
    eventDate && t('event', { date: formatDate(eventDate) }),
    piecesLeft !== null && t('pieces', { count: piecesLeft }),
  ];
  return (
    <>
      <strong>{formatDays(available)}</strong> <span class="muted">{notes.filter(Boolean).join(' · ')}</span>
    </>
  );
}

/** What an employee may still take of each limited type. */
export function LimitsLeft({ employeeId, on }: { employeeId: string; on?: string }) {
  const { data, problem } = useAnswer(PATH, { employeeId, on: isWholeDate(on) ? on : null });
  if (!data?.items.length) return <ProblemNote problem={problem} />;
  return (
    <Card title={t('title')}>
      <Table
        terse
        rows={data.items}
        columns={[
          { title: word('leaveType'), cell: ({ leaveType }) => leaveTypeName(leaveType) },
          { title: typeWord('limit'), cell: limitText },
          { title: word('available'), cell: leftText },
        ]}
      />
    </Card>
  );
}
