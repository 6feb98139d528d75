import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { translator } from '../text/language.js';
import { Checkbox } from './fields.js';

const t = translator({
  selectAll: ['Select all shown', '표시된 항목 모두 선택'],
  selected: ['{count} selected', '{count}건 선택'],
});

/** Ticks on a list. An item that has left the list no longer counts. */
export function useSelection<T>(items: T[], keyOf: (item: T) => string) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selected = items.filter((item) => ticked.has(keyOf(item)));
  return {
    selected,
    /** The props of an item's checkbox. */
    bind: (item: T) => ({
      checked: ticked.has(keyOf(item)),
      onChecked: (on: boolean) =>
        setTicked((keys) => new Set(on ? [...keys, keyOf(item)] : [...keys].filter((key) => key !== keyOf(item)))),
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
