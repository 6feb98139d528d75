// What stands in for content: loading, empty and failed.
import type { ComponentChildren } from 'preact';
import { refresh, type Problem } from '../api/client.js';
import type { Loading, Paged } from '../api/hooks.js';
import { planLink } from '../route.js';
import { detailOf, meaningOf } from '../text/problems.js';
import { faultText } from '../text/server-text.js';
import { fieldName, word } from '../text/words.js';

export function ProblemNote({ problem, children }: { problem?: Problem; children?: ComponentChildren }) {
  if (!problem) return null;
  const detail = detailOf(problem);
  return (
    <div class="note bad" role="alert">
      <strong>{meaningOf(problem)}</strong>
      {detail && <p lang="en">{detail}</p>}
      {problem.code === 'invalid-request' &&
        problem.errors?.map(({ path, message }) => (
          <p>
            {path && `${fieldName(path)}: `}
            {faultText(message)}
          </p>
        ))}
      {problem.planId && <a href={planLink(problem.planId)}>{word('openPlan')}</a>}
      {children}
    </div>
  );
}

export const Spinner = () => (
  <p class="loading" role="status">
    {word('loading')}
  </p>
);

export const Empty = ({ children }: { children: ComponentChildren }) => <div class="empty">{children}</div>;

const PASSING = ['unreachable', 'unavailable', 'rate-limited', 'internal'];

export function Loaded<T>({ from, children }: { from: Loading<T>; children: (data: T) => ComponentChildren }) {
  if (from.problem) {
    return (
      <ProblemNote problem={from.problem}>
        {PASSING.includes(from.problem.code) && <button onClick={refresh}>{word('tryAgain')}</button>}
      </ProblemNote>
    );
  }
  return from.data === undefined ? <Spinner /> : <>{children(from.data)}</>;
}

interface ListedProps<T> {
  from: Paged<T>;
  empty: ComponentChildren;
  children: (items: T[]) => ComponentChildren;
}

export const Listed = <T,>({ from, empty, children }: ListedProps<T>) => (
  <>
    <Loaded from={from}>{(items) => (items.length > 0 ? children(items) : <Empty>{empty}</Empty>)}</Loaded>
    {from.more && (
      <button class="more" onClick={from.more}>
        {word('showMore')}
      </button>
    )}
  </>
);
