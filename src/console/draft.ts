// What a person has typed into a page and not saved. It outlasts a reload and a look at another page, in this tab,
// until they sign out.
import { useMemo } from 'preact/hooks';
import { me } from './session.js';
import { store, useStore } from './store.js';

const changes = store(0);

/** The signed-in person's draft of this form. Keeping null drops it. */
export function draftOf<Draft>(form: string) {
  const key = `leavebook.draft.${JSON.stringify([me().person, form])}`;
  const read = () => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Draft | null;
  function keep(draft: Draft | null) {
    if (draft) sessionStorage.setItem(key, JSON.stringify(draft));
    else sessionStorage.removeItem(key);
    changes.set(changes.value + 1);
  }
  return { read, keep };
}

/** For a component that shows the draft as it changes. */
export function useDraft<Draft>(form: string) {
  const { read, keep } = draftOf<Draft>(form);
  return [useMemo(read, [form, useStore(changes)]), keep] as const;
}
