// The manual's pages and their links. The manual is read both in the repository and in an installed package.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGED_FOLDERS = ['dist', 'docs', 'examples', 'prisma'];
const SOURCE_FOLDERS = ['.ci', 'bench', 'scripts', 'src', 'test'];
const FENCED = /^ *```[^]*?^ *```/gm;
const CODE = new RegExp(`${FENCED.source}|\`[^\`\n]+\``, 'gm');

const pagesUnder = (root, folder) =>
  readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : pagesUnder(root, name);
    return name.endsWith('.md') ? [name] : [];
  });

export const pagesIn = (root) => [
  'README.md',
  'CHANGELOG.md',
  ...pagesUnder(root, 'docs'),
  ...pagesUnder(root, 'examples'),
];

const proseOf = (file) => readFileSync(file, 'utf8').replace(FENCED, '');

/** As GitHub makes them. */
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function deadLinksOf(file) {
  const links = [...proseOf(file).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)];
  const dead = links.filter(([, name, anchor]) => {
    const target = name ? path.join(path.dirname(file), decodeURI(name)) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(decodeURI(anchor)));
  });
  return dead.map(([link]) => link.slice(2, -1));
}

/** Paths in backticks and in blocks, which begin at the root. */
function deadPathsOf(file, root, folders) {
  const code = readFileSync(file, 'utf8').match(CODE) ?? [];
  return code
    .flatMap((text) => text.match(/(?<![\w/.$-])[\w.]+\/[\w./-]*/g) ?? [])
    .filter((name) => folders.includes(name.split('/')[0]) && !existsSync(path.join(root, name)));
}

/** Gives `page: link` for each. A package has no source, so there only a link to the source is dead, and not its mention. */
export function deadLinksIn(root, { hasSource }) {
  const folders = hasSource ? [...PACKAGED_FOLDERS, ...SOURCE_FOLDERS] : PACKAGED_FOLDERS;
  return pagesIn(root).flatMap((page) => {
    const file = path.join(root, page);
    return [...deadLinksOf(file), ...deadPathsOf(file, root, folders)].map((link) => `${page}: ${link}`);
  });
}
