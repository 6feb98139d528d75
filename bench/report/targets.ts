// What Leavebook must reach and what it aims for.
import { NAMES } from '../contenders/contender.js';
import { DRAIN, DRAIN_MEMORY } from '../measures/drain.js';
import { CALLS, timeOf } from '../measures/growth.js';
import { LATENCY_P99 } from '../measures/latency.js';
import type { Results } from '../measures/measure.js';
import { SUBMISSIONS } from '../measures/submissions.js';
import { figure } from '../rig/numbers.js';

interface Bound {
  text: string;
  holds: (value: number) => boolean;
}

export interface Target {
  measure: string;
  value: number;
  shown: string;
  must: Bound;
  aim: Bound;
}

const atLeast = (limit: number): Bound => ({ text: `≥ ${limit}×`, holds: (value) => value >= limit });
const atMost = (limit: number, unit = '×'): Bound => ({ text: `≤ ${limit}${unit}`, holds: (value) => value <= limit });
const FASTER: Bound = { text: '> 1×', holds: (value) => value > 1 };
const SOONER: Bound = { text: '< 1×', holds: (value) => value < 1 };
/** Two timings of the same work differ by about this much. */
const THE_SAME = atMost(1.1);

/** Those whose figures this run has. */
export function targetsOf(results: Results): Target[] {
  const ratio = (quantity: string, subject: string, other: string) => {
    const [ours, theirs] = [results.median(quantity, subject), results.median(quantity, other)];
    return { value: ours / theirs, shown: `${figure(ours / theirs)}× (${figure(ours)} / ${figure(theirs)})` };
  };
  const against = (quantity: string, other: string, measure: string, must: Bound, aim: Bound): Target => ({
    measure,
    ...ratio(quantity, NAMES.leavebook, other),
    must,
    aim,
  });
  const growth = (name: string): Target => {
    const [small = '', large = ''] = results.samples.get(timeOf(name))?.keys() ?? [];
    const measure = `${name} at ${large}, against ${small}`;
    return { measure, ...ratio(timeOf(name), large, small), must: atMost(1.5), aim: THE_SAME };
  };
  const memory = results.median(DRAIN_MEMORY, NAMES.leavebook);

  return [
    against(DRAIN, NAMES.usual, 'Decisions a second, against the usual design', atLeast(10), atLeast(25)),
    against(DRAIN, NAMES.library, 'The same against pg-transactional-outbox', FASTER, atLeast(10)),
    against(DRAIN, NAMES.broker, 'The same against the broker alone', atLeast(0.2), atLeast(0.5)),
    against(
      LATENCY_P99,
      NAMES.usual,
      'Message to event, 99th percentile, against the usual design',
      SOONER,
      atMost(0.2),
    ),
    against(SUBMISSIONS, NAMES.usual, 'Submissions a second, against the usual design', atLeast(1.5), atLeast(3)),
    ...CALLS.map(growth),
    {
      measure: 'Resident memory while draining',
      value: memory,
      shown: `${figure(memory)} MB`,
      must: atMost(300, ' MB'),
      aim: atMost(200, ' MB'),
    },
  ].filter(({ value }) => !Number.isNaN(value));
}
