// Payroll runs: making one after a preview, the list of them, and one run's lines.
import { api, download, exchange } from '../../api/client.js';
import { useAction, useAnswer, usePages } from '../../api/hooks.js';
import { urlOf, type Answer, type Item } from '../../api/routes.js';
import { daysOfMonth } from '../../dates.js';
import { linkTo, setParams } from '../../route.js';
import { may, today } from '../../session.js';
import { formatDate, formatInstant, formatLeave, formatNumber } from '../../text/format.js';
import { language, translator } from '../../text/language.js';
import { callerName, word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { employeeColumn } from '../../ui/employee-link.js';
import { Checkbox, Form, Input, useFields } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { WorkProgress } from '../../ui/progress.js';
import { Empty, Loaded, ProblemNote } from '../../ui/states.js';
import { leaveTypeColumn, ListTable, Table } from '../../ui/table.js';
import { PreviewButton } from './preview.js';

const t = translator({
  runs: ['Payroll runs', '급여 마감분'],
  lead: [
    'A run gives payroll each approved day that no earlier run gave, and takes back those that have since been cancelled or recounted.',
    '마감분에는 아직 급여에 넘기지 않은 승인된 휴가가 담깁니다. 넘긴 뒤에 취소되거나 줄어든 날은 음수로 회수합니다.',
  ],
  from: ['First day for payroll', '집계 시작일'],
  fromHint: ['No run will ever give an earlier day.', '이보다 앞선 날은 앞으로도 급여에 넘기지 않습니다.'],
  title: ['Payroll run through {date}', '{date} 급여 마감분'],
  made: ['Made', '만든 일시'],
  madeBy: ['Made by', '만든 사람'],
  madeAt: ['Made on {at} by {by}. It never changes.', '{at}에 만들었습니다({by}). 내용은 바뀌지 않습니다.'],
  noRuns: ['No run has been made.', '아직 만든 마감분이 없습니다.'],
  all: ['All runs', '마감분 목록'],

  make: ['Make the run', '마감분 만들기'],
  preview: [
    'This is a preview. A run cannot be undone. It will also include what is approved or cancelled before you make it.',
    '미리 보기입니다. 만든 마감분은 되돌릴 수 없으며, 만들기 전까지 처리된 결재도 함께 담깁니다.',
  ],
  startsOn: ['No run gives a day before {date}.', '{date}보다 앞선 날은 넘기지 않습니다.'],
  firstShown: ['The first {count} lines:', '처음 {count}건:'],
  done: ['The run has been made.', '마감분을 만들었습니다.'],

  totals: ['Totals', '합계'],
  lines: ['Lines', '내역'],
  amount: ['Amount', '사용 일수'],
  inHours: ['In hours', '시간 환산'],
  lineCount: ['Lines', '건수'],
  nothing: ['There is nothing new for payroll.', '급여에 새로 넘길 내역이 없습니다.'],
  takesBack: [
    'Negative lines: {count}. They take back leave that an earlier run gave, and are included in the totals.',
    '회수 {count}건이 있습니다. 이전 마감분에서 넘긴 휴가를 음수로 되돌리며, 합계에 반영되어 있습니다.',
  ],
  takenBack: ['Taken back', '회수'],
  onlyNegative: ['Only what is taken back', '회수 내역만'],
  noLines: ['There is no such line.', '해당하는 내역이 없습니다.'],
});

type Run = Answer<'/v1/payroll-runs/{id}'>;
type Line = Item<'/v1/payroll-runs/{id}/lines'>;
type Preview = Extract<Answer<'/v1/payroll-runs', 'post'>, { id: null }>;

const PREVIEWED_LINES = 20;

const runLink = (id: string) => linkTo('payroll', { run: id });
const titleOf = ({ through }: Pick<Run, 'through'>) => t('title', { date: formatDate(through) });

type Amount = Pick<Line, 'days' | 'hours'>;

/** Payroll multiplies by the hours, so they stay a number. */
export const amountColumns = () => [
  { title: t('amount'), class: 'number' as const, cell: ({ days, hours }: Amount) => formatLeave(days, hours) },
  { title: t('inHours'), class: 'number' as const, cell: ({ hours }: Amount) => formatNumber(hours) },
];

const lineColumns = () => [
  employeeColumn(),
  {
    title: word('date'),
    cell: ({ date, days, hours }: Line) => (
      <>
        {formatDate(date)} {(days < 0 || hours < 0) && <Badge tone="warn">{t('takenBack')}</Badge>}
      </>
    ),
  },
  leaveTypeColumn(),
  ...amountColumns(),
];

function Totals({ totals }: Pick<Run, 'totals'>) {
  if (totals.length === 0) return <Empty>{t('nothing')}</Empty>;
  const negative = totals.reduce((sum, { negativeLines }) => sum + negativeLines, 0);
  return (
    <>
      <Table
        rows={totals}
        columns={[
          leaveTypeColumn(),
          { title: t('lineCount'), class: 'number', cell: ({ lines }) => formatNumber(lines) },
          ...amountColumns(),
        ]}
      />
      {negative > 0 && <p class="note warn">{t('takesBack', { count: formatNumber(negative) })}</p>}
    </>
  );
}

/** A service key may not ask how far the work is. */
const shownWork = () => (may('monitor') ? 'payroll-run' : undefined);

function PreviewDialog({ from, through, totals, lines }: Preview) {
  async function make(idempotencyKey: string) {
    const { id } = await api.post('/v1/payroll-runs', { body: { from, through }, idempotencyKey });
    if (id) location.hash = runLink(id);
    return t('done');
  }
  return (
    <FormDialog wide title={titleOf({ through })} submit={t('make')} work={shownWork()} onSubmit={make}>
      <p class="muted">
        {t('preview')} {t('startsOn', { date: formatDate(from) })}
      </p>
      <h3>{t('totals')}</h3>
      <Totals totals={totals} />
      {lines.length > 0 && <h3>{t('lines')}</h3>}
      {lines.length > PREVIEWED_LINES && <p class="muted">{t('firstShown', { count: PREVIEWED_LINES })}</p>}
      {lines.length > 0 && <Table rows={lines.slice(0, PREVIEWED_LINES)} columns={lineColumns()} />}
    </FormDialog>
  );
}

function RunForm({ last }: { last?: Pick<Run, 'through'> }) {
  // No run may end before the last one.
  const month = daysOfMonth((last && last.through > today() ? last.through : today()).slice(0, 7));
  const { values, bind } = useFields({ from: month[0] ?? '', through: month.at(-1) ?? '' });
  const { busy, problem, run } = useAction();
  const work = shownWork();

  async function preview() {
    const answer = await api.post('/v1/payroll-runs', { body: { ...values, dryRun: true } });
    if (answer.id === null) openDialog(<PreviewDialog {...answer} />);
  }
  return (
    <Form onSubmit={() => run(preview)}>
      <div class="filters">
        {!last && <Input kind="date" label={t('from')} hint={t('fromHint')} required {...bind('from')} />}
        <Input kind="date" label={word('through')} required {...bind('through')} />
      </div>
      <PreviewButton busy={busy} />
      {busy && work ? <WorkProgress work={work} /> : <ProblemNote problem={problem} />}
    </Form>
  );
}

export function RunsCard() {
  const runs = usePages('/v1/payroll-runs');
  return (
    <Card title={t('runs')}>
      <p class="muted">{t('lead')}</p>
      {runs.data && <RunForm last={runs.data[0]} />}
      <ListTable
        from={runs}
        empty={t('noRuns')}
        columns={[
          { title: word('through'), cell: ({ id, through }) => <a href={runLink(id)}>{formatDate(through)}</a> },
          { title: t('made'), cell: ({ createdAt }) => formatInstant(createdAt) },
          { title: t('madeBy'), cell: ({ by }) => <bdi>{callerName(by.name)}</bdi> },
        ]}
      />
    </Card>
  );
}

function RunHead({ id, through, createdAt, by }: Run) {
  const { busy, problem, run } = useAction();
  async function save(format: 'xlsx' | 'csv') {
    const url = urlOf(`/v1/payroll-runs/{id}/lines.${format}`, { id, headers: language.value });
    download(`payroll-${through}.${format}`, await (await exchange('get', url)).blob());
  }
  const actions = (
    <>
      <a class="button" href={linkTo('payroll')}>
        {t('all')}
      </a>
      <button aria-busy={busy} onClick={() => run(() => save('csv'))}>
        {word('downloadCsv')}
      </button>
      <button class="primary" aria-busy={busy} onClick={() => run(() => save('xlsx'))}>
        {word('downloadExcel')}
      </button>
    </>
  );
  return (
    <>
      <PageHead title={titleOf({ through })} actions={actions}>
        {t('madeAt', { at: formatInstant(createdAt), by: callerName(by.name) })}
      </PageHead>
      <ProblemNote problem={problem} />
    </>
  );
}

export function RunPage({ id, onlyNegative }: { id: string; onlyNegative: boolean }) {
  const lines = usePages('/v1/payroll-runs/{id}/lines', { id, negative: onlyNegative || undefined });
  return (
    <Loaded from={useAnswer('/v1/payroll-runs/{id}', { id })}>
      {(run) => (
        <>
          <RunHead {...run} />
          <Card title={t('totals')}>
            <Totals totals={run.totals} />
          </Card>
          {run.totals.length > 0 && (
            <Card title={t('lines')}>
              <Checkbox checked={onlyNegative} onChecked={(on) => setParams({ negative: on || null })}>
                {t('onlyNegative')}
              </Checkbox>
              <ListTable from={lines} empty={t('noLines')} columns={lineColumns()} />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
