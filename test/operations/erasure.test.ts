import { randomUUID } from 'node:crypto';
import { startSession } from '../../src/http/auth/sessions.js';
import { lockBatch, readBatch } from '../../src/inbox/message-batch.js';
import { receiveMessages } from '../../src/inbox/receive.js';
import { eraseEmployee, erasureJob } from '../../src/operations/erasure/erase.js';
import { addEmployees } from '../../src/people/employees.js';
import { lock } from '../../src/plans/locks.js';
import { crowd, failingAtStepOf } from '../bulk/support.js';
import { eventually } from '../support/eventually.js';
import { describeWith, unique } from '../support/machine.js';
import { useService } from '../support/service.js';

// No background work is started, so the approval service is never called.
const service = useService({ APPROVAL_SERVICE_URL: 'http://approval.invalid' });
beforeAll(() => void (service.now = new Date('2027-07-01T00:00:00Z')));
const expectAuditToPass = async () => expect(await service.get('/v1/audit')).toMatchObject({ ok: true });

const prisma = () => service.app.database.sql.prisma;
const once = (key = unique('K')) => ({ headers: { 'Idempotency-Key': key } });
const put = (employeeId, fields) => service.call('PUT', `/v1/employees/${employeeId}`, fields).expect(/employeeId/);
const erase = (employeeId, query = '') => service.call('DELETE', `/v1/employees/${employeeId}${query}`);
const unpaid = (employeeId, date) => ({
  kind: 'leave-plan',
  employeeId,
  leaveType: 'Unpaid',
  startDate: date,
  endDate: date,
});

const tablesWhere = async (condition: string) =>
  (
    await prisma().$queryRawUnsafe(`
      SELECT DISTINCT table_name::text AS name FROM information_schema.columns
      WHERE table_schema = current_schema() AND ${condition} ORDER BY 1`)
  ).map(({ name }) => name);

/** It looks through every table that there is, and into bytes as well as text. */
async function tablesWith(text: string) {
  const found = [];
  for (const table of await tablesWhere('true')) {
    const statement = `SELECT 1 FROM "${table}" t WHERE strpos(t::text, $1) > 0 OR strpos(t::text, $2) > 0`;
    if ((await prisma().$queryRawUnsafe(statement, text, Buffer.from(text).toString('hex'))).length > 0)
      found.push(table);
  }
  return found;
}

function addNotice(employeeId, issuedOn, issuedBy = 'admin key') {
  const id = randomUUID();
  const day = new Date(issuedOn);
  const notice = {
    id,
    employeeId,
    validTo: day,
    covers: 'year',
    step: 'first',
    issuedOn: day,
    issuedAt: day,
    issuedBy,
  };
  return Promise.all([
    prisma().leaveNotice.create({ data: { ...notice, figures: {}, letter: {} } }),
    prisma().noticeReceipt.create({ data: { noticeId: id, employeeId, at: day, recordedBy: issuedBy } }),
    prisma().noticeMail.create({ data: { noticeId: id, employeeId, sentAt: day } }),
  ]);
}

