// What the menu asks the server: how much waits behind an entry, and whether a rare page has anything.
import { useEffect, useState } from 'preact/hooks';
import { api, revision } from '../api/client.js';
import { useOccasional } from '../api/occasional.js';
import type { PageEntry } from '../pages/index.js';
import { may, me } from '../session.js';
import { useStore } from '../store.js';

export interface Count {
  count: number;
  /** False if there may be more. */
  isComplete: boolean;
}

export const UNKNOWN: Count = { count: 0, isComplete: false };

const ATTENTION_EVERY_MS = 30_000;
/** Only an upgrade or an import makes a kept grant. */
const CHANGE_KEPT_GRANTS = ['kept-grants', 'files'];

const useCount = (occasion: string | false, load: () => Promise<Count>) => useOccasional(occasion, load, UNKNOWN);

/** Rises at this pace while the tab is in view. It rests while `everyMs` is 0. */
function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (everyMs === 0) return;
    const timer = setInterval(() => document.hidden || setTicks((last) => last + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return ticks;
}

async function countAttention(): Promise<Count> {
  const counts = Object.values(await api.get('/v1/counts/attention'));
  return { count: counts.reduce((sum, count) => sum + count, 0), isComplete: true };
}

const hasAnyNotice = async () => (await api.get('/v1/leave-notices', { limit: 1 })).items.length > 0;

const hasSomething = (answer?: Count) => answer !== undefined && (answer.count > 0 || !answer.isComplete);

/** `counts` are by path. `hidden` are the paths of the rare pages that have nothing. */
export function useMenuCounts(current?: PageEntry) {
  const path = current?.path ?? '';
  const refreshes = useStore(revision);
  const ticks = useTicks(may('manage') && !current?.live ? ATTENTION_EVERY_MS : 0);
  // On a page that does not refresh by itself, a refresh follows something that the person did.
  const visitOrChange = current?.live ? path : `${path} ${refreshes}`;

  const attention = useCount(may('manage') && `${path} ${refreshes} ${ticks}`, countAttention);
  const overdrafts = useCount(may('read-all') && visitOrChange, () => api.get('/v1/counts/overdrafts'));
  const keptGrants = useCount(may('manage') && (CHANGE_KEPT_GRANTS.includes(path) ? visitOrChange : ''), () =>
    api.get('/v1/counts/kept-grants'),
  );
  const hasNotices = useOccasional(!may('manage') && me().employeeId !== null && path, hasAnyNotice, true);

  const counts: Partial<Record<string, Count>> = { attention, overdrafts, 'kept-grants': keptGrants };
  const hidden = [
    !hasSomething(overdrafts) && 'overdrafts',
    !hasSomething(keptGrants) && 'kept-grants',
    !may('manage') && !hasNotices && 'notices',
  ].filter((each) => each !== false);
  return { counts, hidden };
}
