// Keeps a form from replacing what someone else has saved since the person saw the record.
import { useState } from 'preact/hooks';
import { readTagged } from './client.js';
import { Refusal } from './problem.js';
import type { Answer, Params, Path } from './routes.js';

/** The server writes a record's fields in one order. */
export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** For a form whose `describe` puts all that it replaces into words. */
export const changesOf =
  <Seen>(describe: (record: Seen) => string) =>
  (seen: Seen, latest: Seen) =>
    describe(seen) === describe(latest) ? [] : [describe(latest)];

/** `opened` is what the form began from, and undefined if it adds a record. `seen` follows what the person is told. */
export function useSeen<P extends Path, Opened extends Partial<Answer<P>> | undefined>(
  path: P,
  params: Params<P>,
  opened: Opened,
) {
  const [told, setTold] = useState<{ opened: Opened; latest: Answer<P> }>();
  const seen = told && isSame(told.opened, opened) ? told.latest : opened;

  /**
   * Gives the options of the request that saves, by which the server refuses any later change. `changesIn` words what
   * has changed of the parts that the form replaces. Those changes are refused once, and then count as seen.
   */
  async function precondition(
    changesIn: (seen: NonNullable<Opened> | Answer<P>, latest: Answer<P>) => string[] | Promise<string[]>,
  ): Promise<{ latest: Answer<P> | Extract<Opened, undefined>; etag?: string; onlyIfNew?: boolean }> {
    if (!seen) return { latest: undefined as Extract<Opened, undefined>, onlyIfNew: true };
    const { record: latest, etag } = await readTagged(path, params);
    const changes = await changesIn(seen, latest);
    if (changes.length === 0) return { latest, etag };
    setTold({ opened, latest });
    throw new Refusal({ code: 'stale-version', why: 'changed', changes });
  }

  return { seen, precondition };
}
