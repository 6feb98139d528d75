// Sentences that name the dates and amounts of a refusal.
import type { Problem } from '../../api/problem.js';
import { permitLabel } from '../../pages/balances/words.js';
import { formatDate, formatHours, formatLeave } from '../format.js';
import { inLanguage, type Phrase } from '../language.js';
import { kindName, leaveTypeName, outcomeName, statusName } from '../words.js';

/**
 * By code, or by `code/why`. `{name}` stands for the problem's value of that name, and `{name:date}` formats it. The
 * first phrase whose values are all there is used.
 */
export type Explanations = Partial<Record<Problem['code'] | `${Problem['code']}/${string}`, Phrase[]>>;

const FORMATS: Partial<Record<string, (value: never, hours: never) => string>> = {
  date: formatDate,
  days: formatLeave,
  hours: formatHours,
  permit: permitLabel,
  status: statusName,
  outcome: outcomeName,
  kind: kindName,
  type: leaveTypeName,
};

const PLACEHOLDER = /\{([\w.]+)(?::(\w+))?\}/g;

const valueAt = (problem: Problem, path: string) =>
  path.split('.').reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], problem);

export function explain(explanations: Explanations, problem: Problem): string | undefined {
  const { code, why = '' } = problem;
  const isComplete = (text: string) =>
    Array.from(text.matchAll(PLACEHOLDER)).every(([, path = '']) => valueAt(problem, path) != null);
  return [...(explanations[`${code}/${why}`] ?? []), ...(explanations[code] ?? [])]
    .map(inLanguage)
    .find(isComplete)
    ?.replace(PLACEHOLDER, (_, path: string, format: string | undefined) =>
      (FORMATS[format ?? ''] ?? String)(valueAt(problem, path) as never, valueAt(problem, `${path}Hours`) as never),
    );
}
