// A list whose items can be acted on one at a time or together. An item that is refused says why, in its place.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { problemOf, refresh, type Problem } from '../../api/client.js';
import { useAction, type Paged } from '../../api/hooks.js';
import { translator } from '../../text/language.js';
import { openDialog } from '../../ui/dialog.js';
import { Checkbox } from '../../ui/fields.js';
import { Listed, ProblemNote } from '../../ui/states.js';
import { announce } from '../../ui/toast.js';

const t = translator({
  selectAll: ['Select all shown', '표시된 항목 모두 선택'],
  selected: ['{count} selected', '{count}건 선택'],
  done: ['{count} done.', '{count}건을 처리했습니다.'],
  unchanged: ['{count} unchanged.', '{count}건은 그대로입니다.'],
  refused: ['{count} refused.', '{count}건은 처리하지 못했습니다.'],
});

type Result = 'done' | 'unchanged';

/** Does the action to every chosen item, and gives the sentence that reports it. */
export type Perform = (body?: object) => Promise<string>;

export interface Action<T> {
  label: string;
  send: (item: T, body?: object) => Promise<Result>;
  /** By default, it is for every item. */
  isFor?: (item: T) => boolean;
  /** A dialog to pass through first. */
  ask?: (count: number, perform: Perform) => ComponentChildren;
}

interface WorkListProps<T> {
  from: Paged<T>;
  empty: string;
  actions: Action<T>[];
  title: (item: T) => ComponentChildren;
  children: (item: T) => ComponentChildren;
}

export function WorkList<T extends { id: string }>({ from, empty, actions, title, children }: WorkListProps<T>) {
  const [ticked, setTicked] = useState<string[]>([]);
  const [refusals, setRefusals] = useState<Partial<Record<string, Problem>>>({});
  const { busy, run } = useAction();
  const selected = from.data?.filter(({ id }) => ticked.includes(id)) ?? [];

  async function perform(action: Action<T>, items: T[], body?: object) {
    const counts = { done: 0, unchanged: 0, refused: 0 };
    const refused: typeof refusals = {};
    // One after another: two messages about one plan must be judged in the order shown.
    for (const item of items) {
      const result = await action.send(item, body).catch((error: unknown) => {
        refused[item.id] = problemOf(error);
        return 'refused' as const;
      });
      counts[result] += 1;
    }
    setRefusals(refused);
    setTicked([]);
    const results = (['done', 'unchanged', 'refused'] as const).filter((result) => counts[result] > 0);
    return results.map((result) => t(result, { count: counts[result] })).join(' ');
  }

  function start(action: Action<T>, items: T[]) {
    if (action.ask) openDialog(action.ask(items.length, (body) => perform(action, items, body)));
    else run(() => perform(action, items).then(announce).then(refresh));
  }

  const buttonsFor = (items: T[]) => (
    <div class="buttons">
      {actions
        .filter(({ isFor }) => !isFor || items.every(isFor))
        .map((action) => (
          <button aria-busy={busy} onClick={() => start(action, items)}>
            {action.label}
          </button>
        ))}
    </div>
  );

  return (
    <Listed from={from} empty={empty}>
      {(items) => (
        <>
          {items.length > 1 && (
            <div class="bulk">
              <Checkbox
                checked={selected.length === items.length}
                onChecked={(all) => setTicked(all ? items.map(({ id }) => id) : [])}
              >
                {t('selectAll')}
              </Checkbox>
              {selected.length > 0 && <strong>{t('selected', { count: selected.length })}</strong>}
              {selected.length > 0 && buttonsFor(selected)}
            </div>
          )}
          <ul class="work">
            {items.map((item) => (
              <li key={item.id}>
                <Checkbox
                  checked={ticked.includes(item.id)}
                  onChecked={(on) => setTicked((ids) => (on ? [...ids, item.id] : ids.filter((id) => id !== item.id)))}
                >
                  {title(item)}
                </Checkbox>
                <div class="work-body">
                  {children(item)}
                  <ProblemNote problem={refusals[item.id]} />
                </div>
                {buttonsFor([item])}
              </li>
            ))}
          </ul>
        </>
      )}
    </Listed>
  );
}