describe('a leaver', () => {
  const employeeId = unique('E');
  const alias = `${unique('a')}@example.com`;
  const email = `${unique('Mail')}@example.com`;
  const name = unique('이름');
  const reason = unique('Reason');
  const made = `${employeeId}-1`;
  const refused = `${employeeId}-2`;
  const carried = { plan: { ...unpaid(alias, '2027-04-05'), reason } };
  let key, feed, colleague, cursor, resubmit;
  const planIds = [];

  async function leaveRecordsOfTheirOwn() {
    await put(employeeId, {
      name,
      aliases: [alias],
      email,
      hiredOn: '2026-01-01',
      accrual: 'kr-hire-date',
      accrualFrom: '2027-01-01',
    });
    await service.permit(employeeId, '2027', { days: 15, year: 2027 }).expect(201);
    await put(employeeId, { fullTimeHours: 38 });
    const adjustments = `/v1/employees/${employeeId}/permits/2027/adjustments`;
    await service.expect(201, 'POST', adjustments, { days: 1, kind: 'correction', reason }, once());
    key = await service.key('employee', employeeId);
    feed = await service.expect(201, 'POST', '/v1/calendar-feeds', { employeeId });
    const person = { subject: 'user-1', name: employeeId, role: 'hr', employee: employeeId };
    await startSession(service.app.database.sql, service.app.context.clock, person);
    await service
      .submit(employeeId, '2027-03-08', undefined, { reason, requestApproval: true }, { key, ...once() })
      .expect(201);
    await service.expect(
      200,
      'POST',
      '/v1/approval-events',
      { documentId: made, status: 'Approved', ...carried },
      once(),
    );
    expect(await service.decide(refused, 'Approved', carried)).toBe('conflict');
    const cancel = { plan: { kind: 'cancel-request', original: refused, reason } };
    expect(await service.decide(unique('D'), 'InProgress', cancel)).toBe('conflict');
    await service.call('POST', '/v1/approval-events', { status: 'Approved', ...carried });
    const overtime = { employeeId, date: '2027-03-09', startTime: '19:00', endTime: '21:00', compensation: 'leave' };
    const { id } = await service.expect(201, 'POST', '/v1/overtime-plans', overtime);
    await service.expect(200, 'POST', `/v1/overtime-plans/${id}/approve`, { reason }, once());
    await addNotice(employeeId, '2024-07-01');
    await prisma().draft.create({ data: { tokenHash: 'hash', planId: id, documentId: unique('D') } });
    planIds.push(...(await prisma().plan.findMany({ where: { employeeId } })).map((plan) => plan.id));
  }

  async function leaveMarksOnOthers() {
    const asHr = { key: (await service.expect(201, 'POST', '/v1/api-keys', { name: alias, role: 'hr' })).key };
    const other = `${unique('E')}`;
    await service.expect(201, 'PUT', `/v1/employees/${other}/permits/2027`, { days: 15, year: 2027 }, asHr);
    for (const address of [email, null]) await put(other, { email: address });
    await service.decide(unique('D'), 'Approved', { plan: { ...unpaid(email, '2027-04-06'), reason } });
    const options = { ...asHr, ...once() };
    colleague = (await service.submit(other, '2027-03-08', undefined, { approvalId: unique('D') }, options)).body;
    await service.decide(colleague.approvalId, 'Approved', { approverId: alias, approverName: name });
    const again = once();
    resubmit = () => service.submit(other, '2027-03-08', undefined, { approvalId: colleague.approvalId }, again);
    expect((await resubmit()).body.approverId).toBe(alias);
    const parked = await service.expect(200, 'POST', '/v1/approval-events', {
      documentId: unique('D'),
      status: 'Approved',
      approverId: employeeId,
    });
    await service.expect(
      200,
      'POST',
      `/v1/approval-events/${parked.id}/dismiss`,
      { reason: 'Not leave' },
      { ...asHr, ...once() },
    );
    await service.expect(200, 'POST', '/v1/company-days', { date: '2027-05-04', leaveType: 'Unpaid' }, once());
    await service.expect(
      201,
      'POST',
      '/v1/payroll-runs',
      { from: '2027-01-01', through: '2027-06-30' },
      { ...asHr, ...once() },
    );
    await addNotice(other, '2027-07-01', (await service.get('/v1/me', asHr)).name);
  }

  beforeAll(async () => {
    await leaveRecordsOfTheirOwn();
    await leaveMarksOnOthers();
    cursor = (await service.get('/v1/events?limit=1')).next;
  });

  test('is kept until after the last working day', async () => {
    expect((await erase(employeeId, '?force=true')).body).toMatchObject({ status: 409, why: 'still-employed' });
    await put(employeeId, { lastWorkingDay: '2027-07-01' });
    await erase(employeeId).expect(409);
    await put(employeeId, { lastWorkingDay: '2027-06-30' });
  });

  // A new table fails here until the leaver has a row in it, and then below until erasure knows it.
  test('has a row in every table that names employees, plans or documents', async () => {
    await prisma().overdraft.create({ data: { employeeId, leaveType: 'Annual', worth: 1 } });
    await prisma().noticeDue.create({ data: { employeeId, validTo: new Date(), covers: 'ordinary', step: 'first' } });
    const holding = [];
    for (const text of [employeeId, ...planIds]) holding.push(...(await tablesWith(text)));
    const naming = await tablesWhere(`column_name IN ('employeeId', 'planId', 'documentId')`);
    expect(naming.filter((table) => !holding.includes(table))).toEqual([]);
  });

  test('is then in no table, even after late messages', async () => {
    await erase(employeeId).expect(204);
    for (const documentId of [made, refused])
      expect(await service.decide(documentId, 'Approved', { ...carried, eventId: 'late' })).toBe('ignored');
    for (const text of [employeeId, alias, email, email.toLowerCase(), name, reason, ...planIds])
      expect([text, await tablesWith(text)]).toEqual([text, []]);
    await expectAuditToPass();
    await erase(employeeId).expect(404);
    expect((await fetch(feed.url)).status).toBe(404);
    await eventually(() => service.expect(401, 'GET', '/v1/me', undefined, { key }), 5);
  });

  test("leaves a colleague's plan, history, events and remembered answer", async () => {
    const blanked = { id: colleague.id, status: 'Approved', approverId: null };
    expect(await service.get(`/v1/leave-plans/${colleague.id}`)).toMatchObject(blanked);
    expect((await resubmit()).body).toMatchObject(blanked);
    expect((await service.list(`/v1/leave-plans/${colleague.id}/history`))[0].cause).toBe('erased');
    const { items } = await service.get(`/v1/events?cursor=${encodeURIComponent(cursor)}`);
    expect(items.filter(({ subject }) => subject === colleague.id)).toMatchObject([
      { data: { cause: 'erased' } },
      { data: blanked },
    ]);
  });
});

