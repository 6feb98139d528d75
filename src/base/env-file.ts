import { existsSync, readFileSync } from 'node:fs';
import { StartError } from './problem.js';

const VALUE = String.raw`[ \t]*"(?<double>[^"]*)"|[ \t]*'(?<single>[^']*)'|(?![ \t]*["'])(?<bare>.*?)`;
const SETTING = String.raw`(?:export +)?(?<name>[\w.-]+)[ \t]*=(?:${VALUE})`;
const LINE = new RegExp(String.raw`[ \t]*(?:${SETTING})?[ \t]*(?:(?<!\S)#.*)?\r?\n`, 'gy');

/**
 * A `#` starts a comment only after a space, as in a shell or Docker Compose. Node's own parser cuts the routing key
 * `approval.status.#` short, and on Node 20 loses the setting that follows a line of spaces.
 */
export function parseEnvFile(text: string): Record<string, string> {
  const lines = [...`${text}\n`.matchAll(LINE)];
  const read = lines.map(([whole]) => whole).join('');
  if (read.length <= text.length)
    throw new StartError(`Line ${read.split('\n').length} of .env must be NAME=value or a # comment`);
  return Object.fromEntries(
    lines.flatMap(({ groups: { name, double, single, bare } = {} }) =>
      name ? [[name, double ?? single ?? bare ?? '']] : [],
    ),
  );
}

export function readEnvFile(file: string): Record<string, string> {
  if (!existsSync(file)) return {};
  let bytes;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new StartError(`.env cannot be read: ${(error as Error).message}`);
  }
  return parseEnvFile(new TextDecoder().decode(bytes));
}
