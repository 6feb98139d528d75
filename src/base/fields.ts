// The field types that every input schema is made of.
import { z } from 'zod';
import { ALL_TIME, TIME_OF_DAY, toInstant } from './dates.js';
import { integerAsText } from './json.js';
import { invalidRequest, withMessage, type Complaint } from './problem.js';
import { describeFieldFault, namesItsValue, type FieldError, type FieldFault } from './sentences/fields.js';
import { toDays, toUnits } from './units.js';

export const MAX_ID_LENGTH = 128;
export const MAX_REASON_LENGTH = 2000;
const MAX_DAYS = 10_000;
const REQUIRED = describeFieldFault({ code: 'required' });

const atMost = (max: number) => (value: string) => value.length <= max || Array.from(value).length <= max;

/** Zod keeps the `params` of a `refine` only, so the fault of any other check is found again by its message. */
const faultsByMessage = new Map<string, FieldFault>([[REQUIRED, { code: 'required' }]]);

/** The message of a check that is no `refine`, such as a `regex`. Call it where the schema is made. */
export function advice(complaint: Complaint): string {
  const { message, ...fault } = withMessage(complaint);
  faultsByMessage.set(message, fault);
  return message;
}

const unlessMissing = (message: string) => (issue: { input?: unknown }) =>
  issue.input === undefined ? REQUIRED : message;
const expected = (what: string) => unlessMissing(`must be ${what}`);

/** The options of a `refine`, with the code that its error has. */
export function fault(complaint: Complaint) {
  const { message, ...params } = withMessage(complaint);
  return { error: message, params };
}

/** For a `superRefine`: gives the way to refuse one field, by its name or path. An empty path is the whole value. */
export const refuserIn = (context: z.RefinementCtx) => (field: string | PropertyKey[], complaint: Complaint) => {
  const { error, params } = fault(complaint);
  context.addIssue({ code: 'custom', path: [field].flat(), message: error, params });
};

const tooLong = (limit: number) => fault({ code: 'too-long', limit });

function tidy(value: unknown): unknown {
  if (typeof value !== 'string') return integerAsText(value);
  const text = value.trim();
  // Normalising takes quadratic time, and could not bring this much within the limit.
  return text.length > 8 * MAX_ID_LENGTH ? text : text.normalize('NFC');
}

/** An id or name that someone else chose. */
export const externalId = z.preprocess(
  tidy,
  z
    .string({ error: expected('text or an integer') })
    .min(1, 'must not be blank')
    .refine(atMost(MAX_ID_LENGTH), tooLong(MAX_ID_LENGTH))
    .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), fault({ code: 'malformed', why: 'hidden-character' }))
    .meta({ maxLength: MAX_ID_LENGTH }),
);

/** A URL may have a stray % in its user name or password, but no client can send that. */
export function canDecodeCredentials(url: string): boolean {
  const { username, password } = new URL(url);
  try {
    return Boolean(decodeURIComponent(`${username}:${password}`));
  } catch {
    return false;
  }
}

/** One bare address, which is safe in a mail's header. A domain without a dot is most likely a slip. */
export const emailAddress = z
  .string({ error: expected('an e-mail address') })
  .trim()
  .max(MAX_ID_LENGTH, { abort: true })
  .refine((text) => z.regexes.html5Email.test(text) && /@.+\./.test(text), fault({ code: 'not-an-address' }))
  .meta({ format: 'email' });

/** A check that PostgreSQL can hold the text. */
export const storable = z.refine<string>(
  (text) => text.isWellFormed() && !text.includes('\0'),
  fault({ code: 'malformed', why: 'broken-character' }),
);

export const freeText = z
  .string({ error: expected('text') })
  .refine((text) => text.trim() !== '', fault({ code: 'required', message: 'must not be blank' }))
  .refine(atMost(MAX_REASON_LENGTH), tooLong(MAX_REASON_LENGTH))
  .check(storable)
  .meta({ maxLength: MAX_REASON_LENGTH });

export const isoDate = z.iso
  .date({ error: unlessMissing(advice({ code: 'malformed', why: 'date' })), abort: true })
  .refine((date) => date >= ALL_TIME.startDate && date <= ALL_TIME.endDate, fault({ code: 'malformed', why: 'years' }));

const FIRST_INSTANT = Date.parse(ALL_TIME.startDate);
const LAST_INSTANT = Date.parse(ALL_TIME.endDate);

/** A bound to compare with, given back in UTC. RFC 3339 has years and offsets that PostgreSQL refuses. */
export const instant = z.preprocess(
  (value) => (typeof value === 'string' ? value.toUpperCase() : value),
  z.iso
    .datetime({ offset: true, abort: true, error: unlessMissing(advice({ code: 'malformed', why: 'instant' })) })
    .overwrite((text) => toInstant(Math.min(Math.max(Date.parse(text), FIRST_INSTANT), LAST_INSTANT))),
);