test('a notice under three years old needs force, and someone without plans need not have left', async () => {
  const employeeId = await service.employee();
  await addNotice(employeeId, '2024-07-02');
  expect((await erase(employeeId)).body).toMatchObject({ code: 'wrong-status', why: 'recent-notice' });
  await erase(employeeId, '?force=true').expect(204);
  expect(await tablesWith(employeeId)).toEqual([]);
});

test("an id that is part of another's, or is also a document's or a count, harms nothing else", async () => {
  for (const employeeId of ['1', '11']) await put(employeeId, { name: '같은 이름' });
  const request = { plan: { ...unpaid('11', '2027-03-08'), leaveDays: 1 }, author: '같은 이름' };
  await service.decide('1', 'Approved', { ...request, approverId: '11' });
  await service.submit('11', '2027-03-09', undefined, { leaveType: 'Unpaid' }, once()).expect(201);
  const held = await service.expect(200, 'POST', '/v1/approval-events', {
    documentId: unique('D'),
    status: 'Approved',
    approverId: 1,
    plan: { ...unpaid('111', '2027-03-08'), leaveDays: 1 },
  });
  const ofOthers = async () => [
    await service.list('/v1/leave-plans?employeeId=11'),
    await service.list('/v1/events'),
    await prisma().approvalMessage.findMany({ where: { documentId: '1' } }),
    await prisma().idempotencyKey.findMany({ orderBy: { key: 'asc' } }),
  ];
  const before = await ofOthers();
  await erase('1').expect(204);
  expect(await ofOthers()).toEqual(before);

  await expectAuditToPass();
  await put('111', {});
  await service.expect(200, 'POST', `/v1/approval-events/${held.id}/retry`);
  expect(await service.list('/v1/leave-plans?employeeId=111')).toMatchObject([
    { status: 'Approved', approverId: null },
  ]);
});

/** As from the broker, which also stores what is malformed. */
function receiveIn(tx, message, busy = []) {
  const { context } = service.app;
  const body = Buffer.from(typeof message === 'string' ? message : JSON.stringify(message));
  const arrival = { body, parsed: context.system.read(body) };
  return receiveMessages(tx, context, [arrival], new Set(busy));
}
const receive = (message, busy = []) => service.app.database.transaction((tx) => receiveIn(tx, message, busy));
const expectNowhere = async (...texts) => {
  for (const text of texts) expect([text, await tablesWith(text)]).toEqual([text, []]);
};
const bodiesOf = async (documentId) =>
  (await prisma().approvalMessage.findMany({ where: { documentId } })).map(({ body }) => Buffer.from(body).toString());

