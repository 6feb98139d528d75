// The plan that a mapping builds from a sender's form.
import { issuesOf } from '../../base/fields.js';
import { integerAsText } from '../../base/json.js';
import { distinct } from '../../base/lists.js';
import { Unreadable, type CellReader } from '../../files/cells/cell.rules.js';
import { readDate, readDates, readTime } from '../../files/cells/dates.rules.js';
import { readNumber, readWord } from '../../files/cells/values.rules.js';
import type { Kind } from '../../plans/kind.js';
import { valueAt, type Pointer } from './pointers.rules.js';

export interface PlanLayout {
  kind: string;
  fields: Record<string, Pointer[]>;
  required: string[];
}

const faultsOf = ({ input }: Kind, given: object) => {
  const { error } = input.safeParse(given);
  return error ? issuesOf(error) : [];
};

/** A message names its employee, and the plan that it changes by that plan's document. */
export const requiredFieldsOf = (kind: Kind) =>
  distinct([
    'employeeId',
    ...faultsOf(kind, {}).map(({ path }) => (path === kind.targeting?.field ? 'original' : path)),
  ]);

export function isFieldOf(kind: Kind, field: string): boolean {
  if (field === 'employeeId') return true;
  if (field === 'original') return kind.targeting !== undefined;
  if (field === 'approvalId' || field === 'requestApproval') return false;
  return !faultsOf(kind, { [field]: null }).some(({ message }) => message === 'is not a known field');
}

/** By the end of a field's name. */
const READERS: [RegExp, CellReader][] = [
  [/date$/i, readDate],
  [/dates$/i, readDates],
  [/Time$/, readTime],
  [/(Days|Hours|Minutes)$/, readNumber],
  [/part$/i, readWord({ am: ['오전', '오전반차'], pm: ['오후', '오후반차'], '': ['종일'] })],
];
/** Nothing that a reader takes is longer, and a longer text could stall it. */
const LONGEST_VALUE = 20_000;

/** A value that cannot be read stays as it came, so that the submission's own rules refuse it by name. */
function readValue(field: string, value: unknown): unknown {
  const read = READERS.find(([name]) => name.test(field))?.[1];
  if (read === readDates && Array.isArray(value))
    return value.length > 0 ? value.map((date) => (Array.isArray(date) ? date : readValue('date', date))) : undefined;
  const text = integerAsText(value);
  if (!read || typeof text !== 'string' || text.length > LONGEST_VALUE) return text;
  const result = read(text, {});
  return result instanceof Unreadable ? value : result;
}

/** Nothing unless every required field has a value. */
export function planIn(root: unknown, { kind, fields, required }: PlanLayout): object | undefined {
  const given = Object.entries(fields).flatMap(([field, pointers]) => {
    const value = valueAt(root, ...pointers);
    return value === undefined ? [] : [[field, readValue(field, value)] as const];
  });
  const plan = Object.fromEntries(given);
  return required.every((field) => field in plan) ? { kind, ...plan } : undefined;
}
