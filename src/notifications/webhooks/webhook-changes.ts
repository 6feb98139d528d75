// What is done to a webhook. Each change goes into the edit log.
import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { v7 as newId, validate as isUuid } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import { MS_A_DAY, toInstant } from '../../base/dates.js';
import { LEAVEBOOK, logEdits, type Editor, type LoggedRecord } from '../../base/edit-log.js';
import { Problem } from '../../base/problem.js';
import { requireChatTypes } from '../chat/news.js';
import { addReader, endTurn, removeReader, restartReader } from '../feed-readers.js';
import { getWebhook, readBacklog, type WebhookState } from './webhook-queries.js';
import { isChat, MAX_WEBHOOKS, originOf, WEBHOOK_READER, webhooksTable, type Webhook } from './webhook.js';

const OLD_SECRET_MS = MS_A_DAY;
const MAX_OLD_SECRETS = 3;

type WebhookSettings = Pick<Webhook, 'url' | 'format' | 'types' | 'team' | 'language'>;

/** Who makes a change, and when. */
export interface Action {
  editor: Editor;
  at: string;
}

/** `noted` is what a change did that no field may show. */
type Logged = Webhook & Partial<Pick<WebhookState, 'stopped'>> & { noted?: object };

const LOGGED: LoggedRecord<Logged> = {
  record: 'webhook',
  keyOf: ({ id }) => id,
  fieldsOf: (webhook) => {
    const { format, types, team, language, stopped, noted } = webhook;
    const status = stopped ? 'disabled' : 'active';
    return { origin: originOf(webhook), format, types, team, language, status, ...noted };
  },
};

const newSigningSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

async function lockWebhook(tx: Transaction, id: string): Promise<WebhookState> {
  if (isUuid(id)) await tx.run`SELECT FROM webhooks WHERE id = ${id} FOR UPDATE`;
  return getWebhook(tx, id);
}

/** Gives its id. Call `placeAllEvents` first, or it gets earlier events too. */
export async function createWebhook(tx: Transaction, settings: WebhookSettings, { editor, at }: Action) {
  if (isChat(settings)) requireChatTypes(settings.types);
  await tx.run`LOCK TABLE webhooks IN SHARE ROW EXCLUSIVE MODE`;
  if ((await tx.prisma.webhook.count()) >= MAX_WEBHOOKS)
    throw new Problem('wrong-status', { why: 'too-many-webhooks', limit: MAX_WEBHOOKS });
  const webhook: Webhook = { ...settings, id: newId(), secret: newSigningSecret(), oldSecrets: [], createdAt: at };
  await webhooksTable.insert(tx, [webhook]);
  await addReader(tx, WEBHOOK_READER, webhook.id);
  await logEdits(tx, LOGGED, [{ after: webhook }], editor);
  return webhook.id;
}

/** What waits is tried at once, by the new settings. A 410 was the old URL's answer, so a new URL undoes it. */
export async function changeWebhook(tx: Transaction, id: string, changes: Partial<WebhookSettings>, action: Action) {
  const before = await lockWebhook(tx, id);
  const changed = { ...before, ...changes };
  if (isDeepStrictEqual(changed, before)) return;
  if (isChat(changed)) requireChatTypes(changed.types);
  const hasNewUrl = changed.url !== before.url;
  const stopped = hasNewUrl && before.stopped === 'gone' ? null : before.stopped;
  await webhooksTable.update(tx, [changed], 'id', ['url', 'format', 'types', 'team', 'language']);
  if (!stopped) await restartReader(tx, WEBHOOK_READER, id, action.at);
  const after = { ...changed, stopped, noted: hasNewUrl ? { urlChanged: true } : {} };
  await logEdits(tx, LOGGED, [{ before, after }], action.editor);
}

export async function deleteWebhook(tx: Transaction, id: string, { editor }: Action): Promise<void> {
  const before = await lockWebhook(tx, id);
  await removeReader(tx, WEBHOOK_READER, id);
  await tx.run`DELETE FROM webhooks WHERE id = ${id}`;
  await logEdits(tx, LOGGED, [{ before }], editor);
}

/** For one that Leavebook has just disabled. */
export async function logDisabling(tx: Transaction, id: string): Promise<void> {
  const after = await getWebhook(tx, id);
  await logEdits(tx, LOGGED, [{ before: { ...after, stopped: null }, after }], LEAVEBOOK);
}

/** Starts a disabled webhook, and tries a failing one at once. Gives whether retention has deleted events that it never got. */
export async function resumeWebhook(tx: Transaction, id: string, { editor, at }: Action): Promise<boolean> {
  const before = await lockWebhook(tx, id);
  if (!before.stopped && !before.failure) return false;
  const missedEvents = before.stopped === 'expired';
  await restartReader(tx, WEBHOOK_READER, id, at, before.position);
  const after = { ...before, stopped: null, noted: missedEvents ? { missedEvents } : {} };
  await logEdits(tx, LOGGED, [{ before, after }], editor);
  return missedEvents;
}

/** Passes over the next event, and gives it. With `eventId`, only if that is the next. */
export async function skipEvent(tx: Transaction, id: string, eventId: string | null, { editor, at }: Action) {
  await lockWebhook(tx, id);
  // From here on, no turn can move the cursor.
  await endTurn(tx, WEBHOOK_READER, id);
  const before = await getWebhook(tx, id);
  if (before.stopped) throw new Problem('wrong-status', { why: 'webhook-disabled' });
  const { next } = await readBacklog(tx, before);
  if (!next) throw new Problem('wrong-status', { why: 'nothing-to-skip' });
  const { event, count } = next;
  if (eventId && eventId !== event.id) throw new Problem('wrong-status', { why: 'not-next-event' });
  await restartReader(tx, WEBHOOK_READER, id, at, next.position);
  const noted = { skippedEvent: event.id, skippedType: event.type, ...(count > 1 && { skippedCount: count }) };
  await logEdits(tx, LOGGED, [{ before, after: { ...before, noted } }], editor);
  return event;
}

/** The old secret signs too for a day, so that the receiver can change over without a gap. */
export async function replaceSecret(tx: Transaction, id: string, { editor, at }: Action) {
  const before = await lockWebhook(tx, id);
  const until = toInstant(Date.parse(at) + OLD_SECRET_MS);
  const stillSigning = before.oldSecrets.filter((old) => old.until > at);
  const oldSecrets = [{ secret: before.secret, until }, ...stillSigning].slice(0, MAX_OLD_SECRETS);
  const after = { ...before, secret: newSigningSecret(), oldSecrets, noted: { secretReplaced: true } };
  await webhooksTable.update(tx, [after], 'id', ['secret', 'oldSecrets']);
  await logEdits(tx, LOGGED, [{ before, after }], editor);
  return { oldSecretUntil: until };
}
