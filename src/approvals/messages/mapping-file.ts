// The file that fits another sender's messages.
import { readFileSync } from 'node:fs';
import { parse } from 'lossless-json';
import { z } from 'zod';
import { issuesOf } from '../../base/fields.js';
import { StartError } from '../../base/problem.js';
import { FIELDS } from './layout.rules.js';
import { PASSING_STATES } from './message.js';
import { foldWord, statusNamed, type Mapping } from './reading.rules.js';
import { DECISIONS } from '../state-table.rules.js';

const POINTER_ERROR = 'must be a JSON Pointer, such as /event/id';
const STATUS_ERROR = `must be one of ${[...DECISIONS, ...PASSING_STATES].join(', ')}`;

const pointer = z
  .string(POINTER_ERROR)
  .regex(/^(\/([^~/]|~[01])*)+$/, POINTER_ERROR)
  .transform((text) =>
    text
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')),
  );

const statuses = z
  .record(z.string(), z.string(STATUS_ERROR).transform(statusNamed).pipe(z.string(STATUS_ERROR)), 'must be an object')
  .transform((words, context) => {
    const meanings = new Map<string, string>();
    for (const [word, status] of Object.entries(words)) {
      const key = foldWord(word.trim().normalize('NFC'));
      if ((meanings.get(key) ?? status) !== status)
        context.addIssue({ code: 'custom', path: [word], message: 'has two meanings, as case and _ do not count' });
      meanings.set(key, status);
    }
    return meanings;
  });

const fields = z.strictObject(
  Object.fromEntries(FIELDS.map((field) => [field, pointer.optional()])),
  'must be an object',
);
const mappingFile = z.strictObject(
  { fields: fields.optional(), statuses: statuses.optional() },
  'must be a JSON object',
);

const refusal = (cause: string) => new StartError(`APPROVAL_MAPPING ${cause}`.replace(/\s+/g, ' '));

export function loadMapping(path: string | undefined): Mapping {
  if (!path) return {};
  let json;
  try {
    // Unlike JSON.parse, this parser refuses a key that is given two values.
    json = parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    throw refusal(`must name a JSON file in UTF-8: ${(error as Error).message}`);
  }
  const { data, error } = mappingFile.safeParse(json);
  if (!error) return { pointers: data.fields, statuses: data.statuses };
  const faults = issuesOf(error).map(({ path, message }) => `${path || 'the file'} ${message}`);
  throw refusal(`names a file with mistakes: ${faults.join('; ')}`);
}
