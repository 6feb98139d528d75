// Callbacks in Leavebook's own form, or in the one that the mapping file describes.
import { createHmac } from 'node:crypto';
import { stringify } from 'lossless-json';
import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { isObject } from '../../base/json.js';
import { StartError } from '../../base/problem.js';
import { isSame } from '../../base/secrets.js';
import type { Callback, Connector, News } from '../../calls/connector-api.js';
import { essentialsOf, isOtherForm } from './layout.rules.js';
import type { Mapping } from './mapping-file.js';
import { jsonOf, readMessage, type MessageFormat } from './message.rules.js';

type Proof = Pick<Connector, 'verify' | 'signatureHeader'>;

function standardWebhooks(secret: string): Proof {
  let webhook: Webhook;
  try {
    webhook = new Webhook(secret);
  } catch {
    throw new StartError('APPROVAL_SIGNING_SECRET must be whsec_ and then base64, as Standard Webhooks has it');
  }
  function verify({ method, headers, body }: Callback) {
    try {
      webhook.verify(body, headers as Record<string, string>, { jsonParse: false });
      return method === 'POST';
    } catch (error) {
      if (error instanceof WebhookVerificationError) return false;
      throw error;
    }
  }
  return { signatureHeader: 'webhook-signature', verify };
}

/** A GET has no body, so its signature would prove nothing about its query. */
function proofOf(signature: Mapping['signature'], secret: string | undefined): Proof {
  if (!signature) return {};
  if (!secret) throw new StartError('APPROVAL_SIGNING_SECRET is required, as APPROVAL_MAPPING has a signature');
  if (signature === 'standard-webhooks') return standardWebhooks(secret);
  const { header, prefix, encoding } = signature;
  const fold = (text = '') => (encoding === 'hex' ? text.toLowerCase() : text);
  const sign = (body: Uint8Array) => prefix + createHmac('sha256', secret).update(body).digest(encoding);
  return {
    signatureHeader: header,
    verify: ({ method, headers, body }) =>
      method === 'POST' && isSame(fold(headers[header.toLowerCase()]), fold(sign(body))),
  };
}

const bytesOf = (json: unknown) => Buffer.from(stringify(json) ?? '');

/** Of a readable callback, only what the mapping reads is stored. Any other is kept whole, to be retried after a correction. */
function messagesIn({ body, fields }: Callback, format: MessageFormat): Uint8Array[] {
  // A form or a query becomes JSON, which is what the inbox keeps.
  const whole = fields && jsonOf(body) === undefined ? bytesOf(fields) : body;
  const json = jsonOf(whole);
  if (!isObject(json)) return [whole];
  if (isOtherForm(json, format)) return [];
  return [readMessage(whole, format, json).fault ? whole : bytesOf(essentialsOf(json, format))];
}

export const ownHook = (mapping: Mapping, format: MessageFormat, signingSecret: string | undefined) => ({
  ...proofOf(mapping.signature, signingSecret),
  read: (callback: Callback): News => ({ messages: messagesIn(callback, format), answer: mapping.reply }),
});
