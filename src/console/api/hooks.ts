import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { store, useStore } from '../store.js';
import { api, readList, refresh, revision } from './client.js';
import { isTransient, problemOf, type Problem } from './problem.js';
import type { Argument, Item, ListPath, Params, Path } from './routes.js';

export interface Loading<T> {
  data?: T;
  problem?: Problem;
  /** Why `data` could not be brought up to date. */
  stale?: Problem;
}

/** For each load whose answer on screen could not be brought up to date, the cause. */
export const staleLoads = store<Problem[]>([]);

function useStaleness(problem: Problem | undefined): void {
  useLayoutEffect(() => {
    if (!problem) return;
    staleLoads.set([...staleLoads.value, problem]);
    return () => staleLoads.set(staleLoads.value.filter((other) => other !== problem));
  }, [problem]);
}

interface Result<T> extends Loading<T> {
  name: string;
  turn: number;
}

/**
 * Loads what `name` stands for. A refresh keeps the old answer on screen, also while the server is away. Another name
 * never shows it.
 */
export function useLoad<T>(name: string, load: () => Promise<T>): Loading<T> {
  const [result, setResult] = useState<Result<T>>();
  const turns = useRef(0);
  useEffect(() => {
    const turn = ++turns.current;
    // An answer counts until a later one is in, or a slow link would never catch up with the refreshes.
    const settle = ({ data, problem }: Loading<T>) =>
      setResult((last) => {
        if (last && last.turn > turn) return last;
        const keepsOld = problem && isTransient(problem) && last?.name === name;
        return { name, turn, problem, data: keepsOld ? last.data : data };
      });
    load().then(
      (data) => settle({ data }),
      (error: unknown) => {
        const problem = problemOf(error);
        // Signing in again refreshes the screen.
        if (problem.code !== 'signed-out') settle({ problem });
      },
    );
  }, [name, useStore(revision)]);

  const { data, problem } = result?.name === name ? result : {};
  useStaleness(data === undefined ? undefined : problem);
  return data === undefined ? { problem } : { data, stale: problem };
}

export const useAnswer = <P extends Path>(path: P, ...params: Argument<Params<P>>) =>
  useLoad(JSON.stringify([path, params]), () => api.get(path, ...params));

/** Every item of a list. */
export const useItems = <P extends ListPath>(path: P, ...params: Argument<Params<P>>) =>
  useLoad(JSON.stringify([path, params]), () => api.all(path, ...params));

export interface Paged<T> extends Loading<T[]> {
  more?: () => void;
}

const PAGE_SIZE = 50;

/** The first items of what `name` stands for, read again as a whole on a refresh. */
export function useFirst<T>(name: string, read: (count: number) => Promise<{ items: T[]; next: unknown }>): Paged<T> {
  const wanted = useRef({ name, count: PAGE_SIZE });
  if (wanted.current.name !== name) wanted.current = { name, count: PAGE_SIZE };
  const { data, ...state } = useLoad(name, () => read(wanted.current.count));
  const more = () => {
    wanted.current.count *= 2;
    refresh();
  };
  return { ...state, data: data?.items, more: data?.next ? more : undefined };
}

/** The first pages of a list, with a way to ask for more. */
export const usePages = <P extends ListPath>(path: P, ...[params]: Argument<Params<P>>): Paged<Item<P>> =>
  useFirst(JSON.stringify([path, params]), (count) => readList(path, params, count));

/** Refreshes the screen at this pace, and on coming back to the tab. It rests while the tab is hidden, or `everyMs` is 0. */
export function usePolling(everyMs: number): void {
  useEffect(() => {
    if (everyMs === 0) return;
    const poll = () => document.hidden || refresh();
    const timer = setInterval(poll, everyMs);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [everyMs]);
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
export function useSettled<T>(value: T, afterMs = 250): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), afterMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