describe('a held document', () => {
  let employeeId, documentId, reason, wrong;
  beforeEach(async () => {
    [employeeId, documentId, reason] = [await service.employee(), unique('D'), unique('Reason')];
    wrong = { plan: { ...unpaid(employeeId, '2027-03-06'), reason } };
    expect(await service.decide(documentId, 'InProgress', wrong)).toBe('conflict');
  });

  test.each([false, true])('takes later requests about it along (queued: %s)', async (queued) => {
    await erase(employeeId).expect(204);
    for (const plan of [{ kind: 'cancel-request' }, unpaid(employeeId, '2027-03-09')]) {
      const request = unique('D');
      await receive({ documentId: request, status: 'Rejected', rejectReason: reason });
      const carrying = { documentId: request, status: 'InProgress', plan: { ...plan, original: documentId, reason } };
      await receive(carrying, queued ? [request] : []);
      if (queued) await service.runLoop('follow-ups');
      expect(await service.decide(request, 'Cancel', { rejectReason: reason })).toBe('ignored');
      await expectNowhere(employeeId, documentId, request, reason);
    }
  });

  test('is heard once it is corrected to name a colleague', async () => {
    await erase(employeeId).expect(204);
    const colleague = await service.employee();
    expect(await service.decide(documentId, 'InProgress', { plan: unpaid(colleague, '2027-03-08') })).toBe('applied');
    expect(await service.decide(documentId, 'InProgress', wrong)).toBe('ignored');
    expect(await service.decide(documentId, 'Approved')).toBe('applied');
    await expectNowhere(employeeId, reason);
  });

  test.each(['before', 'after'])('keeps a correction that is held too, %s the erasure', async (when) => {
    if (when === 'after') await erase(employeeId).expect(204);
    const corrected = { plan: unpaid(await service.employee(), '2027-03-06') };
    expect(await service.decide(documentId, 'InProgress', corrected)).toBe('conflict');
    expect(await service.decide(documentId, 'Approved')).toBe('conflict');
    if (when === 'before') await erase(employeeId).expect(204);
    expect(await service.decide(documentId, 'InProgress', wrong)).toBe('ignored');
    expect(await bodiesOf(documentId)).toHaveLength(2);
    await expectNowhere(employeeId, reason);
  });
});

test('bodies lose them within text and as a number, and their own unreadable ones go', async () => {
  const employeeId = '73915528461';
  const name = '홍지운';
  const reason = unique('Reason');
  const documentId = unique('D');
  await put(employeeId, { name });
  await receive({ documentId, status: 'Approved', note: `ok by ${name}님 (${employeeId}), not X${employeeId}9` });
  await receive({ documentId, status: 'Pending', watchers: [Number(employeeId)] });
  await receive(`{"documentId":"DX","plan":{"employeeId":"${employeeId}","reason":"${reason}`);
  await receive({ status: 'Approved', plan: { employeeId: Number(employeeId), reason } });
  await receive(`{"documentId":"DY","approverId":"${employeeId}","status":"Appr`);
  await erase(employeeId).expect(204);
  expect((await bodiesOf(documentId)).map((body) => JSON.parse(body))).toEqual(
    expect.arrayContaining([
      { documentId, status: 'Approved', note: `ok by 님 (), not X${employeeId}9` },
      { documentId, status: 'Pending', watchers: [''] },
    ]),
  );
  expect(await bodiesOf('')).toEqual(['{"documentId":"DY","approverId":"","status":"Appr']);
  await expectNowhere(name, reason);
});

async function waitingPlan(employeeId, approvalId = unique('D')) {
  const fields = { leaveType: 'Unpaid', approvalId };
  return (await service.submit(employeeId, '2027-03-08', undefined, fields).expect(201)).body;
}

async function leaverWithPlan() {
  const employeeId = unique('E');
  const name = unique('Name');
  await put(employeeId, { name });
  const { approvalId: documentId } = await waitingPlan(employeeId);
  await put(employeeId, { lastWorkingDay: '2027-06-30' });
  return { employeeId, name, documentId };
}

