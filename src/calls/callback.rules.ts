// A callback, from what came over HTTP to what a connector is given.
import { isObject, parseJson } from '../base/json.js';
import type { Callback } from './connector-api.js';

/** What is not UTF-8 stays percent-encoded. Replacement characters would make two ids one. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return text;
  }
}

const formIn = (text: string) =>
  Object.fromEntries(
    Array.from(text.matchAll(/([^&=]+)=?([^&]*)/g), ([, name = '', value = '']) => [decoded(name), decoded(value)]),
  );

function fieldsIn(body: Uint8Array, isForm: boolean): Callback['fields'] {
  const text = new TextDecoder().decode(body);
  // Senders often label JSON as a form, which is their HTTP client's default.
  if (isForm && !/^\s*[{[]/.test(text)) return formIn(text);
  try {
    const json = parseJson(text);
    return isObject(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

export interface Received extends Omit<Callback, 'fields'> {
  /** Without its question mark. */
  query: string;
}

/** A POST's query is no part of it: a signature would not cover it. */
export function callbackOf({ method, headers, body, query }: Received): Callback {
  if (method === 'GET') return { method, headers, body: new Uint8Array(), fields: formIn(query) };
  const isForm = /^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '');
  return { method, headers, body, fields: fieldsIn(body, isForm) };
}
