import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import type { Answer } from '../../api/routes.js';
import { today } from '../../session.js';
import { formatDays, formatLeave, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Form, Input, LeaveTypePicker, useFields } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { employeeColumn } from '../../ui/plan-parts.js';
import { WorkProgress } from '../../ui/progress.js';
import { Listed, ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

const t = translator({
  about: [
    'Moves unused days to a permit that starts the day after theirs ends. Those who leave before then are passed over.',
    '남은 일수를 사용 기한 다음 날 시작하는 부여 내역으로 옮깁니다. 그 전에 퇴사하는 직원은 제외됩니다.',
  ],
  which: ['What to carry', '이월 조건'],
  endedFrom: ['Permits that end from', '사용 기한(부터)'],
  endedTo: ['Permits that end up to', '사용 기한(까지)'],
  maxDays: ['Most days for each employee', '1인당 최대 일수'],
  maxDaysHint: [
    'A lower cap than before takes back what is not yet used.',
    '이전보다 낮추면 아직 쓰지 않은 이월분을 회수합니다.',
  ],
  previewed: ['Preview: nothing has moved yet', '미리 보기: 아직 이월하지 않았습니다'],
  done: ['What was moved', '이월 결과'],
  carry: ['Carry over', '이월하기'],
  moved: ['Carried', '이월'],
  takenBack: ['{amount} taken back', '{amount} 회수'],
  sum: ['Employees: {count}. Carried: {carried}. Taken back: {back}.', '대상 {count}명, 이월 {carried}, 회수 {back}.'],
  nothing: ['There is nothing to move.', '옮길 일수가 없습니다.'],
});

type Moves = Answer<'/v1/carry-overs', 'post'>['items'];

const ROWS_AT_FIRST = 50;

function summaryOf(moves: Moves): string {
  const total = (sign: number) => formatDays(moves.reduce((sum, { days }) => sum + Math.max(0, sign * days), 0));
  return t('sum', { count: formatNumber(moves.length), carried: total(1), back: total(-1) });
}

function MoveList({ moves }: { moves: Moves }) {
  const [count, setCount] = useState(ROWS_AT_FIRST);
  const more = count < moves.length ? () => setCount(2 * count) : undefined;
  const amountOf = ({ days, hours }: Moves[number]) =>
    days < 0 ? t('takenBack', { amount: formatLeave(-days, -hours) }) : formatLeave(days, hours);
  return (
    <Listed from={{ data: moves.slice(0, count), more }} empty={t('nothing')}>
      {(rows) => (
        <>
          <p>{summaryOf(moves)}</p>
          <Table
            rows={rows}
            terse
            columns={[employeeColumn(), { title: t('moved'), class: 'number', cell: amountOf }]}
          />
        </>
      )}
    </Listed>
  );
}

/** Until midyear, the year that has just ended. */
function yearToClose(): string {
  const year = Number(today().slice(0, 4));
  return String(today().slice(5) < '07' ? year - 1 : year);
}

export function CarryOverPage() {
  const yearEnd = `${yearToClose()}-12-31`;
  const { values, bind } = useFields({
    leaveType: 'Annual',
    endedFrom: yearEnd,
    endedTo: yearEnd,
    maxDays: '',
    months: '12',
  });
  const order = { ...values, maxDays: Number(values.maxDays), months: Number(values.months) };
  const [latest, setLatest] = useState<{ of: typeof values; moves: Moves; isDone: boolean }>();
  // What is carried must be what was previewed.
  const result = latest?.of === values ? latest : undefined;
  const { busy, problem, run } = useAction();

  async function send(isDone: boolean, idempotencyKey?: string) {
    const { items } = await api.post('/v1/carry-overs', { body: { ...order, dryRun: !isDone }, idempotencyKey });
    setLatest({ of: values, moves: items, isDone });
    return summaryOf(items);
  }
  const carry = result && !result.isDone && result.moves.length > 0 && (
    <DialogButton
      class="primary"
      dialog={
        <FormDialog title={word('carryOver')} submit={t('carry')} work="carry-over" onSubmit={(key) => send(true, key)}>
          <p>{summaryOf(result.moves)}</p>
        </FormDialog>
      }
    >
      {t('carry')}
    </DialogButton>
  );
  return (
    <>
      <PageHead title={word('carryOver')}>{t('about')}</PageHead>
      <Card title={t('which')}>
        <Form onSubmit={() => run(() => send(false))}>
          <div class="pair">
            <Input kind="date" label={t('endedFrom')} {...bind('endedFrom')} required />
            <Input kind="date" label={t('endedTo')} {...bind('endedTo')} required />
            <LeaveTypePicker {...bind('leaveType')} withBalance />
            <Input kind="count" label={word('months')} {...bind('months')} required />
            <Input kind="days" label={t('maxDays')} hint={t('maxDaysHint')} {...bind('maxDays')} required />
          </div>
          {busy && <WorkProgress work="carry-over" />}
          <ProblemNote problem={problem} />
          <div class="buttons">
            <button aria-busy={busy}>{word('preview')}</button>
          </div>
        </Form>
      </Card>
      {result && (
        <Card title={t(result.isDone ? 'done' : 'previewed')} actions={carry}>
          <MoveList moves={result.moves} />
        </Card>
      )}
    </>
  );
}
