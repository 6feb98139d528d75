import type { Contender } from '../contenders/contender.js';
import { figure, median } from '../rig/numbers.js';
import { progress } from '../rig/progress.js';

/** Every round's figures, by what was measured and then by whom or at what size. */
export class Results {
  readonly samples = new Map<string, Map<string, number[]>>();
  readonly notes: string[] = [];

  add(quantity: string, subject: string, value: number) {
    if (Number.isNaN(value)) return;
    const subjects = this.samples.get(quantity) ?? new Map<string, number[]>();
    this.samples.set(quantity, subjects.set(subject, [...(subjects.get(subject) ?? []), value]));
    progress(`${quantity}, ${subject}: ${figure(value)}`);
  }

  /** NaN if it was not measured. */
  median(quantity: string, subject: string) {
    return median(this.samples.get(quantity)?.get(subject) ?? []);
  }
}

export interface Run {
  leavebook: Contender;
  /** Those of `contenders` that this run includes. */
  chosen: <Entry extends { contender: Contender }>(entries: Entry[]) => Entry[];
  rounds: number;
  /** A full-size count, brought to this run's scale. */
  scaled: (count: number) => number;
  results: Results;
}

export type Measure = (run: Run) => Promise<void>;

/** Tries each of a contender's concurrencies once, and gives the fastest. */
export async function bestConcurrency(
  { results }: Run,
  quantity: string,
  { name, concurrencies }: Contender,
  rateAt: (concurrency: number) => Promise<number>,
) {
  if (!concurrencies) return undefined;
  const rates: number[] = [];
  for (const concurrency of concurrencies) {
    progress(`${quantity}, ${name}: trying a concurrency of ${concurrency}`);
    rates.push(await rateAt(concurrency));
  }
  const best = concurrencies[rates.indexOf(Math.max(...rates))];
  const tried = rates.map((rate, index) => `${figure(rate)} at ${String(concurrencies[index])}`).join(', ');
  results.notes.push(`${quantity}, ${name}: ran at a concurrency of ${String(best)}, after a trial gave ${tried}.`);
  return best;
}
