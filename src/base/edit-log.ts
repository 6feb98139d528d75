// Who changed which record, and its values before and after. The function that stores a record logs it, and so needs
// to be told the editor.
import { isDeepStrictEqual } from 'node:util';
import type { Transaction } from './database/database.js';
import { andIf, fragment, nothing, type Sql } from './database/sql.js';
import { Table } from './database/table.js';
import { toInstant } from './dates.js';
import type { Cause } from './sentences/history.js';

export const RECORDS = [
  'employee',
  'permit',
  'leave-type',
  'holiday',
  'policy',
  'team',
  'new-hires',
  'api-key',
  'webhook',
] as const;
export const EDIT_ACTIONS = ['added', 'changed', 'removed'] as const;

/** Any cause will do. Without `by`, the editor is Leavebook itself. */
export type Editor = Pick<Cause, 'by' | 'imported'>;

export const LEAVEBOOK: Editor = {};

type Fields = Record<string, unknown>;

export interface Edit {
  /** Rises with time. */
  id: number;
  at: string;
  /** The caller, as history names them. */
  by: string | null;
  imported: boolean;
  action: (typeof EDIT_ACTIONS)[number];
  record: (typeof RECORDS)[number];
  key: string;
  /** Whose erasure removes the entry. */
  employeeId: string | null;
  fields: Record<string, { from: unknown; to: unknown }>;
}

/** How one kind of record appears in the log. */
export interface LoggedRecord<Stored> {
  record: Edit['record'];
  keyOf(stored: Stored): string;
  employeeIdOf?(stored: Stored): string | null;
  /** Under their names in the API, and as JSON holds them. Never a secret. */
  fieldsOf(stored: Stored): Fields;
}

/** A new record has no `before`, and one that is removed no `after`. */
export interface Versions<Stored> {
  before?: Stored;
  after?: Stored;
}

const editsTable = new Table<Omit<Edit, 'id' | 'at'>>('edits', {
  by: 'text',
  imported: 'boolean',
  action: 'text',
  record: 'text',
  key: 'text',
  employeeId: 'text',
  fields: 'json',
});

const isEmpty = (value: unknown) => value === null || (Array.isArray(value) && value.length === 0);

function changedFields(before: Fields = {}, after: Fields = {}): Edit['fields'] {
  const changed: Edit['fields'] = {};
  for (const name of Object.keys({ ...before, ...after })) {
    const from = before[name] ?? null;
    const to = after[name] ?? null;
    if (!isDeepStrictEqual(from, to) && !(isEmpty(from) && isEmpty(to))) changed[name] = { from, to };
  }
  return changed;
}

/** What an entry says of its record. */
export type RecordEdit = Pick<Edit, 'action' | 'record' | 'key' | 'employeeId' | 'fields'>;

/** Nothing, if no field differs. */
export function editOf<Stored>(
  logged: LoggedRecord<Stored>,
  { before, after }: Versions<Stored>,
): RecordEdit | undefined {
  const stored = after ?? before;
  const fields = changedFields(before && logged.fieldsOf(before), after && logged.fieldsOf(after));
  if (!stored || Object.keys(fields).length === 0) return undefined;
  return {
    action: !before ? 'added' : after ? 'changed' : 'removed',
    record: logged.record,
    key: logged.keyOf(stored),
    employeeId: logged.employeeIdOf?.(stored) ?? null,
    fields,
  };
}

/** One entry for each record whose fields differ. It fits into a batch. */
export function logEdits<Stored>(
  tx: Transaction,
  logged: LoggedRecord<Stored>,
  versions: Versions<Stored>[],
  { by, imported }: Editor,
): Promise<void> {
  const entries = versions.flatMap((each) => {
    const edit = editOf(logged, each);
    return edit ? { by: by ?? null, imported: imported ?? false, ...edit } : [];
  });
  return editsTable.insert(tx, entries);
}

export interface EditFilter {
  employeeId?: string | null;
  record?: Edit['record'] | null;
  order?: 'oldest' | 'newest' | null;
}

/** Those that follow the entry with the id `after`, in the filter's order. */
export async function listEdits(sql: Sql, filter: EditFilter, after: number | undefined, limit: number) {
  const { employeeId, record, order } = filter;
  const beyond = order === 'newest' ? fragment`<` : fragment`>`;
  const direction = order === 'newest' ? fragment`DESC` : nothing;
  const edits = await sql.rows<Edit>`
    SELECT id, at, ${editsTable.columns()} FROM edits WHERE true
      ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
      ${andIf(record, fragment`record = ${record}`)}
      ${andIf(after, fragment`id ${beyond} ${after}::bigint`)}
    ORDER BY id ${direction} LIMIT ${limit}`;
  return edits.map((edit) => ({ ...edit, at: toInstant(edit.at) }));
}
