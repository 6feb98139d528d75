// Progress goes to standard error, and only if that is a terminal.
import { setTimeout as sleep } from 'node:timers/promises';
import cliProgress, { Presets, SingleBar, type Options } from 'cli-progress';
import type { WorkName } from '../jobs/progress.js';
import { v1, type Client } from './client.js';

const POLL_MS = 500;

async function withBar<Result>(format: Options['format'], total: number, work: (bar: SingleBar) => Promise<Result>) {
  // Line wrapping is left alone, because a Ctrl-C would leave it switched off.
  const bar = new SingleBar(
    { format, clearOnComplete: true, linewrap: true, gracefulExit: false },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  try {
    return await work(bar);
  } finally {
    bar.stop();
  }
}

function show(bar: SingleBar, { done, total }: { done: number; total: number }): void {
  bar.setTotal(total);
  bar.update(done);
}

export const eachWithProgress = <Item>(label: string, items: Item[], work: (item: Item) => Promise<void>) =>
  withBar(`${label} {bar} {value}/{total}, {eta_formatted} left`, items.length, async (bar) => {
    for (const item of items) {
      await work(item);
      bar.increment();
    }
  });

/** For work that counts its own steps. */
export const withSteps = <Result>(
  label: string,
  work: (report: (done: number, total: number) => void) => Promise<Result>,
) => withBar(`${label} {bar} {value}/{total}`, 1, (bar) => work((done, total) => show(bar, { done, total })));

/** For one long call. The server tells nothing until it is done, so this shows the time and claims no share. */
export const whileWaiting = <Result>(label: string, work: () => Promise<Result>) =>
  withBar(`${label} {duration_formatted}`, 1, work);

/** For a call whose steps the server reports. Until it does, this too shows only the time. */
export function followProgress<Result>(api: Client, work: WorkName, label: string, call: () => Promise<Result>) {
  const format: Options['format'] = (options, params, payload: object) => {
    const line = params.total > 0 ? '{bar} {value}/{total}, {duration_formatted}' : '{duration_formatted}';
    return cliProgress.Format.Formatter({ ...options, format: `${label} ${line}` }, params, payload);
  };
  return withBar(format, 0, async (bar) => {
    const answered = new AbortController();
    const { signal } = answered;
    const follow = async () => {
      while (process.stderr.isTTY) {
        await sleep(POLL_MS, undefined, { signal });
        type Listed = { items: { work: WorkName; done: number; total: number }[] };
        const listed = await api.call<Listed>('GET', v1('progress'), { signal }).catch(() => undefined);
        const newest = listed?.items.findLast((item) => item.work === work);
        if (newest) show(bar, newest);
      }
    };
    // It ends by being aborted.
    follow().catch(() => undefined);
    return call().finally(() => answered.abort());
  });
}
