// What became of the items of a bulk action: a summary, and first those that still need the person.
import type { Problem } from '../api/problem.js';
import { formatNumber } from '../text/format.js';
import { translator } from '../text/language.js';
import { keepRefusal } from './kept-refusals.js';
import { ProblemNote } from './states.js';
import { announce } from './toast.js';

const t = translator({
  refused: ['Refused: {count}', '처리 불가 {count}건'],
  unknown: ['No answer, so perhaps done: {count}', '처리 여부 확인 불가 {count}건'],
  notDone: ['Not resolved: {count}', '미해결 {count}건'],
  notSent: ['Not sent: {count}', '미진행 {count}건'],
  done: ['Done: {count}', '완료 {count}건'],
});

const ORDER = ['refused', 'unknown', 'notDone', 'notSent', 'done'] as const;

export interface Result {
  name: string;
  is: (typeof ORDER)[number];
  report?: string;
  problem?: Problem;
}

const groupsOf = (results: Result[]) =>
  ORDER.flatMap((is) => {
    const members = results.filter((result) => result.is === is);
    return members.length > 0 ? { is, members, title: t(is, { count: formatNumber(members.length) }) } : [];
  });

const summaryOf = (results: Result[]) =>
  groupsOf(results)
    .map(({ title }) => title)
    .join(' · ');

function Line({ result: { name, is, report, problem } }: { result: Result }) {
  if (problem) return <ProblemNote about={name} problem={problem} quiet />;
  return (
    <p class={is === 'notDone' ? 'note warn' : undefined}>
      <strong>{name}</strong> {report}
    </p>
  );
}

export const Results = ({ results }: { results: Result[] }) => (
  <>
    <p class={results.every(({ is }) => is === 'done') ? 'note good' : 'note warn'} role="alert">
      <strong>{summaryOf(results)}</strong>
    </p>
    <div class="results" tabIndex={0}>
      {groupsOf(results).map(({ is, members, title }, index) => (
        <details key={is} class="result-group" open={index === 0 || (is !== 'done' && is !== 'notSent')}>
          <summary>{title}</summary>
          {members.map((result) => (
            <Line result={result} />
          ))}
        </details>
      ))}
    </div>
  </>
);

/** For when the dialog is no longer there to say it. */
export function reportOutside(action: string, results: Result[]): void {
  for (const { name, problem } of results) if (problem) keepRefusal(name, problem);
  if (results.length > 1) announce(`${action} — ${summaryOf(results)}`);
  else if (results[0]?.report) announce(results[0].report);
}
