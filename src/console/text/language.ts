import { nameIn, type Language, type Phrase } from '../../base/sentences/reader.js';
import { store } from '../store.js';

const STORAGE_KEY = 'leavebook.language';

const preferred = [localStorage.getItem(STORAGE_KEY), ...navigator.languages]
  .map((tag) => tag?.split('-')[0])
  .find((code) => code === 'en' || code === 'ko');

export const language = store<Language>(preferred ?? 'en');

export function chooseLanguage(chosen: Language): void {
  localStorage.setItem(STORAGE_KEY, chosen);
  language.set(chosen);
}

type Values = Record<string, string | number | undefined>;

/** For the console's own labels. What the server tells is said by facts.ts. */
export const say = ([english, korean]: Phrase, values: Values = {}) =>
  (language.value === 'ko' ? korean : english).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));

/** Gives `t(key, values)` for a set of phrases. */
export const translator =
  <Key extends string>(phrases: Record<Key, Phrase>) =>
  (key: Key, values?: Values) =>
    say(phrases[key], values);

/** Names the words that the API sends, and leaves an unknown one as it came. */
export const glossary =
  <Word extends string = string>(phrases: Record<Word, Phrase>) =>
  (word: string) =>
    nameIn(phrases, word, language.value);
