// JSON Pointers (RFC 6901), split into their keys.
import { isObject } from '../../base/json.js';

export type Pointer = string[];

function child(parent: unknown, key: string): unknown {
  if (Array.isArray(parent)) return /^(0|[1-9]\d*)$/.test(key) ? parent[Number(key)] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export const hasValue = (value: unknown) => value != null && (typeof value !== 'string' || value.trim() !== '');

/** What the first pointer that has a value points to. */
export function valueAt(root: unknown, ...pointers: Pointer[]): unknown {
  for (const pointer of pointers) {
    const value = pointer.reduce(child, root);
    if (hasValue(value)) return value;
  }
  return undefined;
}

/** A copy in which these pointers find what they found, and which holds nothing else. */
export function keepOnly(value: unknown, pointers: Pointer[]): unknown {
  if (pointers.some(({ length }) => length === 0)) return value;
  const kept = [...new Set(pointers.map(([key = '']) => key))].flatMap((key) => {
    const below = child(value, key);
    const rest = pointers.filter(([first]) => first === key).map((keys) => keys.slice(1));
    return below === undefined ? [] : [[key, keepOnly(below, rest)] as const];
  });
  return Object.fromEntries(kept);
}
