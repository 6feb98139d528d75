// Callbacks come in each sender's own form, so they are no routes.
import { Router, type Request } from 'express';
import { unavailable } from '../base/database/failures.js';
import { Problem } from '../base/problem.js';
import { isSame } from '../base/secrets.js';
import { methodOf } from '../calls/callback.rules.js';
import { callbackReceiver, CALLBACKS_AT_ONCE, unproved } from '../calls/callbacks.js';
import { draftWithToken } from '../calls/drafts.js';
import { MAX_MESSAGE_BYTES } from '../messaging/backlog.js';
import { loadShedder } from './overload.js';
import { bytesReader } from './request-body.js';
import type { Services } from './route.js';

const readBytes = bytesReader(MAX_MESSAGE_BYTES);

const noHook = () => new Problem('not-found', { why: 'no-hook' });

const headersOf = ({ headers }: Request) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, value?.toString()]));

/** No secret holds a %, so one that cannot be decoded is simply wrong. */
const secretIn = ({ path }: Request) =>
  path.slice(1).replace(/%([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

export function hookRouter(services: Services): Router {
  const { settings, database, context } = services;
  const { connector } = context.system;
  const hookSecret = settings.APPROVAL_HOOK_SECRET;
  const take = callbackReceiver(services);
  // Apart, so that a flood of made-up tokens leaves room for callbacks that have the secret, and for the API.
  const shed = loadShedder(CALLBACKS_AT_ONCE);
  const shedTokens = loadShedder(50);

  /** Nothing for the hook's own secret, and a hash for a draft's token. */
  async function tokenHashOf(secret: string): Promise<string | undefined> {
    if (hookSecret && (isSame(secret, hookSecret) || isSame(secret, `${hookSecret}/`))) return undefined;
    if (connector.openDraft && !services.isMigrated()) throw unavailable();
    const tokenHash = connector.openDraft && (await shedTokens(() => draftWithToken(database.sql, secret)));
    if (!tokenHash) throw noHook();
    return tokenHash;
  }

  return Router({ caseSensitive: true }).use('/hooks', async (request, response) => {
    const { method, url } = request;
    response.locals.route = '/hooks/{secret}';
    if (method !== 'GET' && method !== 'POST') throw noHook();
    const tokenHash = await tokenHashOf(secretIn(request));
    if (connector.signatureHeader && !request.get(connector.signatureHeader)) throw unproved();
    if (!services.isMigrated()) throw unavailable();

    // Some senders name their character set here, which Express would refuse as an unknown compression.
    if (!/^(gzip|deflate|br)$/i.test(request.get('content-encoding') ?? '')) delete request.headers['content-encoding'];
    const body = await readBytes(request, response);
    const query = /\?(.*)/s.exec(url)?.[1] ?? '';
    const received = { method: methodOf(method, body), headers: headersOf(request), body, query, tokenHash };
    const answer = await shed(() => take(received));
    // Not `response.json`, which answers a repeated GET with 304.
    response.type(answer.contentType).end(answer.body);
  });
}
