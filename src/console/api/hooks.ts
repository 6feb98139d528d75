import { useEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../store.js';
import { credential, get, getAll, problemOf, refresh, revision, type Problem } from './client.js';
import { queryOf, type Query } from './paths.js';
import type { Page } from './types.js';

export interface Loading<T> {
  data?: T;
  problem?: Problem;
}

/** Loads what `name` stands for. A refresh keeps the old answer on screen; another name never shows it. */
export function useLoad<T>(name: string, load: () => Promise<T>): Loading<T> {
  const [result, setResult] = useState<Loading<T> & { name: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setResult({ name, data }),
      (error: unknown) => wanted && setResult({ name, problem: problemOf(error) }),
    );
    return () => void (wanted = false);
  }, [name, useStore(revision)]);
  return result?.name === name ? result : {};
}

const shared = new Map<string, Promise<unknown>>();
for (const source of [revision, credential]) source.listeners.add(() => shared.clear());

export const useGet = <T>(path: string, query: Query = {}) => useLoad(path + queryOf(query), () => get<T>(path, query));

/** For what many rows look up: one request serves all that ask while it is under way. */
export const useSharedGet = <T>(path: string) =>
  useLoad(path, () => {
    const answer = shared.get(path) ?? get(path).finally(() => shared.delete(path));
    shared.set(path, answer);
    return answer as Promise<T>;
  });

export const useAll = <T>(path: string, query: Query = {}) =>
  useLoad(path + queryOf(query), () => getAll<T>(path, query));

export interface Paged<T> extends Loading<T[]> {
  more?: () => void;
}

const PAGE_SIZE = 50;

/**
 * The first pages of a list, read again as a whole on a refresh.
 * A query that moves with the clock is given as a function, with a `name` that does not move.
 */
export function usePaged<T>(path: string, query: Query | (() => Query) = {}, name?: string): Paged<T> {
  const queryNow = () => (typeof query === 'function' ? query() : query);
  name ??= path + queryOf(queryNow());
  const wanted = useRef({ name, count: PAGE_SIZE });
  if (wanted.current.name !== name) wanted.current = { name, count: PAGE_SIZE };

  const { data, problem } = useLoad(name, async () => {
    const { count } = wanted.current;
    const filters = queryNow();
    const list: Page<T> = { items: [], next: null };
    do {
      const limit = Math.min(count - list.items.length, 1000);
      const page = await get<Page<T>>(path, { ...filters, limit, cursor: list.next });
      list.items.push(...page.items);
      list.next = page.next;
    } while (list.next && list.items.length < count);
    return list;
  });
  const more = () => {
    wanted.current.count = 2 * (data?.items.length ?? PAGE_SIZE);
    refresh();
  };
  return { data: data?.items, problem, more: data?.next ? more : undefined };
}

/** Work that a person starts: it runs once at a time, and keeps its refusal for display. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const running = useRef(false);
  const run = (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work()
      .then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
      )
      .finally(() => (running.current = false));
  };
  return { ...state, run };
}

/** `value`, once it has stopped changing. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 250);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
