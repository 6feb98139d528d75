// scripts/check-package.mjs makes the same check in an installed package.
import { mkdirSync, writeFileSync } from 'node:fs';
import { deadLinksIn } from '../../scripts/manual-links.mjs';
import { temporaryFolder } from '../support/machine.js';

test('every link, anchor and path in the manual leads somewhere', () => {
  expect(deadLinksIn('.', { hasSource: true })).toEqual([]);
});

test('a package may mention the source, but not link to it', () => {
  const { folder, remove } = temporaryFolder();
  for (const name of ['docs', 'examples']) mkdirSync(`${folder}/${name}`);
  writeFileSync(`${folder}/README.md`, '# 첫 쪽\n```sh\n# comment\nnode examples/gone.js\n```\n`src/app.ts`');
  writeFileSync(`${folder}/CHANGELOG.md`, '[a](README.md#첫-쪽) [b](README.md#comment) [c](src/app.ts)');
  const dead = deadLinksIn(folder, { hasSource: false });
  remove();
  expect(dead).toEqual(['README.md: examples/gone.js', 'CHANGELOG.md: README.md#comment', 'CHANGELOG.md: src/app.ts']);
});
