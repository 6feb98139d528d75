// The one way in which a list is cut into pages.
import { z } from 'zod';
import type { Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { optional, wholeNumber } from '../base/fields.js';
import { chunksOf } from '../base/lists.js';

/** 2 MB, less room for the cursor. */
const MAX_ITEM_BYTES = 2_000_000 - 4000;
/** A row can have tens of kilobytes. A page of the default size, and the row after it, still take one query. */
const ROWS_A_READ = 101;
const EMPLOYEES_A_READ = 200;

type Key = string | number;

export const encodeCursor = (key: Key) => Buffer.from(JSON.stringify([key])).toString('base64url');

function decodeCursor(cursor: string): unknown {
  try {
    const bytes = Buffer.from(cursor, 'base64url');
    // The decoder skips what is not base64.
    return bytes.toString('base64url') === cursor ? JSON.parse(bytes.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** The query fields of a list whose cursor holds a `key`. */
export function pageFields<K>(key: z.ZodType<K>) {
  const wrapped = z.tuple([key]);
  const cursor = z
    .string()
    .refine((text) => wrapped.safeParse(decodeCursor(text)).success, 'is not the `next` of this list')
    .transform((text) => wrapped.parse(decodeCursor(text))[0]);
  return { cursor: optional(cursor), limit: optional(wholeNumber(1, 1000)).transform((given) => given ?? 100) };
}

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

/** For a list that is read whole. Its key is an item's position. */
export const offsetFields = pageFields(z.int().min(0));

/** For a key of two parts. They are joined by a line break, which no id or name holds. */
export const pairFields = pageFields(z.string().regex(/^\P{Cc}+\n\P{Cc}+$/u));

export const joinPair = (first: string, second: string) => `${first}\n${second}`;

export function splitPair(key = ''): [string, string] {
  const [first = '', second = ''] = key.split('\n');
  return [first, second];
}

/** Rows in the order of their keys. */
export interface Source<Row, K extends Key, Item> {
  /** The rows that follow a key. It gives fewer than `count` only at the end of the list. */
  read(after: K | undefined, count: number): Promise<Row[]> | Row[];
  keyOf(row: Row): K;
  /** By default, the row itself. */
  show?(row: Row): Item;
  /** For rows that are costly to work out and never large: a whole page is read at once. */
  smallRows?: boolean;
}

export interface Page<Item> {
  readonly items: Item[];
  readonly next: string | null;
}

/** A pager writes each item to measure it. The page keeps those texts, since a large one is slow to write again. */
export class WrittenPage implements Page<unknown> {
  readonly #texts: string[];

  constructor(
    readonly items: unknown[],
    readonly next: string | null,
    texts: string[],
  ) {
    this.#texts = texts;
  }

  /** Without what the caller may not see. */
  get json() {
    return `{"items":[${this.#texts.join()}],"next":${JSON.stringify(this.next)}}`;
  }
}

export interface Pager {
  <Item>(wholeList: Item[]): Promise<Page<Item>>;
  <Row, K extends Key = string, Item = Row>(source: Source<Row, K, Item>): Promise<Page<Item>>;
}

/** The source of a table that is read in the order of its ids. */
export const byId = <Row extends { id: string }>(read: Source<Row, string, Row>['read']) => ({
  read,
  keyOf: (row: Row) => row.id,
});

function byPosition<Item>(items: Item[]): Source<{ item: Item; position: number }, number, Item> {
  const rows = items.map((item, index) => ({ item, position: index + 1 }));
  return {
    read: (after = 0, count) => rows.slice(after, after + count),
    keyOf: ({ position }) => position,
    show: ({ item }) => item,
  };
}

/**
 * Gives the page that a query asks for. It ends at `limit` items or at 2 MB, but never before its first item.
 * `asSeen` gives an item as the caller will get it, or nothing: a hidden item must not show in a count or a cursor.
 */
export function pagerFor(query: { cursor?: Key | null; limit?: number }, asSeen: (item: unknown) => unknown): Pager {
  const { cursor, limit = Infinity } = query;

  return async (list: unknown[] | Source<unknown, Key, unknown>) => {
    const source: Source<unknown, Key, unknown> = Array.isArray(list) ? byPosition(list.filter(asSeen)) : list;
    const items: unknown[] = [];
    const texts: string[] = [];
    let bytes = 0;
    let lastRead = cursor ?? undefined;
    let lastShown: Key | undefined;
    for (;;) {
      // One row beyond the limit tells whether there is a next page.
      const missing = limit + 1 - items.length;
      const count = source.smallRows ? missing : Math.min(missing, ROWS_A_READ);
      const rows = await source.read(lastRead, count);
      for (const row of rows) {
        lastRead = source.keyOf(row);
        const item = source.show ? source.show(row) : row;
        const seen = asSeen(item);
        if (seen === undefined) continue;
        const text = JSON.stringify(seen);
        bytes += Buffer.byteLength(text) + 1;
        const isFull = items.length === limit || bytes > MAX_ITEM_BYTES;
        if (isFull && lastShown !== undefined) return new WrittenPage(items, encodeCursor(lastShown), texts);
        items.push(item);
        texts.push(text);
        lastShown = lastRead;
      }
      if (rows.length < count) return new WrittenPage(items, null, texts);
    }
  };
}

interface EmployeeList<Row> {
  /** The employees who may have rows, in order from that id on. */
  candidates(sql: Sql, from: string): Promise<string[]>;
  /** In the order of the employees, and then of `nameOf`. */
  read(sql: Sql, employeeIds: string[]): Promise<Row[]>;
  nameOf(row: Row): string;
}

/** The source of a list that is worked out employee by employee. Its key is a pair. */
export function byEmployee<Row extends { employeeId: string }>(
  database: Database,
  list: EmployeeList<Row>,
): Source<Row, string, Row> {
  return {
    smallRows: true,
    keyOf: (row) => joinPair(row.employeeId, list.nameOf(row)),
    async read(after, count) {
      const [lastId, lastName] = splitPair(after);
      const rows: Row[] = [];
      for (const ids of chunksOf(await list.candidates(database.sql, lastId), EMPLOYEES_A_READ)) {
        const found = await database.snapshot((sql) => list.read(sql, ids));
        rows.push(...found.filter((row) => row.employeeId !== lastId || list.nameOf(row) > lastName));
        if (rows.length >= count) break;
      }
      return rows;
    },
  };
}
