import { useEffect, useState } from 'preact/hooks';

/**
 * For an answer that is too costly to load on every refresh, as `useLoad` would. It is asked for whenever `occasion`
 * changes, unless that is false, and is undefined until it first comes.
 */
export function useOccasional<T>(occasion: string | false, load: () => Promise<T>, ifFailed: T): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    if (occasion === false) return;
    let isLatest = true;
    void load()
      .catch(() => ifFailed)
      .then((loaded) => isLatest && setAnswer(loaded));
    return () => void (isLatest = false);
  }, [occasion]);
  return answer;
}
