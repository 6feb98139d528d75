// Progress goes to standard error, and only if that is a terminal.
import { Presets, SingleBar } from 'cli-progress';

async function withBar<Result>(format: string, total: number, work: (bar: SingleBar) => Promise<Result>) {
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

export const eachWithProgress = <Item>(label: string, items: Item[], work: (item: Item) => Promise<void>) =>
  withBar(`${label} {bar} {value}/{total}, {eta_formatted} left`, items.length, async (bar) => {
    for (const item of items) {
      await work(item);
      bar.increment();
    }
  });

/** For one long call. The server tells nothing until it is done, so this shows the time and claims no share. */
export const whileWaiting = <Result>(label: string, work: () => Promise<Result>) =>
  withBar(`${label} {duration_formatted}`, 1, work);
