// What the approval system says, and what an operator does about it.
import type { Message } from '../model/inbox.js';
import { someLeave, someSecondRequest } from './callers.js';
import { fieldsOf, KIND_NAMES, type Stage } from './stage.js';

const WORDS = [...Array(5).fill('Approved'), 'Rejected', 'Cancel', 'Cancel', 'InProgress', 'Gibberish'];

export function wireFormOf({ carries, ...message }: Message) {
  return {
    ...message,
    plan: carries && {
      kind: KIND_NAMES[carries.kind],
      ...fieldsOf(carries),
      employeeId: carries.employeeId,
      original: carries.original,
    },
  };
}

/** Some of a written document's messages carry its plan. */
export function announce(stage: Stage, documentId = stage.someDocument(), carries = stage.dice.percent(40)) {
  const { dice, rig } = stage;
  const message = {
    documentId,
    status: dice.pick(WORDS),
    eventId: dice.pick([undefined, 'a', 'b']),
    occurredAt: dice.percent(70) ? `2020-01-01T0${dice.below(4)}:00:00Z` : undefined,
    carries: carries ? stage.written.get(documentId) : undefined,
  };
  do rig.queue.splice(dice.below(rig.queue.length + 1), 0, message);
  while (dice.percent(30));
}

/** An employee writes a request in the approval system. */
export function write(stage: Stage) {
  const documentId = `D${++stage.newestDocument}`;
  const { target, ...second } = (stage.dice.percent(40) && someSecondRequest(stage)) || {};
  if (stage.books.planOf(documentId)) return;
  // The order in which the service retries two of one employee's documents by itself is not promised.
  const waits = ([id, { employeeId, original }]) =>
    original && employeeId === target.employeeId && !stage.books.planOf(id);
  const isSecond = target?.approvalId && ![...stage.written].some(waits);
  stage.written.set(documentId, isSecond ? { ...second, original: target.approvalId } : someLeave(stage));
  announce(stage, documentId, true);
}

export async function consume(stage: Stage) {
  for (const message of await stage.rig.consume(wireFormOf)) stage.inbox.deliver(message);
}

export async function operate(stage: Stage) {
  const { dice, inbox } = stage;
  const wanted = dice.pick(['conflict', 'conflict', 'conflict', 'parked', 'parked', 'invalid']);
  const message = dice.pick(inbox.messages.filter(({ outcome }) => outcome === wanted).slice(-4));
  if (!message) return;
  const { documentId, status, eventId, occurredAt, carries } = message;
  const sent = JSON.stringify(wireFormOf({ documentId, status, eventId, occurredAt, carries }));
  const { items } = await stage.get(`/v1/approval-events?documentId=${documentId}`);
  const act = (action: string, body = {}) =>
    stage.call('POST', `/v1/approval-events/${items.find((item) => item.body === sent).id}/${action}`, body);

  const action =
    wanted === 'parked'
      ? 'dismiss'
      : dice.pick(['retry', 'dismiss', ...(wanted === 'conflict' ? Array(4).fill('apply') : [])]);
  const force = dice.percent(40);
  const answer = await act(action, { retry: {}, apply: { force }, dismiss: { reason: 'Not ours' } }[action]);
  if (action === 'retry') inbox.judge(message);
  if (action === 'dismiss') inbox.dismiss(message);
  const expected = action === 'apply' ? inbox.apply(message, force) : message.outcome;
  stage.met.add(`${action}: ${expected}`);
  expect(answer.outcome ?? answer.code).toBe(expected);
}
