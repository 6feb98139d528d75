// Keeping one caller's load from the others.
import { finished } from 'node:stream/promises';
import type { Request, Response } from 'express';
import { byDeadline, PATIENCE_MS } from '../base/database/database.js';
import { unavailable } from '../base/database/failures.js';
import { weightedQueue } from '../base/weighted-queue.js';

/** For all who have shown a key. Whatever is open to anyone has a shedder of its own, so a flood there takes none of these. */
export const MAX_IN_FLIGHT = 1000;

export type Shedder = <T>(work: () => Promise<T> | T) => Promise<T>;

/**
 * Refuses work past a limit rather than queueing it without bound. It counts work and not connections: a caller who
 * hangs up leaves the work running, and one who is slow to send a body has not started any.
 */
export function loadShedder(limit = MAX_IN_FLIGHT): Shedder {
  let inFlight = 0;
  return async (work) => {
    if (inFlight >= limit) throw unavailable();
    inFlight++;
    try {
      return await work();
    } finally {
      inFlight--;
    }
  };
}

/** Far more than a process has connections. Only senders who hang up, or do not wait for answers, can reach it. */
const MAX_SHARING = 20_000;

/**
 * Looks values up by key. Those who ask while a query runs share the next one, so a flood of made-up credentials takes
 * one database connection, and a good one among them waits for two queries at most.
 */
export function sharedRead<Value>(read: (keys: string[]) => Promise<Map<string, Value>>) {
  const shed = loadShedder(MAX_SHARING);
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

/**
 * Lets a request wait for its turn, or refuses it, before its body takes any memory. `serve` reads that body and runs the
 * handler. `bytes` is its size, unless it comes in chunks or compressed.
 */
export type Queue = <T>(serve: () => Promise<T>, request: { bytes?: number; hungUp: AbortSignal }) => Promise<T>;

export async function inQueue<T>(queue: Queue, serve: () => Promise<T>, request: Request, response: Response) {
  const hangUp = new AbortController();
  if (response.destroyed) hangUp.abort();
  response.once('close', () => hangUp.abort());
  const length = request.get('content-encoding') ? undefined : request.get('content-length');
  try {
    return await queue(serve, { bytes: length ? Number(length) : undefined, hungUp: hangUp.signal });
  } catch (error) {
    // On a connection that is to close, an answer that comes before the end of the body is lost in a broken pipe.
    if (!response.shouldKeepAlive) await finished(request.resume()).catch(() => undefined);
    throw error;
  }
}

export const EMPLOYEE_REQUESTS_A_MINUTE = 300;
/** Well under the database pool's size. */
export const EMPLOYEE_REQUESTS_AT_ONCE = 3;

/** Gives each employee one queue, whichever of their keys, tokens and sessions a request comes with. */
export function employeeQueues(): (employeeId: string) => Queue {
  const limits = { capacity: EMPLOYEE_REQUESTS_AT_ONCE, maxWaiting: EMPLOYEE_REQUESTS_A_MINUTE, refusal: unavailable };
  const active = new Map<string, { run: ReturnType<typeof weightedQueue>; requests: number }>();

  return (employeeId) =>
    async (serve, { hungUp }) => {
      const queue = active.get(employeeId) ?? { run: weightedQueue(limits), requests: 0 };
      active.set(employeeId, queue);
      queue.requests++;
      try {
        return await queue.run(1, serve, hungUp);
      } finally {
        if (--queue.requests === 0) active.delete(employeeId);
      }
    };
}

const REFUSAL_GAP_MS = 2;
const REFUSALS_AT_ONCE = 250;
const LONGEST_PAUSE_MS = 3000;

/**
 * Gives how long to hold back each refusal of a stranger, which is not at all until they come in a flood. Node accepts one
 * connection in a turn of its loop, so strangers who are answered and ask again at once would keep new callers out.
 */
export function refusalPacer(now = () => performance.now()): () => number {
  let lastAt = -Infinity;
  return () => {
    const at = now();
    const earliest = at - REFUSALS_AT_ONCE * REFUSAL_GAP_MS;
    lastAt = Math.min(Math.max(lastAt, earliest) + REFUSAL_GAP_MS, at + LONGEST_PAUSE_MS);
    return Math.max(0, lastAt - at);
  };
}
