import { useEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../store.js';
import { revision } from './client.js';

/**
 * For an answer that is too costly to load on every refresh, as `useLoad` would. It is asked for whenever `occasion`
 * changes, unless that is false, and at the next refresh if it failed. It is undefined until it first comes.
 */
export function useOccasional<T>(occasion: string | false, load: () => Promise<T>, ifFailed: T): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const asked = useRef<{ occasion: string; hasFailed: boolean } | null>(null);
  useEffect(() => {
    if (occasion === false) asked.current = null;
    if (occasion === false || (asked.current?.occasion === occasion && !asked.current.hasFailed)) return;
    const asking = { occasion, hasFailed: false };
    asked.current = asking;
    void load()
      .catch(() => {
        asking.hasFailed = true;
        return ifFailed;
      })
      .then((loaded) => asked.current === asking && setAnswer(loaded));
  }, [occasion, useStore(revision)]);
  return answer;
}
