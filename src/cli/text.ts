// Text for a terminal.
import stringWidth from 'string-width';

/** What could move the cursor, start an escape sequence, break a line or reorder one. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Messages and names come from others, so their control characters are shown and never obeyed. */
export const printable = (text: string) => text.replace(UNSAFE, escaped);

/** The same value when parsed. JSON itself escapes only the first 32 control characters. */
export const jsonText = (value: unknown) => JSON.stringify(value, null, 2).split('\n').map(printable).join('\n');

type Cell = string | number | null | undefined;

/** Pads by the width on screen, where a Korean syllable takes two columns. Numbers go to the right. */
export function table(rows: Cell[][]): string {
  const texts = rows.map((row) => row.map((cell) => printable(String(cell ?? '-')).normalize('NFC')));
  const columns = (rows[0] ?? []).map((_, index) => ({
    width: texts.reduce((widest, row) => Math.max(widest, stringWidth(row[index] ?? '')), 0),
    isNumeric: rows.some((row) => typeof row[index] === 'number'),
  }));
  const lineOf = (row: string[]) =>
    columns.map(({ width, isNumeric }, index) => {
      const text = row[index] ?? '';
      const padding = ' '.repeat(width - stringWidth(text));
      return isNumeric ? padding + text : text + padding;
    });
  return texts.map((row) => lineOf(row).join('  ').trimEnd()).join('\n');
}

/** One line for each item, under the columns' names. */
export const listing = <Item>(items: Item[], columns: Record<string, (item: Item) => Cell>) =>
  table([Object.keys(columns), ...items.map((item) => Object.values(columns).map((cellOf) => cellOf(item)))]);

/** One line for each name that has a value. */
export const namedValues = (values: Record<string, Cell>) =>
  table(Object.entries(values).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])));
