// What a person has typed into a page and not saved. It outlasts a reload and a look at another page, in this tab.
import { useState } from 'preact/hooks';
import { me } from './session.js';

/** Gives the draft, if there is one, and the way to keep another or to drop it. */
export function useDraft<Draft>(form: string) {
  const key = `leavebook.draft.${JSON.stringify([me().name, form])}`;
  const [draft, setDraft] = useState(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Draft | null);
  function keep(changed: Draft | null) {
    if (changed) sessionStorage.setItem(key, JSON.stringify(changed));
    else sessionStorage.removeItem(key);
    setDraft(changed);
  }
  return [draft, keep] as const;
}
