// Documents that their authors edit.
import { messageSink } from '../../src/inbox/sink.js';
import { commandPlan } from '../../src/plans/commands.js';
import { eventually } from '../support/eventually.js';
import { describeWith, unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
let employeeId, documentId;
beforeEach(async () => ([employeeId, documentId] = [await service.employee(6), unique('D')]));
afterEach(async () => expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] }));

/** The rules refuse `long`, for the balance. `shifted` shares its time with `april`. */
const DATES = {
  april: ['2027-04-05', '2027-04-09'],
  shifted: ['2027-04-06', '2027-04-13'],
  may: ['2027-05-10', '2027-05-11'],
  long: ['2027-06-07', '2027-06-18'],
  unreadable: ['2027-02-30', '2027-02-31'],
};
const at = (minute) => `2026-12-01T01:${String(minute).padStart(2, '0')}:00Z`;
const leave = (name, more = {}) => ({
  kind: 'leave-plan',
  employeeId,
  leaveType: 'Annual',
  startDate: DATES[name][0],
  endDate: DATES[name][1],
  ...more,
});

/** Sends "Approved may 5": a status, and perhaps a plan and the minute at which it occurred. */
function say(words: string, more = {}, id = documentId) {
  const [status, ...rest] = words.split(' ');
  const name = rest.find((word) => word in DATES);
  const minute = rest.find((word) => /^\d+$/.test(word));
  return service.decide(id, status, { plan: name && leave(name, more), occurredAt: minute && at(minute) });
}
async function sayAll(...messages: string[]) {
  for (const words of messages) await say(words);
}

const planOf = async (id = documentId) => (await service.list(`/v1/leave-plans?approvalId=${id}`))[0];
const nameOf = ({ startDate }) => Object.keys(DATES).find((name) => DATES[name][0] === startDate);
const stateOf = async (id = documentId) => planOf(id).then((plan) => plan && `${plan.status} ${nameOf(plan)}`);
const messages = () => service.list(`/v1/approval-events?documentId=${documentId}`);
const outcomes = async () => (await messages()).map(({ outcome, code }) => code ?? outcome);
const act = async (index, action, body?) =>
  service.call('POST', `/v1/approval-events/${(await messages())[index].id}/${action}`, body);
const grant = (days) => service.permit(employeeId, '2027', { days, year: 2027 }).expect(200);

