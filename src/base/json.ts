import { LosslessNumber, parse } from 'lossless-json';

const LONG_INTEGER = /^-?\d{16,}$/;

/** Like JSON.parse, but a long integer keeps its digits: rounded, it could be another document's id. */
export function parseJson(text: string): unknown {
  // Ten times as fast, and it takes any depth of nesting.
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return parse(text, null, {
    parseNumber: (digits) => (LONG_INTEGER.test(digits) ? new LosslessNumber(digits) : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** The digits of a JSON integer. Anything else comes back as it is. */
export function integerAsText(value: unknown): unknown {
  return value instanceof LosslessNumber || Number.isSafeInteger(value) ? String(value) : value;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
