import { useEffect } from 'preact/hooks';
import type { Problem } from '../api/problem.js';
import { store, useStore } from '../store.js';
import { word } from '../text/words.js';
import { ProblemNote } from './states.js';

const SHOWN_MS = 6000;

const latest = store<{ text: string } | null>(null);

export const announce = (text: string) => latest.set({ text });

export function Toast() {
  const toast = useStore(latest);
  useEffect(() => {
    const timer = toast && setTimeout(() => latest.set(null), SHOWN_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [toast]);
  return (
    <div class="toast" role="status">
      {toast && <p>{toast.text}</p>}
    </div>
  );
}

/** Refusals that have no form to stand in. They stay, on every page, until the person closes them. */
const kept = store<{ about: string; problem: Problem }[]>([]);

/** `about` says what was tried. */
export const keepRefusal = (about: string, problem: Problem) => kept.set([...kept.value, { about, problem }]);
export const forgetRefusals = () => kept.set([]);

export const KeptRefusals = () => (
  <>
    {useStore(kept).map((refusal) => (
      <ProblemNote about={refusal.about} problem={refusal.problem}>
        <button onClick={() => kept.set(kept.value.filter((other) => other !== refusal))}>{word('close')}</button>
      </ProblemNote>
    ))}
  </>
);
