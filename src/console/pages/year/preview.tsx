// Bulk work in two steps: a dry run says what would happen to whom, and only those who stay ticked are then sent.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import { planKindOf } from '../../api/types.js';
import { planLink } from '../../route.js';
import { problemText } from '../../text/facts.js';
import { translator } from '../../text/language.js';
import { nameWithId, word } from '../../text/words.js';
import { useSelection } from '../../ui/bulk.js';
import { Dialog, FormDialog, openDialog } from '../../ui/dialog.js';
import { Checkbox } from '../../ui/fields.js';
import { WorkProgress, type LongWork } from '../../ui/progress.js';
import { ProblemNote } from '../../ui/states.js';
import type { Whom } from './parts.js';
import './year.css';

const t = translator({
  ready: ['Ready: {count}', '대상 {count}명'],
  refused: ['Not possible: {count}', '처리할 수 없음 {count}명'],
  passedOver: ['Passed over: {count}', '제외 {count}명'],
  unchanged: ['There is nothing more to do.', '더 처리할 것이 없습니다.'],
  unticked: ['You left them out.', '선택에서 뺐습니다.'],
  nobody: ['There is nobody to do this for.', '처리할 대상이 없습니다.'],
  nothingYet: ['This is a preview. Nothing has been changed yet.', '미리 보기입니다. 아직 아무것도 바뀌지 않았습니다.'],
  done: ['Done for {count}.', '{count}명을 처리했습니다.'],
});

interface Result extends Whom {
  outcome: 'done' | 'unchanged' | 'refused';
  problem?: { code: string };
}

/** A dry run, or those who stayed ticked with what it showed for them. */
type Sending<R> = { dryRun: true; confirmed?: never } | { dryRun?: never; confirmed: R[] };

interface BulkWork<R extends Result> {
  title: string;
  submit: string;
  /** What the person should know before they go on. */
  note: string;
  work: LongWork;
  send(sending: Sending<R>, idempotencyKey?: string): Promise<{ items: R[] }>;
  describe?(result: R): ComponentChildren;
  whyUnchanged?(result: R): string;
  /** Sums up those that are ready, or done. */
  total?(results: R[]): string;
  /** Stands under the report of a run. */
  afterwards?: ComponentChildren;
}

/** As many as fit into the body of one request. */
const PEOPLE_A_REQUEST = 1000;
const ROWS_AT_FIRST = 200;
/** A longer list of those passed over starts folded. */
const MOST_UNFOLDED = 5;

const those = <R extends Result>(results: R[], outcome: Result['outcome']) =>
  results.filter((each) => each.outcome === outcome);
const idsOf = (results: Result[]) => [...new Set(results.map(({ employeeId }) => employeeId))];

/** The fields of a request that takes `dryRun` and `employeeIds`. */
export const whomOf = ({ dryRun, confirmed }: Sending<Result>) => ({
  dryRun,
  employeeIds: confirmed && idsOf(confirmed),
});

function People<R>({ results, row }: { results: R[]; row: (result: R) => ComponentChildren }) {
  const [count, setCount] = useState(ROWS_AT_FIRST);
  return (
    <ul class="people" tabIndex={0}>
      {results.slice(0, count).map((result) => (
        <li>{row(result)}</li>
      ))}
      {count < results.length && (
        <li>
          <button type="button" onClick={() => setCount(2 * count)}>
            {word('showMore')}
          </button>
        </li>
      )}
    </ul>
  );
}

function RefusalOf(result: Result) {
  const problem = result.problem as Problem;
  return (
    <>
      {nameWithId(result)}: {problemText(problem)}{' '}
      {problem.planId && <a href={planLink(problem.planId, planKindOf(problem.planKind))}>{word('openPlan')}</a>}
    </>
  );
}

interface OthersProps<R extends Result> {
  bulk: BulkWork<R>;
  results: R[];
  unticked?: R[];
}

