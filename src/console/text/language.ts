import { store } from '../store.js';

export type Language = 'en' | 'ko';

/** A phrase in English, then in Korean. `{name}` marks where a value goes. */
export type Phrase = readonly [english: string, korean: string];
export type Phrases = Record<string, Phrase>;

const STORAGE_KEY = 'leavebook.language';

const preferred = [localStorage.getItem(STORAGE_KEY), ...navigator.languages]
  .map((tag) => tag?.split('-')[0])
  .find((code) => code === 'en' || code === 'ko');

export const language = store<Language>(preferred ?? 'en');

export function chooseLanguage(chosen: Language): void {
  localStorage.setItem(STORAGE_KEY, chosen);
  language.set(chosen);
}

export type Values = Record<string, string | number | undefined>;

export const inLanguage = ([english, korean]: Phrase) => (language.value === 'ko' ? korean : english);

export const say = (phrase: Phrase, values: Values = {}) =>
  inLanguage(phrase).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));

/** Gives `t(key, values)` for a set of phrases. */
export const translator =
  <Key extends string>(phrases: Record<Key, Phrase>) =>
  (key: Key, values?: Values) =>
    say(phrases[key], values);

/** Names the words that the API sends, and leaves an unknown one as it came. */
export function glossary<Word extends string = string>(phrases: Record<Word, Phrase>) {
  const known = new Map(Object.entries<Phrase>(phrases));
  return (word: string) => {
    const phrase = known.get(word);
    return phrase ? say(phrase) : word;
  };
}

/** How to say each code of a fact. The compiler finds one that is missing. */
export type Wording<Fact extends { code: string }> = {
  [Code in Fact['code']]: Phrase | ((fact: Fact & { code: Code }) => string);
};

/** Gives the sentence for a fact. In a phrase, `{name}` stands for the fact's value of that name. */
export const wording =
  <Fact extends { code: string }>(sentences: Wording<Fact>) =>
  (fact: Fact): string => {
    const sentence = sentences[fact.code as Fact['code']] as Phrase | ((fact: Fact) => string) | undefined;
    // A newer server may know a code that this tab does not.
    if (!sentence) return fact.code;
    return typeof sentence === 'function' ? sentence(fact) : say(sentence, fact);
  };
