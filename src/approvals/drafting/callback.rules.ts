// A callback, from what came over HTTP to what a connector is given.
import { isObject, parseJson } from '../../base/json.js';
import type { Callback } from '../connector-api.js';

function fieldsIn(body: Uint8Array, isForm: boolean): Callback['fields'] {
  const text = new TextDecoder().decode(body);
  // Senders often label JSON as a form, which is their HTTP client's default.
  if (isForm && !/^\s*[{[]/.test(text)) return Object.fromEntries(new URLSearchParams(text));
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
  if (method === 'GET')
    return { method, headers, body: new Uint8Array(), fields: Object.fromEntries(new URLSearchParams(query)) };
  const isForm = /^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '');
  return { method, headers, body, fields: fieldsIn(body, isForm) };
}
