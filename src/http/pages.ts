import { z } from 'zod';
import { optional } from '../base/fields.js';

const LIMIT_ERROR = 'must be a whole number from 1 to 1000';

export const encodeCursor = (key: string | number) => Buffer.from(JSON.stringify([key])).toString('base64url');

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
export function pageFields<Key>(key: z.ZodType<Key>) {
  const holder = z.tuple([key]);
  const cursor = z
    .string()
    .refine((text) => holder.safeParse(decodeCursor(text)).success, 'is not the `next` of this list')
    .transform((text) => holder.parse(decodeCursor(text))[0]);
  const limit = z.coerce.number(LIMIT_ERROR).int(LIMIT_ERROR).min(1, LIMIT_ERROR).max(1000, LIMIT_ERROR);
  return { cursor: optional(cursor), limit: optional(limit).transform((given) => given ?? 100) };
}

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

/** `read` is asked for one more than the limit, which tells whether there is a next page. */
export async function readPage<Row, Item>(
  limit: number,
  read: (count: number) => Promise<Row[]>,
  keyOf: (row: Row) => string,
  show: (row: Row) => Item,
) {
  const rows = await read(limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(show), next: last === undefined ? null : encodeCursor(keyOf(last)) };
}

/** For a short list that is read whole. */
export const offsetFields = pageFields(z.int().min(0));

export function pageOf<Item>(items: Item[], { cursor, limit }: { cursor?: number | null; limit: number }) {
  const start = cursor ?? 0;
  const end = (cursor ?? 0) + limit;
  return { items: items.slice(start, end), next: end < items.length ? encodeCursor(end) : null };
}