// prettier-ignore
test.each([
  ['a newer revision takes over', ['Pending april 0', 'Pending may 5', 'Approved 9'], 'Approved may', 'applied applied applied'],
  ["it may use the old plan's time and days", ['Pending april 0', 'Approved shifted 5'], 'Approved shifted', 'applied applied'],
  ['A, B, A is three revisions', ['Pending april 0', 'Pending may 5', 'Pending april 7', 'Approved 2'], 'InApproval april', 'applied applied applied other-revision'],
  ['a refused one leaves the old plan, unapproved', ['Pending may 0', 'Pending long 5', 'Approved 9'], 'InApproval may', 'applied insufficient-balance awaits-revision'],
  ['an approval passes to the edit that it followed', ['Pending april 0', 'Approved 9', 'Pending may 3', 'Pending shifted 5'], 'Approved shifted', 'applied applied applied applied'],
  ['it stays on the old plan if that edit is refused', ['Pending may 0', 'Approved 9', 'Pending long 5'], 'Approved may', 'applied applied insufficient-balance'],
  ['an approval of the old dates does not pass with it', ['Pending april 0', 'Approved 9', 'Approved 2', 'Pending may 5'], 'Approved may', 'applied applied other-revision applied'],
  ['an older revision is superseded', ['Approved may 9', 'Pending april 0', 'Approved april 3'], 'Approved may', 'applied superseded superseded'],
  ['so is one from before the end', ['Pending april 0', 'Rejected 9', 'Pending may 5'], 'Rejected april', 'applied applied superseded'],
  ['the end supersedes a held one', ['Pending may 0', 'Pending long 5', 'Approved 7', 'Cancel 9'], 'Cancelled may', 'applied superseded plan-status applied'],
  ['an edit after the decision is a conflict', ['Approved april 0', 'Pending may 5'], 'Approved april', 'applied approval-id-taken'],
  ['so is an edit without a time', ['Pending april', 'Pending may', 'Approved'], 'InApproval april', 'applied approval-id-taken awaits-revision'],
  ['and one at the same moment', ['Pending april 5', 'Pending may 5'], 'InApproval april', 'applied approval-id-taken'],
  ['an approval before a held revision approves the present plan', ['Pending may 0', 'Pending long 5', 'Approved 3'], 'Approved may', 'applied insufficient-balance applied'],
  ['an approval before the edit is a conflict', ['Pending april 0', 'Pending may 9', 'Approved 5'], 'InApproval may', 'applied applied other-revision'],
  ['so is one before an edit that came with its own approval', ['Pending april 3', 'Approved 1', 'Approved may 5'], 'Approved may', 'applied other-revision applied'],
  ['a conflict is none, once its revision proves older', ['Pending may 9', 'Approved 5', 'Pending may 0'], 'Approved may', 'applied applied passing-state'],
  ['an approval that proves to be of other dates needs a person', ['Pending april 0', 'Approved 7', 'Pending april 9', 'Pending may 5'], 'Approved april', 'applied approved-other-revision passing-state superseded'],
  ['a shortened request supersedes the refused one', ['Pending long', 'Approved may'], 'Approved may', 'superseded applied'],
  ['taking an edit back supersedes it', ['Pending may 0', 'Pending long 5', 'Pending may 7', 'Approved 9'], 'Approved may', 'applied superseded passing-state applied'],
  ['an approval that is older only by arrival stays', ['Approved long', 'Pending may'], 'InApproval may', 'overtaken applied'],
  ['the plan of a draft or an ending is no revision', ['Pending may 0', 'Draft april 5', 'Approved 7', 'Cancel long 9'], 'Cancelled may', 'applied passing-state applied applied'],
  ['an unreadable edit holds its approval', ['Pending may 0', 'Pending unreadable 5', 'Approved 9'], 'InApproval may', 'applied approval-id-taken awaits-revision'],
  ['it still does not approve the old dates once a refused edit has followed', ['Pending may 0', 'Pending unreadable 5', 'Approved 7', 'Pending long 9'], 'InApproval may', 'applied superseded other-revision insufficient-balance'],
  ['an approval of it is not taken off the plan for an edit before it', ['Pending april 0', 'Approved 9', 'Pending unreadable 7', 'Pending may 5'], 'Approved april', 'applied applied approval-id-taken approval-id-taken'],
  ['it supersedes nothing', ['Pending unreadable 5', 'Pending may 0'], 'InApproval may', 'approval-id-taken applied'],
])('%s', async (_, sent, state, expected) => {
  await sayAll(...sent);
  await service.runLoop('follow-ups');
  expect([await stateOf(), (await outcomes()).join(' ')]).toEqual([state, expected]);
});

test('the old plan names the new one, and gives back its days and its document', async () => {
  await say('Pending april 0');
  const old = await planOf();
  await say('Pending may 5');
  const { id } = await planOf();
  expect(await service.get(`/v1/leave-plans/${old.id}`)).toMatchObject({
    status: 'Cancelled',
    approvalId: null,
    replacedBy: id,
  });
  expect(await service.balance(employeeId)).toMatchObject({ reserved: 2, available: 4 });
  expect((await messages()).map(({ revision }) => revision)).toEqual([1, 2]);
});

test('a new reason is no edit', async () => {
  await say('Pending long 0', { reason: 'Moving' });
  await say('Pending long 5', { reason: 'Moving house' });
  expect((await messages()).map(({ revision, outcome }) => `${revision} ${outcome}`)).toEqual([
    '1 conflict',
    '1 conflict',
  ]);
});

describe('a person must settle an edit', () => {
  const conflicts = async () => expect((await outcomes()).at(-1)).toBe('approval-id-taken');

  test('of a plan that a caller submitted', async () => {
    await service.submit(employeeId, ...DATES.april, { approvalId: documentId }).expect(201);
    await sayAll('Pending april 0', 'Pending may 5').then(conflicts);
  });

  test('that names another employee', async () => {
    await say('Pending april 0');
    await say('Pending april 5', { employeeId: await service.employee() }).then(conflicts);
  });

  test('that would bring back a date which has been cancelled since', async () => {
    await sayAll('Pending april 0', 'Approved 9');
    await service.expect(200, 'POST', `/v1/leave-plans/${(await planOf()).id}/cancel`, { dates: ['2027-04-07'] });
    await say('Pending shifted 5').then(conflicts);
  });

  test('of an approved change, if it no longer replaces the original', async () => {
    const original = await service.approved(employeeId, '2027-03-08');
    await say('Pending april 0', { original: original.approvalId });
    await say('Approved 9');
    await say('Pending may 5').then(conflicts);
  });

  test('while a cancel request waits for the approved plan', async () => {
    await sayAll('Pending april 0', 'Approved 9');
    await service.decide(unique('D'), 'Pending', { plan: { kind: 'cancel-request', original: documentId } });
    await say('Pending may 5');
    expect((await outcomes()).at(-1)).toBe('change-pending');
  });
});