export const year = z
  .int({ error: unlessMissing(advice({ code: 'malformed', why: 'year' })) })
  .min(1900)
  .max(2999);

export const firstOfMonth = z
  .string({ error: expected('the first of a month, such as 03-01') })
  .regex(/^(0[1-9]|1[0-2])-01$/, advice({ code: 'malformed', why: 'first-of-month' }));

export const timeOfDay = z
  .string({ error: expected('a time, as HH:MM') })
  .regex(TIME_OF_DAY, advice({ code: 'malformed', why: 'time' }));

export const signedDays = z
  .number({ error: expected('a number') })
  .min(-MAX_DAYS)
  .max(MAX_DAYS)
  .refine((days) => toDays(toUnits(days)) === days, fault({ code: 'too-precise' }));

export const days = signedDays.min(0, 'must not be negative');

/** Null and blank both arrive as null; a field left out stays undefined. */
export const optional = <T extends z.ZodType>(schema: T) =>
  z
    .preprocess((value) => (typeof value === 'string' && value.trim() === '' ? null : value), schema.nullable())
    .optional();

/** In a query or a setting, where it comes as text. */
export function wholeNumber(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
}

/** A year in a query, where it comes as text. */
export const yearParameter = optional(z.coerce.number().pipe(year));

const trueOrFalse = z.stringbool({ error: advice({ code: 'malformed', why: 'true-or-false' }) });

/** A filter in a query. Left blank, it keeps everything. */
export const booleanFilter = optional(trueOrFalse);

/** A switch in a query. Not `optional`, which would take a bare ?dryRun for "no", and make the change in earnest. */
export const flag = trueOrFalse.optional();

/** A check of a query that has both `from` and `to`. */
export const fromThenTo = z.refine<{ from: string; to: string }>(({ from, to }) => from <= to, {
  path: ['to'],
  ...fault({ code: 'not-before', other: 'from' }),
});

/** One of `words` in any letter case, given back as spelt here. */
export function anyCase<const Words extends readonly string[]>(words: Words) {
  const byLowerCase = new Map(words.map((word) => [word.toLowerCase(), word]));
  return z.preprocess(
    (value) => (typeof value === 'string' ? (byLowerCase.get(value.trim().toLowerCase()) ?? value) : value),
    z.enum(words, { error: expected(`one of ${words.join(', ')}`) }),
  );
}

const FAULTS_OF_TYPES: Partial<Record<string, FieldFault>> = {
  string: { code: 'malformed', why: 'text' },
  number: { code: 'malformed', why: 'number' },
  int: { code: 'malformed', why: 'whole-number' },
  boolean: { code: 'malformed', why: 'true-or-false' },
  array: { code: 'malformed', why: 'list' },
};

function faultOf(issue: z.core.$ZodIssue): FieldFault {
  if (issue.code === 'custom' && issue.params) return issue.params as FieldFault;
  const advised = faultsByMessage.get(issue.message);
  switch (issue.code) {
    case 'too_big': {
      const limit = Number(issue.maximum);
      if (issue.origin === 'array') return { code: 'too-big', why: 'items', limit };
      return issue.origin === 'string' ? { code: 'too-long', limit } : { code: 'too-big', limit };
    }
    case 'too_small': {
      const limit = Number(issue.minimum);
      if (issue.origin === 'array') return { code: 'too-small', why: 'items', limit };
      return issue.origin === 'string' ? { code: 'required' } : { code: 'too-small', limit };
    }
    case 'invalid_value':
      return advised ?? { code: 'malformed', why: 'choice', choices: issue.values.map(String) };
    case 'invalid_type':
      if (issue.input == null) return advised ?? { code: 'malformed', why: 'missing' };
      return advised ?? FAULTS_OF_TYPES[issue.expected] ?? { code: 'malformed' };
    default:
      return advised ?? { code: 'malformed' };
  }
}

const MAX_GIVEN_LENGTH = 40;

function withGiven(fault: FieldFault, value: unknown): FieldFault {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (!text || !namesItsValue(fault)) return fault;
  const given = text.length > MAX_GIVEN_LENGTH ? `${text.slice(0, MAX_GIVEN_LENGTH).toWellFormed()}…` : text;
  return { ...fault, given };
}

/** Parse with `reportInput`, so that the errors can name their values. */
export function issuesOf(error: z.ZodError): FieldError[] {
  return error.issues.flatMap((issue): FieldError[] =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ path: [...issue.path, key].join('.'), ...withMessage({ code: 'unknown-field' }) }))
      : [{ path: issue.path.join('.'), message: issue.message, ...withGiven(faultOf(issue), issue.input) }],
  );
}

export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { reportInput: true });
  if (!result.success) throw invalidRequest(issuesOf(result.error));
  return result.data;
}
