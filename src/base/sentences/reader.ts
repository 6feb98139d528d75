// A fact is stored and sent as a code with its values. The files of this folder hold a sentence for each code, and a
// Reader says it. The server and the console both use them, so they import nothing from outside this folder.
import { KINDS, OUTCOMES, STATUSES, TABLES } from './vocabulary.js';

export const LANGUAGES = ['en', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

/**
 * `{name}` stands for the text of that name, and `{name:date}` for a value in one of the `Formats`. The API has English
 * of its own only where it speaks of a request, which a person at a screen cannot see.
 */
export type Phrase = readonly [english: string, korean: string, englishOfApi?: string];

const FORMATS_OF_API = {
  date: (date: string) => date,
  dates: (dates: readonly string[]) => dates.join(', '),
  /** A day of any year, as MM-DD. */
  monthDay: (day: string) => day,
  /** A value named `x` may come with `xHours`, the same amount in hours. */
  days: (...[days]: [days: number, hours?: number]) => `${days} days`,
  /** A number that the reader must type or compare, so it is never rounded. */
  exactDays: (days: number) => `${days} days`,
  hours: (hours: number) => `${hours} hours`,
  duration: (ms: number) => `${ms} ms`,
  number: (count: number) => String(count),
  /** A year or a row, which no language writes with separators. */
  digits: (number: number) => String(number),
  list: (items: readonly (string | number)[]) => items.join(', '),
  quoted: (text: string) => JSON.stringify(text),
  id: (ids: string | readonly string[]) => [ids].flat().join(', '),
  status: (status: string) => status,
  outcome: (outcome: keyof typeof OUTCOMES): string => outcome,
  kind: (kind: string) => kind,
  table: (table: string) => table,
  type: (leaveType: string) => leaveType,
  permit: (permit: { name: string; origin: string; validFrom: string }) => permit.name,
  caller: (name: string) => name,
  field: (field: string) => field,
};
export type Formats = typeof FORMATS_OF_API;

/** Names a word that the API sends, and leaves an unknown one as it came. */
export const nameIn = (words: Record<string, Phrase>, word: string, language: Language) =>
  (Object.hasOwn(words, word) ? words[word]?.[language === 'ko' ? 1 : 0] : undefined) ?? word;

/** Korean phrases have their own quotation marks, where they need them. */
export const quoteInEnglish = (name: string, language: Language) => (language === 'en' ? `“${name}”` : name);

const formatsOfPeople = (language: Language): Partial<Formats> => ({
  quoted: (text) => `“${text}”`,
  id: () => '',
  status: (status) => quoteInEnglish(nameIn(STATUSES, status, language), language),
  outcome: (outcome) => quoteInEnglish(nameIn(OUTCOMES, outcome, language), language),
  kind: (kind) => nameIn(KINDS, kind, language),
  table: (table) => `“${nameIn(TABLES, table, language)}”`,
});

type Placeholders<Text> = Text extends `${string}{${infer First}}${infer Rest}` ? First | Placeholders<Rest> : never;
type NameOf<Placeholder> = Placeholder extends `${infer Name}:${string}` ? Name : Placeholder;
type TypeOf<Placeholder> = Placeholder extends `${string}:${infer Format}`
  ? Parameters<Formats[Format & keyof Formats]>[0]
  : string;

/** The compiler reads the values that a phrase needs from its placeholders. */
type ValuesIn<P extends Phrase> = {
  [Placeholder in Placeholders<P[number]> as NameOf<Placeholder>]: TypeOf<Placeholder>;
};

const PLACEHOLDER = /( ?)\{(\w+)(?::(\w+))?\}/g;

/** Whom a sentence is for: a caller of the API, or a person with a language and their ways to write values. */
export class Reader {
  private readonly formats: Formats;

  constructor(
    readonly language: Language | 'api',
    formats?: Partial<Formats>,
  ) {
    this.formats = { ...FORMATS_OF_API, ...(language !== 'api' && formatsOfPeople(language)), ...formats };
  }

  say<const P extends Phrase>([english, korean, api = english]: P, values: ValuesIn<P>): string {
    const given: Record<string, unknown> = values;
    const text = { en: english, ko: korean, api }[this.language];
    return text.replace(PLACEHOLDER, (_, space: string, name: string, format?: keyof Formats) => {
      if (given[name] == null) throw new TypeError(`The phrase needs the value ${name}`);
      const written = (format ? this.formats[format] : String)(given[name] as never, given[`${name}Hours`] as never);
      return written && space + written;
    });
  }
}

export const API = new Reader('api');

/** A function serves where the values choose the phrase, or need work first. */
type Sentence = Phrase | ((values: never, reader: Reader) => string);
export type Sentences = Record<string, Sentence>;

export type ValuesOf<S> = S extends Phrase
  ? ValuesIn<S>
  : S extends (values: infer Values, reader: Reader) => string
    ? Values
    : never;

/** One of the codes, with the values that its sentence takes. */
export type FactOf<S extends Sentences> = { [Code in keyof S]: { code: Code } & ValuesOf<S[Code]> }[keyof S];

/** Gives nothing if the fact is from another release, and has an unknown code or lacks a value. */
export function sentenceFor(sentences: Sentences, code: string, values: object, reader: Reader): string | undefined {
  const sentence = Object.hasOwn(sentences, code) ? sentences[code] : undefined;
  try {
    return typeof sentence === 'function'
      ? sentence(values as never, reader)
      : sentence && reader.say(sentence, values);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** Gives the function that says any fact of these sentences. */
export const describer =
  <S extends Sentences>(sentences: S) =>
  (fact: FactOf<S>, reader = API): string => {
    const { code } = fact as { code: string };
    return sentenceFor(sentences, code, fact, reader) ?? code;
  };
