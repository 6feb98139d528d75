// Runs a page's blocks in one shell, and compares what they print with what the page shows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { freePort } from '../../bench/rig/free-port.js';
import { eventually } from '../support/eventually.js';
import { Receiver } from '../support/receiver.js';
import { BIN } from '../support/serve-process.js';
import { blocksOf, fileNameOf, has, type Block } from './blocks.js';

/** `URL`, `KEY` and `api`, as the README defines them for every page. */
const README_NAMES = blocksOf('README.md').find(({ code }) => code.startsWith('URL=')).code;

/**
 * For setup comments: `last FIELD` reads the answer of the block before, `wait_for TEXT COMMAND` repeats a command
 * until it prints that text, and `xlsx FILE` saves the CSV of its input as a workbook.
 */
const PRELUDE = `
set -eo pipefail
curl() { command curl --silent --show-error --fail-with-body --noproxy '*' --write-out '\\n' "$@"; }
leavebook() { node '${BIN}' "$@"; }
last() { tail -n 1 "$PRINTED" | node -p "v = JSON.parse(fs.readFileSync(0)).$1; typeof v == 'object' ? JSON.stringify(v) : v"; }
wait_for() { until [[ $("\${@:2}" 2>/dev/null) == *$1* ]]; do sleep 0.1; done; }
xlsx() { node '${path.resolve('test/manual/to-xlsx.js')}' "$1"; }
`;

const LIMIT_MS = 50_000;

export interface Site {
  url: string;
  folder: string;
  env?: Record<string, string>;
  /** Where an example's own server listens. */
  port?: number;
}

function commandsOf(block: Block, next: Block | undefined, output: string): string {
  const start = `echo 'at ${block.place}' >&2`;
  const group = `{\n${block.code}\n} >${output}`;
  if (has(block, 'background')) return `${start}\n${group} &\nuntil [ -s ${output} ]; do kill -0 $!; sleep 0.1; done`;
  return `${start}\n${group}${has(next, 'refusal') ? ' || true' : ''}\nPRINTED=${output}`;
}

/** Ends the background blocks too. */
async function runScript(script: string, { folder, env }: Site) {
  const shell = spawn('bash', ['-c', script], {
    cwd: folder,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
    timeout: LIMIT_MS,
  });
  const errors = text(shell.stderr);
  const [code] = await once(shell, 'exit');
  try {
    process.kill(-shell.pid, 'SIGKILL');
  } catch {
    // Nothing was left running.
  }
  return { code, errors: await errors };
}

const anythingForDots = (_key: string, value: unknown) => (value === '…' ? expect.anything() : value);
const oneSpace = (words: string) => words.trim().replace(/\s+/g, ' ');

function expectLines({ place, code }: Block, printed: string) {
  const parts = code.split(/\n|…/).map(oneSpace);
  const missing = parts.filter((part) => !oneSpace(printed).includes(part));
  if (missing.length > 0) throw new Error(`${place} shows ${JSON.stringify(missing)}, but got:\n${printed}`);
}

function expectAnswer(block: Block, printed: string) {
  if (!has(block, 'json')) return expectLines(block, printed);
  // The last JSON begins at the last line that starts with a brace, as `--json` prints several lines.
  const answer = JSON.parse(printed.slice(`\n${printed}`.lastIndexOf('\n{')));
  expect({ [block.place]: answer }).toMatchObject({ [block.place]: JSON.parse(block.code, anythingForDots) });
}

const asText = ({ path, headers, body }: Receiver['posts'][number]) =>
  [`POST ${path}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), body].join('\n');

export async function runBlocks(blocks: Block[], site: Site) {
  const { url, folder, port = await freePort() } = site;
  mkdirSync(`${folder}/printed`);
  symlinkSync(path.resolve('examples'), `${folder}/examples`);
  for (const block of blocks.filter(fileNameOf)) writeFileSync(`${folder}/${fileNameOf(block)}`, block.code);

  const receiver = await new Receiver().open();
  // A path that ends in /down is a receiver that fails.
  receiver.answer = (response) => response.writeHead(response.req.url.endsWith('/down') ? 503 : 200).end();
  const commands = blocks.map((block, at) =>
    has(block, 'sh') ? commandsOf(block, blocks[at + 1], `printed/${at}`) : '',
  );
  const script = [PRELUDE, README_NAMES, ...commands]
    .join('\n')
    .replaceAll('http://127.0.0.1:3000', url)
    .replace(/127\.0\.0\.1:4[01]00\b/g, `127.0.0.1:${port}`)
    .replace(/https:\/\/\w+\.example\.com/g, receiver.origin);
  const printedBy = (at: number) => readFileSync(`${folder}/printed/${at}`, 'utf8');

  try {
    const own = [url, receiver.origin, `http://127.0.0.1:${port}`];
    const addresses = script.match(/https?:\/\/[\w.:-]+|localhost:\d+/g);
    expect({ foreignAddresses: addresses.filter((each) => !own.includes(each)) }).toEqual({ foreignAddresses: [] });
    const { code, errors } = await runScript(script, { ...site, env: { ...site.env, PORT: String(port) } });
    // The shell goes on after a refusal in an argument, or in a block that is to end with one.
    const refusals = errors.match(/^curl: \(22\)/gm) ?? [];
    if (code !== 0 || refusals.length !== blocks.filter((block) => has(block, 'refusal')).length) {
      const failed = blocks.findLastIndex(({ place }) => errors.includes(`at ${place}\n`));
      throw new Error(`${errors}\n${failed < 0 ? '' : printedBy(failed)}`);
    }
    for (const [at, block] of blocks.entries()) {
      if (has(block, 'answer', 'refusal')) expectAnswer(block, printedBy(at - 1));
      if (has(block, 'received')) await eventually(() => expectLines(block, receiver.posts.map(asText).join('\n')), 15);
    }
  } finally {
    receiver.close();
  }
}
