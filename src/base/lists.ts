export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<T, Key>(groups: Map<Key, T[]>, key: Key, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export const indexBy = <T, Key>(items: T[], keyOf: (item: T) => Key) =>
  new Map(items.map((item) => [keyOf(item), item]));

export const distinct = <T>(items: (T | null | undefined)[]) => [...new Set(items)].filter((item) => item != null);

export const sumOf = <T>(items: readonly T[], amountOf: (item: T) => number) =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const chunksOf = <T>(items: T[], size: number) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

/** By code unit, so that no locale changes a result. */
export const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** The last of the sorted texts that is not after `limit`, by binary search. */
export function lastUpTo(sorted: string[], limit: string): string | undefined {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) <= limit) low = middle + 1;
    else high = middle;
  }
  return sorted[low - 1];
}
