// Each row reads: given the document, when this message comes, then these outcomes and commands follow.
import { KINDS } from '../../src/app.js';
import { Problem } from '../../src/base/problem.js';
import { decideHeld, decideMessage } from '../../src/inbox/document.rules.js';
import { MESSAGES_AT_ONCE } from '../../src/inbox/message.js';

const context = { kinds: KINDS };
const at = (hour?: number) => (hour ? `2027-03-02T0${hour}:00:00.000Z` : null);

const plan = (status: string, more = {}) => ({
  kind: 'leave-plan',
  status,
  approvedTime: null,
  lastApprovalAt: null,
  cancelAt: null,
  ...more,
});
const approvedAt = (hour: number) => ({ approvedTime: at(hour), lastApprovalAt: at(hour) });

/** Its id is its status, and the hour at which it occurred if it has one: "Cancel at 2". */
function message(id: string, more = {}) {
  const [status, hour] = id.split(' at ');
  const unread = { request: null, requestFor: null, original: null, outcome: null, finding: null };
  return { id, status, occurredAt: at(Number(hour)), receivedAt: at(9), ...unread, ...more };
}
const CARRIED = { request: '{"kind":"leave-plan"}', requestFor: 'E1', revision: 'A' };
const carrying = (id: string) =>
  message(id, /^(Rejected|Cancel)/.test(id) ? { ...CARRIED, revision: undefined } : CARRIED);
const parked = (id: string) => message(id, { outcome: 'parked', finding: { code: 'no-plan' } });
const refused = (id: string) =>
  message(id, { ...CARRIED, outcome: 'conflict', finding: { code: 'refused', problem: {} } });
const ending = (id: string) =>
  message(id, { ...CARRIED, revision: undefined, outcome: 'ignored', finding: { code: 'ends-document' } });
const dismissed = (id: string) => message(id, { outcome: 'dismissed' });

const VALID = { is: 'valid', plan: plan('InApproval') };
const REFUSED = { is: 'refused', problem: new Problem('no-working-days', {}) };

const outcomesIn = ({ outcomes }) =>
  outcomes.map(({ id, outcome, finding }) => `${id}: ${outcome}${finding ? ` (${finding.code})` : ''}`).sort();
const commandsIn = ({ commands }) => commands.map((command) => `${command.do} ${command.job ?? command.message.id}`);

function decide({ plan, held = [] }, arriving, proposal?) {
  const given = structuredClone({ plan, held, arriving });
  const change = decideMessage(context, { plan, messages: held }, arriving, proposal);
  expect({ plan, held, arriving }).toEqual(given);
  return change;
}

describe('a decision for a plan', () => {
  // prettier-ignore
  test.each([
    ['InApproval', {},                         'Approved',      'applied'],
    ['InApproval', {},                         'Rejected',      'applied'],
    ['InApproval', {},                         'Cancel',        'applied'],
    ['Approved',   approvedAt(2),              'Approved',      'duplicate (plan-status)'],
    ['Approved',   approvedAt(2),              'Rejected',      'conflict (plan-status)'],
    ['Approved',   approvedAt(2),              'Cancel',        'applied'],
    ['Approved',   approvedAt(2),              'Cancel at 2',   'applied'],
    ['Approved',   approvedAt(2),              'Cancel at 1',   'conflict (stale-cancel)'],
    ['Approved',   { kind: 'cancel-request' }, 'Cancel',        'conflict (plan-status)'],
    ['Rejected',   {},                         'Approved',      'conflict (plan-status)'],
    ['Rejected',   {},                         'Rejected',      'duplicate (plan-status)'],
    ['Rejected',   {},                         'Cancel',        'ignored (plan-status)'],
    ['Cancelled',  {},                         'Approved',      'conflict (plan-status)'],
    ['Cancelled',  approvedAt(1),              'Approved',      'ignored (plan-status)'],
    ['Cancelled',  { cancelAt: at(2) },        'Approved at 2', 'ignored (plan-status)'],
    ['Cancelled',  { cancelAt: at(2) },        'Approved at 3', 'conflict (plan-status)'],
    ['Cancelled',  {},                         'Rejected',      'ignored (plan-status)'],
    ['Cancelled',  {},                         'Cancel',        'duplicate (plan-status)'],
  ])('given a plan that is %s %j, when %s comes, then it is %s', (status, facts, id, outcome) => {
    const change = decide({ plan: plan(status, facts) }, message(id));
    expect([outcomesIn(change), commandsIn(change)]).toEqual([[`${id}: ${outcome}`], [`receive ${id}`]]);
  });
});

