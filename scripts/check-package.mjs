// Installs the package into an empty folder and uses it as a newcomer would.
// Usage: node scripts/check-package.mjs [what to install, such as a git URL; by default, the result of `npm pack`]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import ts from 'typescript';
import { deadLinksIn } from './manual-links.mjs';

const scratch = mkdtempSync(path.join(tmpdir(), 'leavebook-package-'));
const cwd = path.join(scratch, 'a new project');
const installed = path.join(cwd, 'node_modules/leavebook');
// None of the caller's settings, which could name a real database.
const env = { PATH: process.env.PATH, HOME: process.env.HOME, npm_config_update_notifier: 'false' };

const run = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 2], timeout: 900_000, ...options });
// --no: never a package of that name from the registry.
const NPX = ['--no', '--', 'leavebook'];
const leavebook = (...args) => run('npx', [...NPX, ...args], { cwd, env });

function install(source) {
  if (!source) {
    run('npm', ['pack', '--loglevel=warn', '--pack-destination', scratch]);
    source = path.join(scratch, readdirSync(scratch)[0]);
  }
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd });
}

/** An import can work here by luck, through a devDependency or another package's dependency. */
function checkDependencies({ dependencies }) {
  const imported = readdirSync(path.join(installed, 'dist'), { recursive: true })
    .filter((file) => file.endsWith('.js') && !/^(console|api-docs)\b/.test(file))
    .map((file) => readFileSync(path.join(installed, 'dist', file), 'utf8'))
    .flatMap(
      (code) =>
        ts.preProcessFile(
          code.replaceAll(/createRequire\(import\.meta\.url\)|require\.resolve/g, 'require'),
          true,
          true,
        ).importedFiles,
    )
    .filter(({ fileName }) => !/^(\.|node:)/.test(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  assert.deepEqual([...new Set(imported)].sort(), Object.keys(dependencies).sort(), 'imports differ from dependencies');
}

async function whileServing(work) {
  const options = { cwd, env: { ...env, PORT: '0' }, stdio: ['ignore', 'pipe', 2], detached: true };
  const npx = spawn('npx', [...NPX, 'serve'], options);
  const closed = once(npx, 'close');
  const killAll = () => npx.stdout.closed || process.kill(-npx.pid, 'SIGKILL');
  const limit = setTimeout(killAll, 300_000);
  process.once('exit', killAll);
  const { url, pid } = await new Promise((resolve, reject) => {
    createInterface(npx.stdout).on('line', (line) => line.includes('"msg":"serving"') && resolve(JSON.parse(line)));
    closed.then(() => reject(new Error('serve ended before it served')), reject);
  });
  await work(url);
  process.kill(pid, 'SIGTERM');
  assert.equal((await closed)[0], 0, 'the exit code after SIGTERM');
  clearTimeout(limit);
}

async function read(url, options) {
  const response = await fetch(url, options);
  assert.ok(response.ok, `${url} answered ${response.status}`);
  return response.text();
}

async function mainJob(url) {
  const key = readFileSync(path.join(cwd, '.leavebook/admin-key'), 'utf8').trim();
  const headers = { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json', Connection: 'close' };
  writeFileSync(path.join(cwd, 'permits.csv'), '사번,연도,일수\nE1001,2027,15\n');
  leavebook('import', 'permits', 'permits.csv');
  assert.match(leavebook('submit', 'E1001', '2027-03-08', '2027-03-09', '--approval-id', 'DOC-1'), /InApproval/);
  const body = JSON.stringify({ documentId: 'DOC-1', status: 'Approved' });
  assert.match(await read(`${url}/v1/approval-events`, { method: 'POST', headers, body }), /"applied"/);
  // Other regions' data is loaded late, and by path.
  assert.match(await read(`${url}/v1/holidays?region=CN&year=2027`, { headers }), /2027-02-06/);
  leavebook('export', 'balances', 'balances.xlsx');
}

async function checkPages(url) {
  for (const page of ['/', '/docs']) {
    const links = [...(await read(url + page)).matchAll(/(?:src|href)="([^"]+)"/g)];
    assert.ok(links.length >= 2, `${page} has a script and a style sheet`);
    for (const [, link] of links) await read(new URL(link, url + page));
  }
  assert.ok(JSON.parse(await read(`${url}/openapi.json`)).paths['/v1/leave-plans']);
  assert.ok(JSON.parse(await read(`${url}/asyncapi.json`)).channels.approvalStatus);
}

process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

install(process.argv[2]);
const manifest = JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));
checkDependencies(manifest);
assert.deepEqual(deadLinksIn(installed, { hasSource: false }), [], 'links to what the package lacks');
assert.equal(leavebook('--version').trim(), manifest.version);
await whileServing(mainJob);
assert.match(leavebook('migrate'), /up to date/);
await whileServing(async (url) => {
  await checkPages(url);
  const [{ used, available }] = JSON.parse(leavebook('balance', 'E1001', '--on', '2027-06-01', '--json')).items;
  assert.deepEqual({ used, available }, { used: 2, available: 13 }, 'the balance after a restart');
  leavebook('audit');
});
console.log(`leavebook ${manifest.version} installs and runs.`);