// OWN is the leaver's document, WHO their id and WHY their reason. OTHER is a colleague's document, and NEW has no plan yet.
test.each([
  ['[{"documentId":"OWN","reason":"WHY"},{"documentId":"OTHER"}]', '[{},{"documentId":"OTHER"}]'],
  ['[{"id":"OTHER"},{"id":"OWN","reason":"WHY"}]', '[{"id":"OTHER"},{}]'],
  [
    '{"items":[{"docId":"D9","plan":{"employeeId":"WHO"},"reason":"WHY"},{"docId":"NEW"}]}',
    '{"items":[{},{"docId":"NEW"}]}',
  ],
  ['{"documentIds":["OWN","NEW"],"status":"Approved"}', '{"documentIds":["","NEW"],"status":"Approved"}'],
  ['{"documentId":"NEW"}\n{"documentId":"OWN","reason":"WHY', '{"documentId":"NEW"}\n{}'],
  ['{"documentId":"OTHER","status":[],"userId":"WHO"}', '{"documentId":"OTHER","status":[],"userId":""}'],
  ['{"documentId":"NEW","approver":{"id":"WHO"}}', '{"documentId":"NEW","approver":{"id":""}}'],
  ['[{"documentId":"OWN"},{"documentId":"NEW","plan":{"employeeId":"WHO","reason":"WHY"}}]', undefined],
  ['{"docId":"OWN","reason":"WHY","files":[{"docName":"a"},{"docName":"b"}]}', undefined],
])('of the unreadable message %s, only what is about others stays', async (before, after) => {
  const { employeeId, documentId } = await leaverWithPlan();
  const colleague = await waitingPlan(await service.employee());
  const values = { OWN: documentId, WHO: employeeId, WHY: unique('R'), OTHER: colleague.approvalId, NEW: unique('D') };
  const filled = (text) => text?.replace(/OWN|WHO|WHY|OTHER|NEW/g, (word) => values[word]);
  const [{ id }] = await receive(filled(before));
  await service.expect(200, 'POST', `/v1/approval-events/${id}/retry`, {}, once());

  await erase(employeeId).expect(204);
  expect((await service.call('GET', `/v1/approval-events/${id}`)).body.body).toBe(filled(after));
  await expectNowhere(employeeId, documentId, values.WHY);
});

test('bulk work that is half done keeps nothing of someone whose step is done, or still to come', async () => {
  const team = unique('T');
  const ids = await crowd(service, team);
  const leavers = [ids[0], ids.at(-1)];
  const again = once();
  const book = () => service.call('POST', '/v1/company-days', { date: '2027-05-04', leaveType: 'Unpaid', team }, again);
  await failingAtStepOf(service, ids.at(-1), () => book().expect(503));
  for (const employeeId of leavers) {
    await put(employeeId, { lastWorkingDay: '2027-06-30' });
    await erase(employeeId).expect(204);
  }
  await expectNowhere(...leavers);

  const { items } = (await book().expect(200)).body;
  expect(items.map(({ employeeId, outcome }) => [employeeId, outcome])).toEqual(
    ids.slice(1, -1).map((employeeId) => [employeeId, 'done']),
  );
  await expectNowhere(...leavers);
});

