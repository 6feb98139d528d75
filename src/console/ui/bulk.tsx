// Ticking the items of a list, doing one thing to each in a request of its own, and saying what became of every one.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { newIdempotencyKey, refresh } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { isTransient, problemOf } from '../api/problem.js';
import { formatNumber } from '../text/format.js';
import { translator } from '../text/language.js';
import { reportOutside, Results, type Result } from './bulk-results.js';
import { closeDialog, Dialog, useShown } from './dialog.js';
import { Checkbox, toggled } from './fields.js';
import { Progress } from './progress.js';
import { ProblemNote } from './states.js';

const t = translator({
  selectAll: ['Select all shown', '표시된 항목 모두 선택'],
  selected: ['{count} selected', '{count}건 선택'],

  title: ['{submit}: {total} selected', '{total}건 {submit}'],
  stop: ['Stop', '중지'],
  sendRest: ['{submit}: the remaining {count}', '남은 {count}건 {submit}'],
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

/** The sentence that says what became of an item. It is `notDone` if the server answered, but the item still waits. */
export type Report = string | { notDone: string };

interface BulkDialogProps<T> {
  submit: string;
  dangerous?: boolean;
  items: T[];
  /** It must tell the items apart. */
  nameOf: (item: T) => string;
  /** Acts on one item. */
  send: (item: T, idempotencyKey: string) => Promise<Report>;
  /** What is shown before the start: an explanation, and any fields. Without it, the work starts at once. */
  children?: ComponentChildren;
}

async function resultOf(name: string, sending: Promise<Report>): Promise<Result> {
  try {
    const report = await sending;
    return typeof report === 'string' ? { name, is: 'done', report } : { name, is: 'notDone', report: report.notDone };
  } catch (error) {
    const problem = problemOf(error);
    return { name, is: ['unreachable', 'unavailable'].includes(problem.code) ? 'unknown' : 'refused', problem };
  }
}

const isLeft = ({ is, problem }: Result) => is === 'notSent' || (problem !== undefined && isTransient(problem));

/** The items go one after another, in order. Stop, or closing the dialog, ends it after the one in hand. */
export function BulkDialog<T>({ submit, dangerous, items, nameOf, send, children }: BulkDialogProps<T>) {
  const [tasks] = useState(() => items.map((item) => ({ item, idempotencyKey: newIdempotencyKey() })));
  const [results, setResults] = useState<Result[]>([]);
  const [isStopping, setStopping] = useState(false);
  const mustStop = useRef(false);
  const { busy, run } = useAction();
  const isShown = useShown();
  const isSingle = items.length === 1;

  function stop(on: boolean) {
    mustStop.current = on;
    setStopping(on);
  }

  async function perform() {
    const latest = items.map((item, index): Result => {
      const last = results[index];
      return last && !isSingle && !isLeft(last) ? last : { name: nameOf(item), is: 'notSent' };
    });
    stop(false);
    setResults([...latest]);
    for (const [index, task] of tasks.entries()) {
      if (!isShown.current || mustStop.current) break;
      if (latest[index]?.is !== 'notSent') continue;
      const result = await resultOf(nameOf(task.item), send(task.item, task.idempotencyKey));
      // Under the same key, the server would only repeat its answer. That is right if the answer was lost.
      if (result.is !== 'unknown') task.idempotencyKey = newIdempotencyKey();
      latest[index] = result;
      setResults([...latest]);
      // The rest would fare no better.
      if (isLeft(result) && result.problem?.code !== 'internal') break;
    }
    refresh();
    const closes = isShown.current && isSingle && latest[0]?.is === 'done';
    if (closes) closeDialog();
    if (closes || !isShown.current) reportOutside(submit, latest);
  }
  useEffect(() => {
    if (!children) run(perform);
  }, []);

  const submitButton = (label: string) => (
    <button class={dangerous ? 'danger' : 'primary'} aria-busy={busy}>
      {label}
    </button>
  );
  const start = () => run(perform);

  // One item is a form like any other: its fields stay beside a refusal.
  if (isSingle) {
    const [result] = results;
    return (
      <Dialog title={submit} onSubmit={start} buttons={submitButton(submit)}>
        <strong>{items.map(nameOf)}</strong>
        {children}
        {result?.is === 'notDone' && (
          <p class="note warn" role="alert">
            {result.report}
          </p>
        )}
        <ProblemNote problem={result?.problem} />
      </Dialog>
    );
  }

  const hasStarted = results.length > 0;
  const left = results.filter(isLeft).length;
  const stopButton = (
    <button key="stop" type="button" onClick={() => stop(true)}>
      {t('stop')}
    </button>
  );
  return (
    <Dialog
      title={t('title', { submit, total: formatNumber(items.length) })}
      closeButton={busy && !isStopping ? stopButton : undefined}
      onSubmit={start}
      buttons={
        hasStarted
          ? !busy && left > 0 && submitButton(t('sendRest', { submit, count: formatNumber(left) }))
          : submitButton(submit)
      }
    >
      {!hasStarted && children}
      {hasStarted && busy && <Progress label={submit} done={items.length - left} total={items.length} />}
      {hasStarted && !busy && <Results results={results} />}
    </Dialog>
  );
}
