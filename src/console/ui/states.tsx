// What stands in for content: loading, empty and failed.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { FieldError } from '../../base/sentences/fields.js';
import { refresh } from '../api/client.js';
import { staleLoads, useLoad, type Loading, type Paged } from '../api/hooks.js';
import { findPlan } from '../api/plans.js';
import { isTransient, type Problem } from '../api/problem.js';
import { planLink, route } from '../route.js';
import { useStore } from '../store.js';
import { fieldErrorText, problemText } from '../text/facts.js';
import { say } from '../text/language.js';
import { periodOf, statusOf, titleOf } from '../text/plans.js';
import { word } from '../text/words.js';

interface ProblemNoteProps {
  problem?: Problem | null;
  /** What was tried, where the place does not tell. */
  about?: string;
  /** It is a kept record, not news, so a screen reader does not interrupt for it. */
  quiet?: boolean;
  children?: ComponentChildren;
}

export function ProblemNote({ problem, about, quiet, children }: ProblemNoteProps) {
  if (!problem) return null;
  const { code, errors = [], changes = [], planId, planKind } = problem;
  return (
    <div class="note bad" role={quiet ? undefined : 'alert'}>
      {about && <p>{about}</p>}
      <strong>{problemText(problem)}</strong>
      {code === 'invalid-request' && errors.map((error) => <p>{fieldErrorText(error as FieldError)}</p>)}
      {changes.length > 0 && <p>{say(['It is now:', '현재 저장된 내용:'])}</p>}
      {changes.map((change) => (
        <p>{change}</p>
      ))}
      {planId && planId !== route.value.params.id && <PlanInTheWay id={planId} kind={planKind} />}
      {children}
    </div>
  );
}

/** It is described in place, so that nobody has to leave a form to see it. */
function PlanInTheWay({ id, kind }: { id: string; kind?: string }) {
  const plan = useLoad(id, () => findPlan(id, kind)).data;
  if (!plan) return null;
  return (
    <p>
      {titleOf(plan)} · {periodOf(plan)} · {statusOf(plan)} <a href={planLink(id, plan.kind)}>{word('openPlan')}</a>
    </p>
  );
}

export const Spinner = () => (
  <p class="loading" role="status">
    {word('loading')}
  </p>
);

const TryAgain = () => (
  <button type="button" onClick={refresh}>
    {word('tryAgain')}
  </button>
);

/** Says that something on the page could not be brought up to date. While it shows, the page has no colour. */
export function StaleNote() {
  const [problem] = useStore(staleLoads);
  if (!problem) return null;
  return (
    <div class="note warn stale" role="status">
      <p>
        <strong>{say(['This page may be out of date.', '화면의 내용이 최신이 아닐 수 있습니다.'])}</strong>{' '}
        {problemText(problem)}
      </p>
      <TryAgain />
    </div>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }) => <div class="empty">{children}</div>;

export function Loaded<T>({ from, children }: { from: Loading<T>; children: (data: T) => ComponentChildren }) {
  if (from.problem) {
    return <ProblemNote problem={from.problem}>{isTransient(from.problem) && <TryAgain />}</ProblemNote>;
  }
  return from.data === undefined ? <Spinner /> : <>{children(from.data)}</>;
}

export interface ListProps<T> {
  from: Paged<T>;
  empty?: ComponentChildren;
}

export const Listed = <T,>({
  from,
  empty,
  children,
}: ListProps<T> & { children: (items: T[]) => ComponentChildren }) => (
  <>
    <Loaded from={from}>{(items) => (items.length > 0 ? children(items) : <Empty>{empty}</Empty>)}</Loaded>
    {from.more && (
      <button type="button" class="more" onClick={from.more}>
        {word('showMore')}
      </button>
    )}
  </>
);

interface ShortenedProps<T> {
  items: T[];
  atFirst: number;
  children: (shown: T[]) => ComponentChildren;
}

/** The first items of a list that is loaded whole, with a way to see more. */
export function Shortened<T>({ items, atFirst, children }: ShortenedProps<T>) {
  const [count, setCount] = useState(atFirst);
  const more = count < items.length ? () => setCount(3 * count) : undefined;
  return <Listed from={{ data: items.slice(0, count), more }}>{children}</Listed>;
}