describeWith(['postgres'], 'an erasure beside other work', () => {
  /** Does `work` in a transaction that stays open. Gives the way to commit it. */
  async function leaveOpen(work) {
    let worked, commit;
    const hasWorked = new Promise((resolve) => (worked = resolve));
    const mayCommit = new Promise((resolve) => (commit = resolve));
    const committed = service.app.database.transaction((tx) => work(tx).then(() => (worked(), mayCommit)));
    await Promise.race([hasWorked, committed]);
    return () => (commit(), committed);
  }

  /** Starts an erasure, and waits until its first transaction has committed. */
  async function beginErasure(employeeId) {
    const answered = erase(employeeId).expect(204).then();
    await eventually(() => service.expect(404, 'GET', `/v1/employees/${employeeId}`));
    return { answered };
  }

  const approvalBy = ({ employeeId, name }, documentId) => ({
    documentId,
    status: 'Approved',
    approverId: employeeId,
    approverName: name,
  });

  test('and another erasure both leave the answer that named the two', async () => {
    const leavers = [await leaverWithPlan(), await leaverWithPlan()];
    const employeeIds = leavers.map(({ employeeId }) => employeeId);
    const key = unique('K');
    const day = { date: '2027-05-04', leaveType: 'Unpaid', employeeIds };
    await service.expect(200, 'POST', '/v1/company-days', day, once(key));

    const release = await leaveOpen((tx) => tx.run`SELECT FROM idempotency_keys WHERE key = ${key} FOR UPDATE`);
    const erased = Promise.all(employeeIds.map((employeeId) => erase(employeeId).expect(204)));
    await eventually(async () => {
      const waiting = await service.app.database.sql.rows`
        SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      expect(waiting).toHaveLength(2);
    });
    await release();
    await erased;
    await expectNowhere(...employeeIds, ...leavers.map(({ name }) => name));
  });

  test("takes them out of their approval of a colleague's plan, which is not held up", async () => {
    const leaver = await leaverWithPlan();
    const plan = await waitingPlan(await service.employee());
    const commit = await leaveOpen((tx) => receiveIn(tx, approvalBy(leaver, plan.approvalId)));
    const { answered } = await beginErasure(leaver.employeeId);
    await commit();
    await answered;
    await expectNowhere(leaver.employeeId, leaver.name);
    expect(await service.get(`/v1/leave-plans/${plan.id}`)).toMatchObject({ status: 'Approved', approverId: null });
  });

  test('takes them out of a plan that copies their parked approval while it looks again', async () => {
    const leaver = await leaverWithPlan();
    const documentId = unique('D');
    const carrier = { documentId, status: 'InProgress', plan: unpaid(await service.employee(), '2027-03-08') };
    const commitApproval = await leaveOpen((tx) => receiveIn(tx, approvalBy(leaver, documentId)));
    const { answered } = await beginErasure(leaver.employeeId);
    const resumeErasure = await leaveOpen((tx) => lock(tx, { erasure: true }));
    await commitApproval();

    // The carrier has read the parked approval, and writes only after the erasure has blanked that.
    const { context } = service.app;
    const parsed = context.system.read(Buffer.from(JSON.stringify(carrier)));
    await service.app.database.transaction(async (tx) => {
      const batch = await readBatch(tx, await lockBatch(tx, context, [parsed]));
      await resumeErasure();
      await eventually(async () => expect((await bodiesOf(documentId))[0]).not.toContain(leaver.employeeId));
      const plan = batch.carriedPlans.validate(parsed);
      batch.work.create(plan, { cause: { code: 'caller', by: 'admin key' } });
      batch.held.applyTo(plan);
      expect(plan.approverId).toBe(leaver.employeeId);
      await batch.commit();
    });
    await answered;
    await expectNowhere(leaver.employeeId, leaver.name);
  });

  test('takes a message about their own document that was queued behind it', async () => {
    const { employeeId, documentId } = await leaverWithPlan();
    const rejectReason = unique('Reason');
    const commit = await leaveOpen((tx) =>
      receiveIn(tx, { documentId, status: 'Rejected', rejectReason }, [documentId]),
    );
    const { answered } = await beginErasure(employeeId);
    await commit();
    await answered;
    await expectNowhere(documentId, rejectReason);
  });

  test('takes their name out of what a key that was named after them does while it is still cached', async () => {
    const { employeeId, name } = await leaverWithPlan();
    const { key } = await service.expect(201, 'POST', '/v1/api-keys', { name, role: 'hr' });
    const colleague = await service.employee();
    await service.get('/v1/me', { key });
    const { answered } = await beginErasure(employeeId);
    await service.submit(colleague, '2027-03-08', undefined, { leaveType: 'Unpaid' }, { key }).expect(201);
    await answered;
    await expectNowhere(name);
  });

  test('ends before someone gets the same id, and takes nothing of theirs', async () => {
    const { employeeId } = await leaverWithPlan();
    const resumeErasure = await leaveOpen((tx) => receiveIn(tx, { documentId: unique('D'), status: 'Approved' }));
    const { answered } = await beginErasure(employeeId);
    const tooEarly = service.app.database.transaction((tx) => addEmployees(tx, service.app.context, [employeeId], {}), {
      retry: false,
    });
    await expect(tooEarly).rejects.toThrow('being erased');
    const added = put(employeeId, { name: 'Successor' }).expect(201).then();
    await resumeErasure();
    await Promise.all([answered, added]);
    expect(await service.get(`/v1/employees/${employeeId}`)).toMatchObject({ name: 'Successor' });
  });

  test('lets a PUT that waited for it add them again', async () => {
    const employeeId = unique('E');
    await put(employeeId, {});
    const { database } = service.app;
    let added;
    await database.transaction(async (tx) => {
      await lock(tx, { employees: [employeeId] });
      added = put(employeeId, { name: 'Successor' }).expect(201).then();
      await eventually(async () =>
        expect(
          await database.sql
            .rows`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        ).toHaveLength(1),
      );
      await tx.prisma.employee.delete({ where: { employeeId } });
    });
    await added;
  });

  test('is finished by its job, if its request gets no further', async () => {
    const leaver = await leaverWithPlan();
    const commit = await leaveOpen((tx) => receiveIn(tx, approvalBy(leaver, unique('D'))));
    const crashing = Object.assign(Object.create(service.app.database), {
      sql: { rows: () => Promise.reject(new Error('crash')) },
    });
    const request = { employeeId: leaver.employeeId };
    await expect(eraseEmployee({ ...service.app, database: crashing }, request)).rejects.toThrow('crash');
    await commit();
    expect(await tablesWith(leaver.name)).toEqual(['approval_messages', 'jobs']);

    await erasureJob(service.app).run(await prisma().job.findFirst({ where: { kind: 'erasure' } }));
    await expectNowhere(leaver.employeeId, leaver.name);
  });
});

