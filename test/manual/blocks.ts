// The manual's examples. The words after a block's opening fence say how it is tested:
//
//   sh                  Runs in the page's shell, against a new service. A refused request fails it
//   sh background       Keeps running until the page ends. The page goes on once it has printed something
//   sh embedded         Runs against `leavebook serve` with no settings, in that server's folder
//   json|text answer    What the block before it printed: the last JSON's fields, or some lines. … stands for anything
//   json refusal        The same, for a block whose last request must be refused
//   text|http received  Lines that the page's webhook at an example.com address gets
//   ... file=NAME       Is saved under that name, for a block that names it
//   dotenv              Settings, with which Leavebook must be able to start
//
// Any other block must be in elsewhere.ts. Two comments are for the test alone: `<!-- setup COMMANDS -->` runs in its
// place, and `<!-- today 2028-01-05 -->` sets the page's date. shell.ts has the names that commands may use.
import { readFileSync } from 'node:fs';
import { pagesIn } from '../../scripts/manual-links.mjs';

export interface Block {
  page: string;
  /** Such as `docs/api.md:12`. */
  place: string;
  /** The words after the fence. A setup comment has `sh setup`. */
  words: string[];
  code: string;
}

export const PAGES: string[] = pagesIn('.');

const BLOCK = /^(?<indent> *)```(?<info>.*)\n(?<fenced>[^]*?)^ *```|<!-- setup\s(?<setup>[^]*?)-->/gm;

export function blocksOf(page: string): Block[] {
  const text = readFileSync(page, 'utf8');
  return Array.from(text.matchAll(BLOCK), ({ index, groups: { indent = '', info = 'sh setup', fenced, setup } }) => ({
    page,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    words: info.split(' '),
    code: (fenced ?? setup).replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));
}

/** For a test that runs a block in its own way. */
export const codeOf = (page: string, start: string) => blocksOf(page).find(({ code }) => code.startsWith(start)).code;

export const has = (block: Block | undefined, ...words: string[]) => words.some((word) => block?.words.includes(word));

export const fileNameOf = ({ words }: Block) => words.find((word) => word.startsWith('file='))?.slice('file='.length);

export const todayOf = (page: string) => /<!-- today (\S+) -->/.exec(readFileSync(page, 'utf8'))?.[1] ?? '2027-03-02';
