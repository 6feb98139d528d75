import { setImmediate as nextTurn } from 'node:timers/promises';
import { Problem } from '../../src/base/problem.js';
import { weightedQueue } from '../../src/base/weighted-queue.js';
import { importQueue } from '../../src/files/imports/queue.js';

const queueOf = (capacity: number) =>
  weightedQueue({ capacity, maxWaiting: 200, refusal: () => new Problem('unavailable', { why: 'imports-busy' }) });

/** Work that runs until it is ended. */
function jobs() {
  const running = new Map<string, () => void>();
  return {
    named: (name: string) => () =>
      new Promise<void>((end) => running.set(name, end)).finally(() => running.delete(name)),
    end: (name: string) => running.get(name)(),
    running: () => nextTurn().then(() => [...running.keys()]),
  };
}

test('work starts in order, as there is room, and one who gives up frees their place', async () => {
  const queue = queueOf(10);
  const { named, end, running } = jobs();
  const hangUp = new AbortController();
  void queue(6, named('a'));
  const second = queue(6, named('b'), hangUp.signal);
  void queue(1, named('c'));
  void queue(9, named('d'));
  expect(await running()).toEqual(['a']);
  hangUp.abort();
  await expect(second).rejects.toMatchObject({ code: 'unavailable' });
  expect(await running()).toEqual(['a', 'c']);
  end('a');
  expect(await running()).toEqual(['c', 'd']);
});

test('work that fails gives its room back, and too long a queue is refused', async () => {
  const queue = queueOf(1);
  const { named, running } = jobs();
  await expect(queue(1, () => Promise.reject(new Error('bad file')))).rejects.toThrow('bad file');
  for (let count = 0; count <= 200; count++) void queue(1, named(`job ${count}`));
  expect(await running()).toEqual(['job 0']);
  await expect(queue(1, named('late'))).rejects.toMatchObject({ code: 'unavailable' });
});

test('an upload of unknown size counts as the largest', async () => {
  const queue = importQueue();
  const { named, end, running } = jobs();
  const hungUp = new AbortController().signal;
  const uploads = ['a', 'b', 'c', 'd'].map((name) => queue.enqueue(named(name), { hungUp }));
  expect(await running()).toEqual(['a', 'b', 'c']);
  for (const name of ['a', 'b', 'c', 'd']) await running().then(() => end(name));
  await Promise.all(uploads);
});
