import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { ADMIN_KEY } from './support/api.js';
import { describeWith, found, freshDatabase, temporaryFolder } from './support/machine.js';
import { ServeProcess } from './support/serve-process.js';

const readme = readFileSync('README.md', 'utf8');
const curlLines = [...readme.matchAll(/```sh\n(.*?)```/gs)]
  .map(([, code]) => code)
  .find((code) => code.includes('curl'));

async function expectMainJob(env: Record<string, string>) {
  const { folder, remove } = temporaryFolder();
  const server = new ServeProcess(env, folder);
  try {
    await server.start();
    const script = curlLines.replace('http://127.0.0.1:3000', server.url);
    const shell = { cwd: folder, env: { PATH: process.env.PATH, ADMIN_API_KEY: env.ADMIN_API_KEY } };
    const { stdout } = await promisify(execFile)('bash', ['-e', '-c', script], shell);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { granted: 15 },
      { status: 'InApproval', leaveDays: 3 },
      { outcome: 'applied' },
      { items: [{ used: 3, available: 12 }] },
      { items: [{ type: 'leave-plan.in-approval' }, { type: 'leave-plan.approved' }] },
    ]);
  } finally {
    await server.stop();
    remove();
  }
}

test("the README's curl lines run the main job on the defaults", () =>
  expectMainJob({ ADMIN_API_KEY: '', REGION: '' }));

describeWith(['postgres'], 'on a PostgreSQL server', () => {
  test("the README's curl lines run the main job", async () => {
    const database = await freshDatabase(found.postgres);
    await expectMainJob({ ...database.env, ADMIN_API_KEY: ADMIN_KEY }).finally(database.remove);
  });
});

const examplePages = readdirSync('examples')
  .map((name) => `examples/${name}/README.md`)
  .filter(existsSync);
const pages = [
  'README.md',
  'CHANGELOG.md',
  'examples/README.md',
  ...examplePages,
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const anchorsOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('every link in %s leads somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? path.join(path.dirname(page), decodeURI(file)) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
