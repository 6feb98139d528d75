// A list whose items can be acted on one at a time or together. An empty one takes no room.
import type { ComponentChildren } from 'preact';
import type { Paged } from '../../api/hooks.js';
import { formatNumber } from '../../text/format.js';
import { say } from '../../text/language.js';
import { SelectionBar, useSelection } from '../../ui/bulk.js';
import { DialogButton } from '../../ui/dialog.js';
import { Checkbox } from '../../ui/fields.js';
import { Badge, Card } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import './attention.css';

const FOR_SOME = ['{label} ({count} of {total})', '{label} ({total}건 중 {count}건)'] as const;

export interface Action<T> {
  label: string;
  /** By default, it is for every item. */
  isFor?: (item: T) => boolean;
  dialog: (items: T[]) => ComponentChildren;
}

interface WorkListProps<T> {
  title: string;
  /** Why these are listed, and what the actions do. */
  hint?: string;
  from: Paged<T>;
  /** How many there are in all, where that is known. */
  count?: number;
  actions: Action<T>[];
  heading: (item: T) => ComponentChildren;
  children: (item: T) => ComponentChildren;
}

export function WorkList<T extends { id: string }>({
  title,
  hint,
  from,
  count,
  actions,
  heading,
  children,
}: WorkListProps<T>) {
  const selection = useSelection(from.data ?? [], ({ id }) => id);
  if (!from.problem && !from.data?.length) return null;

  const buttonsFor = (items: T[]) => (
    <div class="buttons">
      {actions.map(({ label, isFor, dialog }) => {
        const fitting = isFor ? items.filter(isFor) : items;
        const counts = { label, count: formatNumber(fitting.length), total: formatNumber(items.length) };
        return (
          fitting.length > 0 && (
            <DialogButton key={label} dialog={dialog(fitting)}>
              {fitting.length < items.length ? say(FOR_SOME, counts) : label}
            </DialogButton>
          )
        );
      })}
    </div>
  );
  const total = count ? formatNumber(count) : `${formatNumber(from.data?.length ?? 0)}${from.more ? '+' : ''}`;
  return (
    <Card title={title} actions={from.data && <Badge tone="plain">{from.stale ? '?' : total}</Badge>}>
      {hint && from.data && <p class="muted">{hint}</p>}
      <Listed from={from}>
        {(items) => (
          <>
            {items.length > 1 && <SelectionBar selection={selection}>{buttonsFor(selection.selected)}</SelectionBar>}
            <ul class="work">
              {items.map((item) => (
                <li key={item.id}>
                  {items.length > 1 ? (
                    <Checkbox {...selection.bind(item)}>{heading(item)}</Checkbox>
                  ) : (
                    <p>{heading(item)}</p>
                  )}
                  <div class="work-body">{children(item)}</div>
                  {buttonsFor([item])}
                </li>
              ))}
            </ul>
          </>
        )}
      </Listed>
    </Card>
  );
}
