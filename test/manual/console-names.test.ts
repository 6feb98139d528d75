// What the console's two guides put in bold is the name of something on the screen, unless it is a whole sentence.
import { readdirSync, readFileSync } from 'node:fs';

const PHRASE = /\[\s*'([^'\n]*)',\s*'([^'\n]*)',?\s*\]/g;
const PLACEHOLDER = /\{[^}]+\}/;

const phrases = ['src/console', 'src/base/sentences']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) => [...readFileSync(file, 'utf8').matchAll(PHRASE)])
  .map(([, en, ko]) => ({ en, ko }));

/** A name may also be made of two phrases, as "Cancel the {booking} now" is. */
function isAmong(texts: string[], name: string): boolean {
  const isPhrase = (part: string) => texts.some((text) => text.toLowerCase() === part);
  return texts.some((text) => {
    const [before, after, ...more] = text.split(PLACEHOLDER);
    if (after === undefined) return text === name;
    if (more.length > 0 || before + after === '' || !name.startsWith(before) || !name.endsWith(after)) return false;
    return isPhrase(name.slice(before.length, name.length - after.length));
  });
}

test.each([
  ['docs/console.md', 'en'],
  ['docs/hr-guide.ko.md', 'ko'],
])('%s calls menus and buttons what the console calls them', (page, language) => {
  const texts = phrases.map((phrase) => phrase[language]);
  const names = [...readFileSync(page, 'utf8').matchAll(/\*\*([^*]+)\*\*/g)]
    .map(([, name]) => name.replace(/\s+/g, ' '))
    .filter((name) => !name.endsWith('.'));
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !isAmong(texts, name))).toEqual([]);
});
