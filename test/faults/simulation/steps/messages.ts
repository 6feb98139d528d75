// What the approval system says, and what an operator does about it.
import type { Message } from '../model/inbox.js';
import { ACTIONS } from '../model/message-tables.js';
import { someLeave, someSecondRequest } from './callers.js';
import { fieldsOf, KIND_NAMES, type Simulation } from './simulation.js';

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
export function announce(sim: Simulation, documentId = sim.someDocument(), carries = sim.dice.percent(40)) {
  const { dice, injector } = sim;
  const message = {
    documentId,
    status: dice.pick(WORDS),
    eventId: dice.pick([undefined, 'a', 'b']),
    occurredAt: dice.percent(70) ? `2020-01-01T0${dice.below(4)}:00:00Z` : undefined,
    carries: carries ? sim.written.get(documentId) : undefined,
  };
  do injector.queue.splice(dice.below(injector.queue.length + 1), 0, message);
  while (dice.percent(30));
}

/** An employee writes a request in the approval system. */
export function write(sim: Simulation) {
  const documentId = `D${++sim.newestDocument}`;
  const { target, ...second } = (sim.dice.percent(40) && someSecondRequest(sim)) || {};
  if (sim.company.planOf(documentId)) return;
  // The order in which the service retries two of one employee's documents by itself is not promised.
  const waits = ([id, { employeeId, original }]) =>
    original && employeeId === target.employeeId && !sim.company.planOf(id);
  const isSecond = target?.approvalId && ![...sim.written].some(waits);
  sim.written.set(documentId, isSecond ? { ...second, original: target.approvalId } : someLeave(sim));
  announce(sim, documentId, true);
}

export async function consume(sim: Simulation) {
  for (const message of await sim.injector.consume(wireFormOf)) sim.inbox.deliver(message);
}

export async function operate(sim: Simulation) {
  const { dice, inbox } = sim;
  const wanted = dice.pick(['conflict', 'conflict', 'conflict', 'parked', 'parked', 'invalid']);
  const message = dice.pick(inbox.messages.filter(({ outcome }) => outcome === wanted).slice(-4));
  if (!message) return;
  const { documentId, status, eventId, occurredAt, carries } = message;
  const sent = JSON.stringify(wireFormOf({ documentId, status, eventId, occurredAt, carries }));
  const { items } = await sim.get(`/v1/approval-events?documentId=${documentId}`);
  const act = (action: string, body = {}) =>
    sim.call('POST', `/v1/approval-events/${items.find((item) => item.body === sent).id}/${action}`, body);

  const action = wanted === 'conflict' && dice.percent(50) ? 'apply' : dice.pick<string>(ACTIONS[wanted]);
  const force = dice.percent(40);
  const answer = await act(action, { retry: {}, apply: { force }, dismiss: { reason: 'Not ours' } }[action]);
  const expected = inbox.act(action, message, force);
  sim.met.add(`${action}: ${expected}`);
  expect(answer.outcome ?? answer.code).toBe(expected);
}