/** Everyone for whom nothing is done, and why. */
function Others<R extends Result>({ bulk, results, unticked = [] }: OthersProps<R>) {
  const refused = those(results, 'refused');
  const passedOver = [...unticked, ...those(results, 'unchanged')];
  const why = (result: R) =>
    result.outcome === 'done' ? t('unticked') : (bulk.whyUnchanged?.(result) ?? t('unchanged'));
  return (
    <>
      {refused.length > 0 && (
        <div class="note warn">
          <strong>{t('refused', { count: idsOf(refused).length })}</strong>
          <People results={refused} row={RefusalOf} />
        </div>
      )}
      {passedOver.length > 0 && (
        <details class="passed-over" open={passedOver.length <= MOST_UNFOLDED}>
          <summary>{t('passedOver', { count: idsOf(passedOver).length })}</summary>
          <People results={passedOver} row={(result) => `${nameWithId(result)}: ${why(result)}`} />
        </details>
      )}
    </>
  );
}

function Confirm<R extends Result>({ bulk, results }: { bulk: BulkWork<R>; results: R[] }) {
  const ready = those(results, 'done');
  const { selected, bind, bindAll } = useSelection(idsOf(ready), (id) => id, idsOf(ready));
  function resultsOf(employeeIds: string[]): R[] {
    const wanted = new Set(employeeIds);
    return ready.filter(({ employeeId }) => wanted.has(employeeId));
  }

  async function send(idempotencyKey: string) {
    if (selected.length === 0) return t('nobody');
    const items: R[] = [];
    for (let start = 0; start < selected.length; start += PEOPLE_A_REQUEST) {
      const confirmed = resultsOf(selected.slice(start, start + PEOPLE_A_REQUEST));
      items.push(...(await bulk.send({ confirmed }, `${idempotencyKey}-${start}`)).items);
    }
    const done = those(items, 'done');
    const report = [t('done', { count: idsOf(done).length }), bulk.total?.(done)].filter(Boolean).join(' ');
    // Those whom the preview set aside were not sent, and belong in the report all the same.
    const sent = new Set(selected);
    const notSent = results.filter(({ employeeId }) => !sent.has(employeeId));
    const others = [...items, ...notSent].filter(({ outcome }) => outcome !== 'done');
    const unticked = those(notSent, 'done');
    if (bulk.afterwards ?? others.length + unticked.length > 0)
      showResults({ bulk, results: others, unticked }, report, bulk.afterwards);
    return report;
  }
  const row = (result: R) => (
    <Checkbox {...bind(result.employeeId)}>
      {nameWithId(result)} <span class="muted">{bulk.describe?.(result)}</span>
    </Checkbox>
  );
  return (
    <FormDialog wide title={bulk.title} submit={bulk.submit} work={bulk.work} onSubmit={send}>
      <p class="muted">
        {t('nothingYet')} {bulk.note}
      </p>
      <Others bulk={bulk} results={results} />
      <Checkbox {...bindAll}>
        <strong>{t('ready', { count: selected.length })}</strong> {bulk.total?.(resultsOf(selected))}
      </Checkbox>
      <People results={ready} row={row} />
    </FormDialog>
  );
}

const showResults = <R extends Result>(others: OthersProps<R>, report: string, afterwards?: ComponentChildren) =>
  openDialog(
    <Dialog wide title={others.bulk.title}>
      <p>{report}</p>
      <Others {...others} />
      {afterwards}
    </Dialog>,
  );

/** Gives `preview`, which starts the dry run, and `status`, to be placed near the buttons. */
export function usePreview(work: LongWork) {
  const { busy, problem, run } = useAction();
  const preview = <R extends Result>(given: Omit<BulkWork<R>, 'work'>) =>
    run(async () => {
      const { items } = await given.send({ dryRun: true });
      const bulk = { ...given, work };
      if (those(items, 'done').length === 0) showResults({ bulk, results: items }, t('nobody'));
      else openDialog(<Confirm bulk={bulk} results={items} />);
    });
  return { preview, busy, status: busy ? <WorkProgress work={work} /> : <ProblemNote problem={problem} /> };
}

/** Submits the form that it stands in. */
export const PreviewButton = ({ busy }: { busy: boolean }) => (
  <div class="buttons">
    <button class="primary" aria-busy={busy}>
      {word('preview')}
    </button>
  </div>
);
