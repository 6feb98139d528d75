// Refusals that have no form to stand in. They stay, on every page, until the person closes them.
import type { Problem } from '../api/problem.js';
import { store, useStore } from '../store.js';
import { word } from '../text/words.js';
import { ProblemNote } from './states.js';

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
