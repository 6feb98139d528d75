import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import type { Sql } from '../../base/database/sql.js';
import { toInstant } from '../../base/dates.js';
import { advice, anyCase, canDecodeCredentials, externalId, fault, optional } from '../../base/fields.js';
import { distinct } from '../../base/lists.js';
import { LANGUAGES } from '../../base/sentences/reader.js';
import { describeWebhookFault, type WebhookFault } from '../../base/sentences/webhooks.js';
import { placeAllEvents } from '../../messaging/feed.js';
import type { CloudEvent } from '../../messaging/outbox.js';
import { eventTypes } from '../../notifications/event-types.js';
import { WEBHOOK_FORMATS } from '../../notifications/webhooks/formats.js';
import { post } from '../../notifications/webhooks/post.js';
import {
  changeWebhook,
  createWebhook,
  deleteWebhook,
  replaceSecret,
  resumeWebhook,
  skipEvent,
} from '../../notifications/webhooks/webhook-changes.js';
import {
  getWebhook,
  readBacklog,
  readStates,
  withBacklogs,
  type Backlog,
  type WebhookState,
} from '../../notifications/webhooks/webhook-queries.js';
import { FORMAT_NAMES, MAX_WEBHOOKS, originOf } from '../../notifications/webhooks/webhook.js';
import type { Kind } from '../../plans/kind.js';
import type { Caller } from '../auth/caller.js';
import { listOf, offsetFields } from '../pages.js';
import { failureFields, idParams, reply, route, type Route, type Services } from '../route.js';

const PATH = '/v1/webhooks';

const receiverUrl = z
  .url({
    protocol: /^https?$/,
    normalize: true,
    abort: true,
    error: advice({ code: 'malformed', why: 'url' }),
  })
  .max(2000)
  .refine(canDecodeCredentials, fault({ code: 'malformed', why: 'url-percent' }))
  .describe('Only its origin is ever shown again. A user name and password in it are sent as Basic authorization');

function typesField(kinds: Kind[]) {
  const types = eventTypes(kinds);
  const patterns = distinct(types.map((type) => type.replace(/\..*/, '.*')));
  const error = `must be an event type, such as leave-plan.approved, or one of ${patterns.join(', ')}`;
  return z
    .array(z.enum([...patterns, ...types], { error }))
    .min(1, 'must name a type. Leave it out for the usual events')
    .max(100);
}

const eventSummary = z.object({ id: z.uuid(), type: z.string(), subject: z.string(), time: z.iso.datetime() });
const summaryOf = ({ id, type, subject, time }: CloudEvent) => ({ id, type, subject, time });

const showFailure = (failure: WebhookFault | null) => ({
  lastError: failure && describeWebhookFault(failure),
  failure,
});

const webhookSchema = z.object({
  id: z.uuid(),
  origin: z.string().describe('Of its URL'),
  format: z.enum(FORMAT_NAMES),
  types: z.array(z.string()).nullable(),
  team: z.string().nullable(),
  language: z.enum(LANGUAGES).nullable(),
  status: z.enum(['active', 'disabled']),
  needsAttention: z.boolean().describe('It is disabled, or keeps failing'),
  behind: z.int().describe('How many of its events it has yet to get'),
  behindIsEstimate: z.boolean().describe('A backlog of many thousands is judged by its oldest part'),
  nextEvent: eventSummary.nullable().describe('The first of those'),
  eventsASkip: z.int().describe('How many a skip would pass over. In a chat, one piece of news can be several'),
  attempts: z.int().describe('Failed attempts in a row'),
  ...failureFields,
  nextAttemptAt: z.iso.datetime().nullable().describe('Null unless it is active, and its last attempt failed'),
  createdAt: z.iso.datetime(),
});

function show(state: WebhookState & Backlog): z.input<typeof webhookSchema> {
  const { id, format, types, team, stopped, needsAttention, behind, attempts, failure, nextAttemptAt } = state;
  return {
    id,
    origin: originOf(state),
    format,
    types,
    team,
    language: state.language,
    status: stopped ? 'disabled' : 'active',
    needsAttention,
    behind,
    behindIsEstimate: state.isEstimate,
    nextEvent: state.next ? summaryOf(state.next.event) : null,
    eventsASkip: state.next?.count ?? 0,
    attempts,
    ...showFailure(stopped ? { code: stopped } : failure),
    nextAttemptAt: !stopped && failure && nextAttemptAt ? toInstant(nextAttemptAt) : null,
    createdAt: toInstant(state.createdAt),
  };
}

async function showOne(sql: Sql, id: string) {
  const state = await getWebhook(sql, id);
  return show({ ...state, ...(await readBacklog(sql, state)) });
}

