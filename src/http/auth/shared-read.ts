import { byDeadline, PATIENCE_MS } from '../../base/database/database.js';
import { loadShedder } from '../overload.js';

/** Far more than a process has connections. Only senders who hang up, or do not wait for answers, can reach it. */
const MAX_WAITING = 20_000;

/**
 * Looks values up by key. Those who ask while a query runs share the next one, so a flood of made-up credentials takes
 * one database connection, and a good one among them waits for two queries at most.
 */
export function sharedRead<Value>(read: (keys: string[]) => Promise<Map<string, Value>>) {
  const shed = loadShedder(MAX_WAITING);
  let running: Promise<unknown> = Promise.resolve();
  let next: { keys: Set<string>; found: Promise<Map<string, Value>> } | undefined;

  function gather() {
    const keys = new Set<string>();
    const found = running.then(() => {
      next = undefined;
      return byDeadline(read([...keys]), Date.now() + PATIENCE_MS);
    });
    running = found.catch(() => undefined);
    return { keys, found };
  }

  return (key: string) =>
    shed(async () => {
      next ??= gather();
      next.keys.add(key);
      return (await next.found).get(key);
    });
}