test('a late approval by them is applied without its approver, until someone has that id again', async () => {
  const employeeId = unique('E');
  const alias = unique('a');
  await put(employeeId, { aliases: [alias] });
  await erase(employeeId).expect(204);
  async function approvedBy(approverId) {
    const documentId = unique('D');
    const plan = unpaid(await service.employee(), '2027-03-08');
    const { id } = (await service.submit(plan.employeeId, plan.startDate, undefined, { approvalId: documentId })).body;
    expect(await service.decide(documentId, 'Approved', { approverId })).toBe('applied');
    expect(await service.decide(documentId, 'Approved', { approverId })).toBe('duplicate');
    return (await service.get(`/v1/leave-plans/${id}`)).approverId;
  }
  expect([await approvedBy(employeeId), await approvedBy(alias)]).toEqual([null, null]);
  await expectNowhere(employeeId, alias);
  await put(alias, {});
  expect(await approvedBy(alias)).toBe(alias);
});

test('history stays append-only for any other transaction', async () => {
  await expect(service.app.database.transaction((tx) => tx.run`DELETE FROM plan_history`)).rejects.toThrow(
    'append-only',
  );
});

test("an address that is also a colleague's id or address stays theirs", async () => {
  const byId = `${unique('a')}@example.com`;
  const shared = `${unique('a')}@example.com`;
  await service.permit(byId, '2027', { days: 15, year: 2027 }).expect(201);
  await put(byId, { email: shared });
  for (const email of [byId, shared]) {
    const leaver = unique('E');
    await put(leaver, { email });
    await erase(leaver).expect(204);
  }
  expect(await service.list(`/v1/employees/${byId}/permits`)).toHaveLength(1);
  expect(JSON.stringify(await service.list(`/v1/edits?employeeId=${byId}`))).toContain(shared);
});

test('the remembered answer of an import keeps nothing of them, in its changes or in the cells that it quotes', async () => {
  const leaver = unique('E');
  const colleague = unique('E');
  const name = unique('이름');
  const alias = unique('alias');
  const passedOn = unique('alias');
  await put(leaver, { aliases: [alias] });
  await put(colleague, { aliases: [passedOn] });
  const rows = [
    'employeeId,name,aliases,hiredOn,email',
    `${leaver},${name},${alias};${passedOn},,`,
    `${colleague},Stays,(clear),,`,
    `${unique('E')},Claims it,${alias},,`,
    `${unique('E')},Shifted,,${name},`,
    `${unique('E')},Shifted too,,,${name}`,
  ];
  const sent = ['/v1/imports/employees?partial=true', Buffer.from(rows.join('\n')), once()] as const;
  const first = await service.expect(200, 'POST', ...sent);
  expect([first.changes.length, first.errors.length]).toEqual([2, 3]);

  await erase(leaver).expect(204);
  for (const text of [leaver, name, alias, passedOn]) expect([text, await tablesWith(text)]).toEqual([text, []]);
  const repeat = await service.expect(200, 'POST', ...sent);
  expect(repeat).toMatchObject({ changes: [{ employeeId: colleague }], errors: [{ row: 4 }, { row: 5 }, { row: 6 }] });
});
