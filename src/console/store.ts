import { useLayoutEffect, useState } from 'preact/hooks';

interface Store<T> {
  value: T;
  set(value: T): void;
  listeners: Set<(value: T) => void>;
}

/** A value that lives outside the component tree. */
export function store<T>(initial: T): Store<T> {
  return {
    value: initial,
    listeners: new Set(),
    set(value) {
      this.value = value;
      for (const listener of this.listeners) listener(value);
    },
  };
}

export function useStore<T>(source: Store<T>): T {
  const [, setSeen] = useState(source.value);
  useLayoutEffect(() => {
    setSeen(source.value);
    source.listeners.add(setSeen);
    return () => void source.listeners.delete(setSeen);
  }, [source]);
  return source.value;
}