export function webhookRoutes(services: Services): Route[] {
  const { database, context } = services;
  const settings = z.strictObject({
    url: receiverUrl,
    types: optional(typesField(context.kinds)).describe('By default, all events about plans and notices'),
    format: optional(anyCase(FORMAT_NAMES)).describe(
      'By default `signed`, which posts each event as it is. The others post sentences to a chat',
    ),
    team: optional(externalId).describe('Only events about the employees of this team'),
    language: optional(anyCase(LANGUAGES)).describe('Of a chat. By default, as REGION suggests'),
  });
  const onOne = { needs: 'administer' as const, params: idParams };
  const actionOf = (caller: Caller) => ({ editor: byCaller(caller), at: context.clock.now().toISOString() });

  /** It is added after the commit, so that a repeat under an Idempotency-Key gets it too, and it is stored only once. */
  async function withSecret<Body>(body: Body, id: string) {
    const { secret } = await getWebhook(database.sql, id);
    return { ...body, secret };
  }

  return [
    route({
      method: 'post',
      path: PATH,
      summary: `Make a webhook, which gets the events from now on. Its secret is shown once. There can be ${MAX_WEBHOOKS}`,
      refusals: ['wrong-status'],
      needs: 'administer',
      body: settings,
      statuses: [201],
      answer: webhookSchema.extend({ secret: z.string() }),
      async handle({ caller, body: { url, format, types = null, team = null, language = null }, commit }) {
        await placeAllEvents(database.sql);
        const made = await commit(async (tx) => {
          const given = { url, format: format ?? 'signed', types, team, language };
          const id = await createWebhook(tx, given, actionOf(caller));
          return { status: 201, body: await showOne(tx, id) };
        });
        return reply(await withSecret(made.body, made.body.id), 201);
      },
    }),
    route({
      method: 'get',
      path: PATH,
      summary: 'List the webhooks',
      needs: 'administer',
      query: z.strictObject(offsetFields),
      answer: listOf(webhookSchema),
      async handle({ page }) {
        await placeAllEvents(database.sql);
        const states = await withBacklogs(database.sql, await readStates(database.sql));
        return reply(await page(states.map(show)));
      },
    }),
    route({
      ...onOne,
      method: 'get',
      path: `${PATH}/{id}`,
      summary: 'Show how far a webhook is behind, and why',
      answer: webhookSchema,
      async handle({ params }) {
        await placeAllEvents(database.sql);
        return reply(await showOne(database.sql, params.id));
      },
    }),
    route({
      ...onOne,
      method: 'patch',
      path: `${PATH}/{id}`,
      summary: 'Change the fields that are given. Null restores a default. What waits is tried at once',
      body: settings.partial({ url: true }),
      answer: webhookSchema,
      async handle({ caller, params, body: { format, ...rest }, commit }) {
        const changes = format === undefined ? rest : { ...rest, format: format ?? 'signed' };
        await placeAllEvents(database.sql);
        return commit(async (tx) => {
          await changeWebhook(tx, params.id, changes, actionOf(caller));
          return reply(await showOne(tx, params.id));
        });
      },
    }),
    route({
      ...onOne,
      method: 'delete',
      path: `${PATH}/{id}`,
      summary: 'Delete a webhook. What it has yet to get is not sent',
      statuses: [204],
      handle: ({ caller, params, commit }) =>
        commit((tx) => deleteWebhook(tx, params.id, actionOf(caller)).then(() => ({ status: 204 }))),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/test`,
      summary: 'Send a test now, and wait up to 15 s to say how it went. It changes nothing',
      answer: z.object({ delivered: z.boolean(), ...failureFields }),
      async handle({ params, traceparent }) {
        const webhook = await getWebhook(database.sql, params.id);
        const message = WEBHOOK_FORMATS[webhook.format].testMessage(services, webhook);
        const refusal = await post(webhook, { ...message, traceparent });
        return reply({ delivered: !refusal, ...showFailure(refusal?.failure ?? null) });
      },
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/resume`,
      summary: 'Start a disabled webhook where it stopped, or try a failing one at once',
      answer: webhookSchema.extend({
        missedEvents: z.boolean().describe('Retention has deleted events that it never got'),
      }),
      async handle({ caller, params, commit }) {
        await placeAllEvents(database.sql);
        return commit(async (tx) => {
          const missedEvents = await resumeWebhook(tx, params.id, actionOf(caller));
          return reply({ ...(await showOne(tx, params.id)), missedEvents });
        });
      },
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/skip`,
      summary: 'Pass over the next event, and try the one after it at once',
      refusals: ['wrong-status'],
      body: z.strictObject({ eventId: optional(z.uuid()).describe('Skip only if this is still the next event') }),
      answer: webhookSchema.extend({ skipped: eventSummary }),
      async handle({ caller, params, body, commit }) {
        await placeAllEvents(database.sql);
        return commit(async (tx) => {
          const event = await skipEvent(tx, params.id, body.eventId ?? null, actionOf(caller));
          return reply({ ...(await showOne(tx, params.id)), skipped: summaryOf(event) });
        });
      },
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/secret`,
      summary: 'Give a webhook a new secret, which is shown once. The old one signs too for a day',
      answer: z.object({ secret: z.string(), oldSecretUntil: z.iso.datetime() }),
      async handle({ caller, params, commit }) {
        const replaced = await commit(async (tx) => ({
          status: 200,
          body: await replaceSecret(tx, params.id, actionOf(caller)),
        }));
        return reply(await withSecret(replaced.body, params.id));
      },
    }),
  ];
}
