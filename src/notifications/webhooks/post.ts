// One signed POST to a webhook, and what its answer means.
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { Webhook as Signer } from 'standardwebhooks';
import { retryAfterWait } from '../../base/backoff.js';
import type { WebhookFault } from '../../base/sentences/webhooks.js';
import type { Webhook } from './webhook.js';

const TIMEOUT_MS = 15_000;
/** The status decides, so an answer's body gets little time and room. */
const BODY_TIMEOUT_MS = 1000;
const MAX_BODY_BYTES = 16_384;

export interface Message {
  /** Its `webhook-id`, which must be the same on a retry. */
  id: string;
  body: object;
  traceparent?: string;
  /** For a receiver that answers 2xx even when it fails. It is given the start of such an answer's body. */
  faultIn?(answer: string): WebhookFault | undefined;
}

/** Why a message was not taken. A turn's `Progress` has the same fields. */
export interface Refusal {
  failure: WebhookFault;
  waitMs?: number;
  stop?: 'gone';
}

interface Answer {
  status: number;
  retryAfter?: string;
  body: string;
}

const answerOf = ({ statusCode: status = 0, headers }: IncomingMessage, chunks: Buffer[]): Answer => ({
  status,
  retryAfter: headers['retry-after'],
  body: Buffer.concat(chunks).toString(),
});

function headersOf({ secret, oldSecrets }: Webhook, { id, traceparent }: Message, body: Buffer, now: Date) {
  const stillSigning = oldSecrets.filter(({ until }) => Date.parse(until) > now.getTime());
  const secrets = [secret, ...stillSigning.map((old) => old.secret)];
  return {
    'Content-Type': 'application/json',
    'Content-Length': body.length,
    'User-Agent': 'leavebook',
    'webhook-id': id,
    'webhook-timestamp': Math.floor(now.getTime() / 1000),
    'webhook-signature': secrets.map((each) => new Signer(each).sign(id, now, body)).join(' '),
    ...(traceparent && { traceparent }),
  };
}

/** Node's own agent keeps connections open, and sends a URL's credentials as Basic authorization. */
function send(url: string, headers: OutgoingHttpHeaders, body: Buffer, signal?: AbortSignal) {
  return new Promise<Answer | WebhookFault>((resolve) => {
    const request = (url.startsWith('https:') ? https : http).request(url, { method: 'POST', headers, signal });
    const chunks: Buffer[] = [];
    let response: IncomingMessage | undefined;
    let fault: WebhookFault | undefined;
    let timer = setTimeout(() => {
      fault = { code: 'timeout', ms: TIMEOUT_MS };
      request.destroy();
    }, TIMEOUT_MS);

    request.on('response', (incoming) => {
      response = incoming;
      clearTimeout(timer);
      timer = setTimeout(() => request.destroy(), BODY_TIMEOUT_MS);
      let bytes = 0;
      incoming.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_BODY_BYTES) request.destroy();
      });
    });
    // Only the code is kept, since a message can hold the URL.
    request.on('error', ({ code = 'unknown cause' }: NodeJS.ErrnoException) => {
      fault ??= { code: 'connection-failed', cause: code };
    });
    request.on('close', () => {
      clearTimeout(timer);
      resolve(response ? answerOf(response, chunks) : (fault ?? { code: 'connection-failed', cause: 'no answer' }));
    });
    request.end(body);
  });
}

function refusalIn({ status, retryAfter, body }: Answer, message: Message): Refusal | undefined {
  if (status === 410) return { failure: { code: 'gone' }, stop: 'gone' };
  const code = status >= 300 && status < 400 ? 'redirected' : 'unexpected-status';
  const failure = status >= 200 && status < 300 ? message.faultIn?.(body) : ({ code, status } as const);
  return failure && { failure, waitMs: retryAfterWait(retryAfter, Date.now()) };
}

/** Gives nothing if the receiver took the message. */
export async function post(webhook: Webhook, message: Message, abandon?: AbortSignal): Promise<Refusal | undefined> {
  const body = Buffer.from(JSON.stringify(message.body));
  const answer = await send(webhook.url, headersOf(webhook, message, body, new Date()), body, abandon);
  return 'code' in answer ? { failure: answer } : refusalIn(answer, message);
}
