// Ticking the items of a list, doing one thing to each in a request of its own, and saying what became of every one.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { newIdempotencyKey, refresh } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { problemOf, type Problem } from '../api/problem.js';
import { formatNumber } from '../text/format.js';
import { translator } from '../text/language.js';
import { announce, closeDialog, Dialog, keepRefusal, useShown } from './dialog.js';
import { Checkbox, toggled } from './fields.js';
import { Progress } from './progress.js';
import { ProblemNote } from './states.js';

const t = translator({
  selectAll: ['Select all shown', '표시된 항목 모두 선택'],
  selected: ['{count} selected', '{count}건 선택'],

  title: ['{submit}: {total} selected', '{total}건 {submit}'],
  stop: ['Stop', '중지'],
  finished: ['All {total} had already been sent.', '중지하기 전에 {total}건을 모두 진행했습니다.'],
  stopped: [
    'Stopped after {done} of {total}. The others were left as they were.',
    '{total}건 중 {done}건까지 진행하고 중지했습니다. 나머지는 그대로입니다.',
  ],
});

/** Ticks on a list. An item that has left the list no longer counts. */
export function useSelection<T>(items: T[], keyOf: (item: T) => string, atFirst: T[] = []) {
  const [ticked, setTicked] = useState(() => new Set(atFirst.map(keyOf)));
  const selected = items.filter((item) => ticked.has(keyOf(item)));
  return {
    selected,
    /** The props of an item's checkbox. */
    bind: (item: T) => ({
      checked: ticked.has(keyOf(item)),
      onChecked: (on: boolean) => setTicked((keys) => new Set(toggled([...keys], keyOf(item), on))),
    }),
    bindAll: {
      checked: selected.length === items.length,
      onChecked: (on: boolean) => setTicked(new Set(on ? items.map(keyOf) : [])),
    },
  };
}

interface SelectionBarProps {
  selection: Pick<ReturnType<typeof useSelection<unknown>>, 'selected' | 'bindAll'>;
  /** The buttons, which show once something is ticked. */
  children: ComponentChildren;
}

export const SelectionBar = ({ selection: { selected, bindAll }, children }: SelectionBarProps) => (
  <div class="bulk">
    <Checkbox {...bindAll}>{t('selectAll')}</Checkbox>
    {selected.length > 0 && <strong>{t('selected', { count: selected.length })}</strong>}
    {selected.length > 0 && children}
  </div>
);

interface BulkDialogProps<T> {
  submit: string;
  dangerous?: boolean;
  items: T[];
  nameOf: (item: T) => string;
  /** Acts on one item, and gives the sentence that says what became of it. */
  send: (item: T, idempotencyKey: string) => Promise<string>;
  /** What is shown before the start: an explanation, and any fields. Without it, the work starts at once. */
  children?: ComponentChildren;
}

type Result = { name: string } & ({ report: string; problem?: never } | { problem: Problem });

const Results = ({ results }: { results: Result[] }) => (
  <ul class="results" tabIndex={0}>
    {results.map((result) => (
      <li>
        {result.problem ? (
          <ProblemNote about={result.name} problem={result.problem} />
        ) : (
          <>
            <strong>{result.name}</strong> {result.report}
          </>
        )}
      </li>
    ))}
  </ul>
);

/** For when the dialog is no longer there to say it. */
function reportOutside(results: Result[], total: number): void {
  for (const { name, problem } of results) if (problem) keepRefusal(name, problem);
  const [first] = results;
  if (results.length < total)
    announce(t('stopped', { done: formatNumber(results.length), total: formatNumber(total) }));
  else if (total > 1) announce(t('finished', { total: formatNumber(total) }));
  else if (first && !first.problem) announce(first.report);
}

/** The items go one after another, in order. Closing the dialog stops it after the one in hand. */
export function BulkDialog<T>({ submit, dangerous, items, nameOf, send, children }: BulkDialogProps<T>) {
  const [results, setResults] = useState<Result[]>();
  const { busy, run } = useAction();
  const isShown = useShown();

  async function perform() {
    const done: Result[] = [];
    setResults([]);
    for (const item of items) {
      if (!isShown.current) break;
      const name = nameOf(item);
      done.push(
        await send(item, newIdempotencyKey()).then(
          (report) => ({ name, report }),
          (error: unknown) => ({ name, problem: problemOf(error) }),
        ),
      );
      setResults([...done]);
    }
    refresh();
    if (!isShown.current) reportOutside(done, items.length);
    else if (items.length === 1 && !done[0]?.problem) {
      closeDialog();
      reportOutside(done, 1);
    }
  }
  useEffect(() => {
    if (!children) run(perform);
  }, []);

  return (
    <Dialog
      title={items.length > 1 ? t('title', { submit, total: formatNumber(items.length) }) : submit}
      closeLabel={busy ? t('stop') : undefined}
      onSubmit={() => results ?? run(perform)}
      buttons={!results && <button class={dangerous ? 'danger' : 'primary'}>{submit}</button>}
    >
      {!results && items.length === 1 && <strong>{items.map(nameOf)}</strong>}
      {results ? <Progress label={submit} done={results.length} total={items.length} /> : children}
      {results && <Results results={results} />}
    </Dialog>
  );
}