test('a change and a cancel request can be edited too', async () => {
  const original = await service.approved(employeeId, ...DATES.april);
  await say('Pending may 0', { original: original.approvalId });
  await say('Approved shifted 5', { original: original.approvalId });
  expect(await service.balance(employeeId)).toMatchObject({ used: 6, reserved: 0 });

  const request = unique('D');
  const cancel = (date) => ({ kind: 'cancel-request', original: documentId, dates: [date] });
  await service.decide(request, 'Pending', { plan: cancel('2027-04-06'), occurredAt: at(10) });
  await service.decide(request, 'Pending', { plan: cancel('2027-04-07'), occurredAt: at(11) });
  await service.decide(request, 'Approved', { occurredAt: at(12) });
  expect((await planOf()).skipDates).toEqual(['2027-04-07']);
});

test.each(['Rejected', 'Cancel'])(
  'a held %s of an approved change names the plan that stays cancelled',
  async (status) => {
    const original = await service.approved(employeeId, ...DATES.april);
    await say('Approved may 5', { original: original.approvalId });
    await say(`${status} 4`);
    expect((await messages())[1]).toMatchObject({ employeeId, ifItWins: { staysCancelled: original.id } });
    await act(1, 'apply', { force: true });
    expect(await service.balance(employeeId)).toMatchObject({ used: 0, reserved: 0 });
  },
);

test('going back to dates that were once approved does not bring back their approval', async () => {
  await sayAll('Pending april 0', 'Approved 1', 'Cancel 2', 'Pending may 3');
  await act(3, 'apply');
  await say('Pending april 4');
  expect(await stateOf()).toBe('InApproval april');
});

test('an approval that a person has found needless is not raised again', async () => {
  await sayAll('Pending may 0', 'Approved 1', 'Pending april 2', 'Approved 3', 'Pending may 4');
  expect((await act(3, 'apply', { force: true })).body.outcome).toBe('duplicate');
  await say('Pending april 3');
  expect(await service.held(documentId)).toEqual([]);
});

test('a flood of edits and approvals is stored in one batch', async () => {
  const { database, context, log } = service.app;
  await say('Pending may 0');
  const flood = Array.from({ length: 500 }, (_, index) => ({
    documentId,
    occurredAt: new Date(Date.parse(at(1)) + index * 1000),
    ...(index % 2 ? { status: 'Approved' } : { status: 'Pending', plan: leave(index % 4 ? 'long' : 'unreadable') }),
  }));
  await messageSink(database, context, log).store(flood.map((each) => ({ body: Buffer.from(JSON.stringify(each)) })));
  expect(await stateOf()).toBe('InApproval may');
});

