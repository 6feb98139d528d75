interface QueueLimits {
  /** What the weights of the running work may add up to. */
  capacity: number;
  maxWaiting: number;
  /** For work that finds the queue full, or is given up while it waits. */
  refusal: () => Error;
}

/** Runs work in order of arrival, while there is room for it. */
export function weightedQueue({ capacity, maxWaiting, refusal }: QueueLimits) {
  const waiting = new Set<{ weight: number; start: () => void }>();
  let room = capacity;

  function startNext(): void {
    for (const next of waiting) {
      if (next.weight > room) return;
      room -= next.weight;
      waiting.delete(next);
      next.start();
    }
  }

  return async <T>(weight: number, work: () => Promise<T>, givenUp?: AbortSignal): Promise<T> => {
    if (waiting.size >= maxWaiting || givenUp?.aborted) throw refusal();
    await new Promise<void>((start, reject) => {
      const place = { weight, start };
      givenUp?.addEventListener('abort', () => {
        if (!waiting.delete(place)) return;
        reject(refusal());
        startNext();
      });
      waiting.add(place);
      startNext();
    });
    try {
      return await work();
    } finally {
      room += weight;
      startNext();
    }
  };
}
