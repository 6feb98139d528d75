import { promisify } from 'node:util';
import express, { type Request, type Response } from 'express';
import { z } from 'zod';
import { validate } from '../base/fields.js';
import { parseJson } from '../base/json.js';
import { invalidField, Problem } from '../base/problem.js';
import { tooLarge } from './problems.js';
import { RawBody, type Route } from './route.js';

export const JSON_BODY = { maxBytes: 256 * 1024, contentTypes: ['application/json', 'application/*+json'] };

/** Anyone can hold thousands of unfinished bodies open on a route that needs no key. */
const OPEN_BODY = { ...JSON_BODY, maxBytes: 1024 };

export const NO_FIELDS = z.strictObject({});

const utf8 = new TextDecoder('utf-8', { fatal: true });

function jsonOf(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  try {
    return parseJson(utf8.decode(bytes));
  } catch (error) {
    throw invalidField('', `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

export function bytesReader(maxBytes: number): (request: Request, response: Response) => Promise<Buffer> {
  const read = promisify(express.raw({ type: () => true, limit: maxBytes }));
  return async (request, response) => {
    // Express takes in the whole body before it refuses. That is needed only if the connection is to close: an earlier
    // answer would be lost in a broken pipe.
    if (response.shouldKeepAlive && Number(request.get('content-length')) > maxBytes) throw tooLarge(maxBytes);
    await read(request, response);
    if (request.body) return request.body as Buffer;
    // Express skips the body of a caller who has hung up. Taken as empty, a cancel of one date would cancel them all.
    const hasBody = request.get('transfer-encoding') ?? Number(request.get('content-length'));
    if (hasBody) throw invalidField('', 'The connection closed before the body was read');
    return Buffer.alloc(0);
  };
}

/** Reads a request's body as its route says. */
export function bodyReader({ method, body, needs }: Route): (request: Request, response: Response) => Promise<unknown> {
  const spec = body ?? (method === 'get' ? undefined : NO_FIELDS);
  if (!spec) return () => Promise.resolve(undefined);
  const { maxBytes, contentTypes } = spec instanceof RawBody ? spec.spec : needs === 'nothing' ? OPEN_BODY : JSON_BODY;
  const readBytes = bytesReader(maxBytes);
  return async (request, response) => {
    const bytes = await readBytes(request, response);
    if (bytes.length > 0 && !contentTypes.includes('*/*') && !request.is(contentTypes)) {
      throw new Problem('unsupported-media-type', { contentType: contentTypes[0] ?? '' });
    }
    return spec instanceof RawBody ? bytes : validate(spec, jsonOf(bytes));
  };
}