describe('a held revision', () => {
  test.each([
    ['retry', 1],
    ['apply', 1],
    ['apply', 2],
  ])('takes its approval with it after %s on message %d', async (action, index) => {
    await sayAll('Pending may 0', 'Pending long 5', 'Approved 9');
    const wins = { plan: { startDate: DATES.long[0] }, planStatus: 'Approved' };
    expect((await messages())[index].ifItWins).toMatchObject(wins);
    expect((await act(index, action)).body.code).toBe('insufficient-balance');
    await grant(10);
    expect((await act(index, action)).body.outcome).toBe('applied');
    expect([await stateOf(), await service.held(documentId)]).toEqual(['Approved long', []]);
  });

  test.each(['long', 'unreadable'])('that is %s and dismissed leaves its approval to a person', async (name) => {
    await sayAll('Pending may 0', `Pending ${name} 5`, 'Approved 9');
    await act(1, 'dismiss', { reason: 'Sent in error' });
    expect(await outcomes()).toEqual(['applied', 'dismissed', 'other-revision']);
    expect((await messages())[2].ifItWins).toEqual({ plan: null, planStatus: 'Approved' });
    await act(2, 'apply');
    expect(await stateOf()).toBe('Approved may');
  });

  test('cannot come back by a retry, and by apply only with force', async () => {
    await sayAll('Approved long', 'Pending may');
    await grant(10);
    const [older, newer] = await messages();
    expect(older.overtakenBy).toBe(newer.id);
    expect((await act(0, 'retry')).body).toMatchObject({ outcome: 'conflict', code: 'overtaken' });
    expect((await act(0, 'apply')).body.code).toBe('overtaken');
    expect(await stateOf()).toBe('InApproval may');
    await act(0, 'apply', { force: true });
    expect(await stateOf()).toBe('Approved long');
    await say('Approved');
    expect(await outcomes()).toEqual(['applied-by', 'overruled', 'other-revision']);
  });

  test('is superseded by a Rejected that a person applies', async () => {
    await sayAll('Approved may 0', 'Pending april 3', 'Rejected 5');
    await act(2, 'apply');
    expect([await stateOf(), await service.held(documentId)]).toEqual(['Rejected may', []]);
  });

  test('that cannot be read says so, even while a cancel request waits', async () => {
    await sayAll('Approved may 0', 'Pending unreadable 3');
    await service.decide(unique('D'), 'Pending', { plan: { kind: 'cancel-request', original: documentId } });
    expect((await act(1, 'apply')).body.code).toBe('invalid-request');
  });

  test.each(['retry', 'apply'])(
    'whose approval an earlier release gave to the old dates takes it after %s',
    async (action) => {
      await sayAll('Pending may 0', 'Approved 9', 'Pending long 5');
      await service.app.database.sql.run`
      UPDATE approval_messages SET arrival = DEFAULT WHERE "documentId" = ${documentId} AND status = 'Approved'`;
      await grant(10);
      await act(2, action);
      expect([await stateOf(), await service.held(documentId)]).toEqual(['Approved long', []]);
    },
  );

  test('that resubmits a rejected document is applied with its approval', async () => {
    await sayAll('Pending april 0', 'Rejected 3', 'Approved 9', 'Pending may 5');
    await act(3, 'apply');
    expect([await stateOf(), await service.held(documentId)]).toEqual(['Approved may', []]);
  });

  test('of a document that has ended is the latest by its time', async () => {
    await sayAll('Rejected 3', 'Pending may 7', 'Pending april 5', 'Approved 9');
    await act(3, 'apply');
    expect([await stateOf(), await say('Approved 10')]).toEqual(['Approved may', 'duplicate']);
  });
});

test('retention keeps the revisions of a document that can still be edited', async () => {
  await say('Pending april 0');
  const { database } = service.app;
  await say('Pending 1');
  await database.sql.run`
    UPDATE approval_messages SET id = overlay(id::text PLACING '00' FROM 1)::uuid, "receivedAt" = '2020-01-01'
    WHERE "documentId" = ${documentId}`;
  await service.runLoop('retention');
  expect(await outcomes()).toEqual(['applied']);
  expect(await say('Pending may 5')).toBe('applied');
});

describe('a document that was refused for an overlap', () => {
  let blocker;
  const sick = () => ({ ...leave('april'), leaveType: 'Sick', startDate: '2027-04-07', endDate: '2027-04-07' });
  beforeEach(async () => (blocker = await service.approved(employeeId, ...DATES.april)));
  const status = async () => service.runLoop('follow-ups').then(async () => (await planOf())?.status);
  const cancel = (dates) => service.expect(200, 'POST', `/v1/leave-plans/${blocker.id}/cancel`, { dates });

  test('is booked, with its approval, when that time is freed and no sooner', async () => {
    await service.decide(documentId, 'Pending', { plan: sick() });
    await say('Approved');
    expect(await status()).toBeUndefined();
    await cancel(['2027-04-06']);
    expect(await status()).toBeUndefined();
    await cancel(['2027-04-07']);
    expect(await status()).toBe('Approved');
  });

  test('is booked when the time is freed later in its own batch', async () => {
    const { database, context, log } = service.app;
    const batch = [
      { documentId, status: 'Approved', plan: sick() },
      { documentId: blocker.approvalId, status: 'Cancel' },
    ];
    await messageSink(database, context, log).store(batch.map((each) => ({ body: Buffer.from(JSON.stringify(each)) })));
    expect(await status()).toBe('Approved');
  });

  describeWith(['postgres'], 'while that time is being freed', () => {
    test('is booked afterwards', async () => {
      const { database, context } = service.app;
      await database.transaction(async (tx) => {
        const command = { do: 'cancel', dates: null } as const;
        await commandPlan(tx, context, { kind: 'leave-plan', planId: blocker.id, command, cause: { code: 'caller' } });
        expect(await service.decide(documentId, 'Approved', { plan: sick() })).toBe('conflict');
        expect(await status()).toBeUndefined();
      });
      await eventually(async () => expect(await status()).toBe('Approved'));
    });
  });
});
