// Databases, queues and processes are removed when their scope ends, also after a failure or Ctrl-C.
type Cleanup = () => unknown;

const pending: Cleanup[] = [];

export function onLeaving(cleanup: Cleanup) {
  pending.push(cleanup);
}

async function unwind(keep: number) {
  while (pending.length > keep) {
    try {
      await pending.pop()?.();
    } catch (error) {
      console.error(`Could not clean up: ${String(error)}`);
    }
  }
}

let unwinding = Promise.resolve();

/** Calls take turns, because Ctrl-C also fails the work in hand, whose scopes then end. */
export const cleanUp = (keep = 0) => (unwinding = unwinding.then(() => unwind(keep)));

export async function scoped<T>(work: () => Promise<T>): Promise<T> {
  const outer = pending.length;
  try {
    return await work();
  } finally {
    await cleanUp(outer);
  }
}