describe('any other message', () => {
  test.each([
    {
      title: 'a decision waits for its plan',
      given: {},
      when: [message('Approved')],
      then: ['Approved: parked (no-plan)'],
    },
    {
      title: 'a passing state is ignored',
      given: { plan: plan('InApproval') },
      when: [message('Pending')],
      then: ['Pending: ignored (passing-state)'],
    },
    {
      title: 'an unknown word is invalid, also for a document that has ended',
      given: { held: [ending('Rejected')] },
      when: [message('Escalated', { fault: { code: 'unknown-status' } })],
      then: ['Escalated: invalid (unknown-status)'],
    },
    {
      title: 'a passing state makes the plan that it carries',
      given: {},
      when: [carrying('Pending'), VALID],
      then: ['Pending: applied'],
      commands: ['create-plan Pending'],
    },
    {
      title: 'an approval makes its plan and approves it',
      given: {},
      when: [carrying('Approved'), VALID],
      then: ['Approved: applied'],
      commands: ['create-plan Approved', 'receive Approved'],
    },
    {
      title: 'an approval that came first goes first, and making the plan still counts as applied',
      given: { held: [parked('Approved at 1')] },
      when: [carrying('Approved at 2'), VALID],
      then: ['Approved at 1: applied', 'Approved at 2: applied'],
      commands: ['create-plan Approved at 2', 'receive Approved at 1', 'receive Approved at 2'],
    },
    {
      title: 'a refused message that is retried does not count as held beside itself',
      given: { held: [refused('Pending')] },
      when: [refused('Pending'), VALID],
      then: ['Pending: applied'],
      commands: ['create-plan Pending'],
    },
    {
      title: 'an approval that carries the plan that the document has is a plain approval',
      given: { plan: plan('InApproval') },
      when: [carrying('Approved'), { is: 'same' }],
      then: ['Approved: applied'],
      commands: ['receive Approved'],
    },
    {
      title: 'an approval of a refused plan approves nothing',
      given: { plan: plan('InApproval') },
      when: [carrying('Approved'), REFUSED],
      then: ['Approved: conflict (refused)'],
    },
    {
      title: 'a request to cancel what is cancelled is ignored',
      given: {},
      when: [carrying('Approved'), { is: 'fulfilled' }],
      then: ['Approved: ignored (already-so)'],
    },
    {
      title: 'a plan that could not be checked yet is queued',
      given: {},
      when: [carrying('Approved'), { is: 'unchecked' }],
      then: ['Approved: parked (queued)'],
      commands: ['retry-later queued-messages'],
    },
    {
      title: 'a rejection that carries a plan ends the document',
      given: {},
      when: [carrying('Rejected')],
      then: ['Rejected: ignored (ends-document)'],
    },
    {
      title: 'a rejection without any plan in a message waits, as a caller may yet submit one',
      given: { held: [parked('Approved')] },
      when: [message('Rejected')],
      then: ['Rejected: parked (no-plan)'],
    },
    {
      title: 'a Cancel ends a document whose approval was refused, and settles that approval',
      given: { held: [refused('Approved')] },
      when: [message('Cancel')],
      then: ['Approved: ignored (document-ended)', 'Cancel: ignored (ends-document)'],
    },
    {
      title: 'a plan that comes after a Cancel is not made',
      given: { held: [parked('Cancel')] },
      when: [carrying('Pending'), VALID],
      then: ['Cancel: ignored (ends-document)', 'Pending: ignored (document-ended)'],
    },
    {
      title: 'the ending that occurred first ends the document',
      given: { held: [parked('Cancel at 2')] },
      when: [carrying('Rejected at 1')],
      then: ['Cancel at 2: ignored (document-ended)', 'Rejected at 1: ignored (ends-document)'],
    },
    {
      title: 'an approval after the end is a conflict',
      given: { held: [ending('Cancel at 2')] },
      when: [carrying('Approved at 3'), VALID],
      then: ['Approved at 3: conflict (document-ended)'],
    },
    {
      title: 'a late approval from before the end is ignored',
      given: { held: [ending('Cancel at 2')] },
      when: [message('Approved at 1')],
      then: ['Approved at 1: ignored (document-ended)'],
    },
  ])('$title', ({ given, when, then, commands = [] }) => {
    const change = decide(given, ...when);
    expect([outcomesIn(change), commandsIn(change)]).toEqual([then.toSorted(), commands]);
  });

  test('an ending keeps the plan that the document last had, in case a person lets an approval win', () => {
    const { outcomes } = decide({ held: [refused('Pending')] }, message('Rejected'));
    expect(outcomes.at(-1)).toMatchObject({ id: 'Rejected', request: CARRIED.request });
  });
});

describe('when a document gets its plan', () => {
  test.each([
    { title: 'nothing was held', given: [], then: [] },
    {
      title: 'decisions without times go by arrival',
      given: [parked('Cancel'), parked('Approved')],
      then: ['Cancel: applied', 'Approved: conflict (plan-status)'],
      commands: ['receive Cancel', 'receive Approved'],
    },
    {
      title: 'those with times change places, around one without',
      given: [parked('Cancel at 2'), parked('Rejected'), parked('Approved at 1')],
      then: ['Approved at 1: applied', 'Rejected: conflict (plan-status)', 'Cancel at 2: applied'],
      commands: ['receive Approved at 1', 'receive Rejected', 'receive Cancel at 2'],
    },
    {
      title: 'it takes the decision that ended the document',
      given: [ending('Rejected')],
      then: ['Rejected: applied'],
      commands: ['receive Rejected'],
    },
    {
      title: 'a dismissed decision becomes a conflict, and a dismissed passing state stays',
      given: [dismissed('Approved'), dismissed('Pending')],
      then: ['Approved: conflict (dismissed-too-early)'],
    },
    {
      title: 'a refused plan is compared later',
      given: [refused('Approved')],
      then: [],
      commands: ['retry-later refused-requests'],
    },
    {
      title: 'more messages than one transaction takes are left to a job',
      given: Array.from({ length: MESSAGES_AT_ONCE + 1 }, (_, id) => ({ ...dismissed('Pending'), id })),
      then: [],
      commands: ['retry-later queued-messages'],
    },
  ])('$title', ({ given, then, commands = [] }) => {
    const change = decideHeld(context, plan('InApproval'), given);
    expect([outcomesIn(change), commandsIn(change)]).toEqual([then.toSorted(), commands]);
  });
});
