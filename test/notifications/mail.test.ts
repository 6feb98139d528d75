import { MS_A_DAY } from '../../src/base/dates.js';
import { loadSettings } from '../../src/base/settings.js';
import { regionNamed } from '../../src/calendar/regions.js';
import { writeEvents } from '../../src/messaging/outbox.js';
import { testMail } from '../../src/notifications/mail/contents.js';
import { faultOf } from '../../src/notifications/mail/faults.rules.js';
import { asHtml } from '../../src/notifications/mail/layout.rules.js';
import { mailServerOf } from '../../src/notifications/mail/mail-server.js';
import { commandPlan } from '../../src/plans/commands.js';
import { submitPlans } from '../../src/plans/submit.js';
import { freshDatabase, unique } from '../support/machine.js';
import { TestMailServer } from '../support/mail-server.js';
import { TestService } from '../support/service.js';

const server = new TestMailServer();
let database;
let service: TestService;
let now = new Date('2027-07-02T03:00:00Z');

function pass(ms: number) {
  now = new Date(now.getTime() + ms);
  service.now = now;
}

/** Another process takes over the same database. */
async function restart(env = {}) {
  await service?.close();
  service = Object.assign(new TestService(), { now });
  await service.open({ ...database.env, ...env });
}

beforeAll(async () => {
  await server.open();
  database = await freshDatabase();
  await restart({ ...server.env, HR_EMAIL: 'hr@example.com' });
});
afterAll(async () => {
  await service.close();
  await Promise.all([server.close(), database.remove()]);
});
afterEach(async () => {
  server.answers = {};
  await service.app.database.sql.run`DELETE FROM jobs WHERE kind = 'mail'`;
});

async function readFeed() {
  await service.runLoop('wake-readers');
  await service.runLoop('follow-ups');
}

/** Every pause and every short wait has ended by then. */
async function deliver() {
  await readFeed();
  pass(60_000);
  await service.runLoop('mail');
}

async function hire(fields = {}, days = 15) {
  const employeeId = await service.employee(days);
  const employee = { email: `${employeeId.toLowerCase()}@example.com`, language: 'en', ...fields };
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, employee);
  let read = 0;
  return {
    employeeId,
    email: employee.email,
    /** Those that have come since the last call, by subject. */
    async newMails() {
      await deliver();
      const mails = server.mailsTo(employee.email).slice(read);
      read += mails.length;
      return mails.sort((a, b) => a.subject.localeCompare(b.subject));
    },
  };
}

const subjects = (mails) => mails.map(({ subject }) => subject);
const post = (path: string, body = {}, options?) => service.expect(200, 'POST', path, body, options);
const submit = (path: string, body) => service.expect(201, 'POST', path, { approvalId: unique('D'), ...body });
const unsent = (query = '') => service.list(`/v1/mail/unsent${query}`);
const leaveOn = (employeeId: string, date: string, more = {}) => ({
  plan: { kind: 'leave-plan', employeeId, leaveType: 'Annual', startDate: date, endDate: date, ...more },
});

describe('who hears what', () => {
  test('an approval has the dates, the days and a link, in the language of the region', async () => {
    const { employeeId, newMails } = await hire({ language: null });
    const { id } = await service.approved(employeeId, '2027-09-06', '2027-09-08', { reason: 'A private matter' });
    const [mail, ...others] = await newMails();
    expect(others).toEqual([]);
    expect(mail.subject).toBe('휴가 신청이 승인되었습니다 (2027년 9월 6일 ~ 9월 8일)');
    expect(mail.from.value).toEqual([{ name: 'Sample HR', address: 'leave@example.com' }]);
    expect(mail.text).toContain('종류: 연차\n기간: 2027년 9월 6일 ~ 9월 8일\n일수: 3일');
    expect(mail.text).toContain(`https://hr.example.com/leave/#/plan?id=${id}&kind=leave-plan`);
    expect(mail.html).toContain('>3일<');
    expect(mail.text + mail.html).not.toContain('private matter');
  });

  test('a rejection names neither a confidential type nor a reason', async () => {
    const { employeeId, newMails } = await hire();
    const { approvalId } = await submit('/v1/leave-plans', {
      employeeId,
      leaveType: 'Fertility',
      startDate: '2027-09-06',
      endDate: '2027-09-06',
      reason: 'Second round',
    });
    await service.decide(approvalId, 'Rejected', { rejectReason: 'Short of staff' });
    const [{ subject, text, html }] = await newMails();
    expect(subject).toBe('Your leave request was rejected (Sep 6, 2027)');
    expect(text).toContain('You can read the reason in Leavebook.\n\nType: Leave\n');
    expect(text + html).not.toMatch(/Fertility|난임|Confidential|Second round|Short of staff/);
  });

  test('trips, overtime, company days and a refused draft each say what they are', async () => {
    const { employeeId, newMails } = await hire();
    const trip = { employeeId, startDate: '2027-09-06', endDate: '2027-09-07', destination: 'Busan' };
    await service.decide((await submit('/v1/trip-plans', trip)).approvalId, 'Cancel');
    const overtime = { employeeId, date: '2027-09-08', startTime: '19:00', endTime: '21:00' };
    await service.decide((await submit('/v1/overtime-plans', overtime)).approvalId, 'Approved');
    const day = { date: '2027-09-09', employeeIds: [employeeId] };
    await post('/v1/company-days', day, { headers: { 'Idempotency-Key': unique('K') } });
    const { context, database } = service.app;
    await database.transaction(async (tx) => {
      const input = { employeeId, leaveType: 'Annual', startDate: '2027-09-10', endDate: '2027-09-10' };
      const cause = { code: 'draft-refused', ref: '422' };
      const [{ plan }] = await submitPlans(tx, context, context.kinds[0], [
        { input, cause, initial: { status: 'Drafting' } },
      ]);
      await commandPlan(tx, context, { kind: plan.kind, planId: plan.id, command: { do: 'fail-draft' }, cause });
    });

    const mails = await newMails();
    expect(subjects(mails)).toEqual([
      'The company has booked leave for you (Sep 9, 2027)',
      'Your business trip request was cancelled (Sep 6 – Sep 7, 2027)',
      'Your leave request did not reach the approval system (Sep 10, 2027)',
      'Your overtime request was approved (Sep 8, 2027)',
    ]);
    expect(mails[3].text).toContain('Dates: Sep 8, 2027 19:00–21:00\nHours: 2 hours');
  });

  test('what HR cancels is not called a request if it was none, nor approved if it still waits', async () => {
    const { employeeId, newMails } = await hire();
    const day = { date: '2027-09-09', employeeIds: [employeeId] };
    const { items } = await post('/v1/company-days', day, { headers: { 'Idempotency-Key': unique('K') } });
    await newMails();
    await post(`/v1/leave-plans/${items[0].planId}/cancel`);
    const { body: waiting } = await service.submit(employeeId, '2027-09-06', '2027-09-07').expect(201);
    await post(`/v1/leave-plans/${waiting.id}/cancel`, { dates: ['2027-09-07'] });
    const [unbooked, shortened] = await newMails();
    expect(unbooked.subject).toBe('Leave that the company booked for you was cancelled (Sep 9, 2027)');
    expect(shortened.text).toContain('The other days have not been approved yet.');
  });

  test('an approved change or cancel request makes one mail, and a rejected one says what stands', async () => {
    const { employeeId, newMails } = await hire();
    const first = await service.approved(employeeId, '2027-09-06');
    await newMails();
    const change = await service.approved(employeeId, '2027-09-07', '2027-09-09', { replaces: first.id });
    expect(await newMails()).toMatchObject([
      {
        subject: 'Your request to change leave was approved (Sep 7 – Sep 9, 2027)',
        text: expect.stringContaining('Days: 3 days\nIn place of: Sep 6, 2027'),
      },
    ]);

    async function askToCancel(status: string, dates?: string[]) {
      await service.decide((await submit('/v1/cancel-requests', { planId: change.id, dates })).approvalId, status);
      const mails = await newMails();
      expect(mails).toHaveLength(1);
      return mails[0].text;
    }
    expect(await askToCancel('Rejected', ['2027-09-08'])).toMatch(
      /^Your cancel request was rejected\n\nWhat was approved earlier still stands.*Days: 3 days\nDates to cancel: Wed, Sep 8/s,
    );
    expect(await askToCancel('Approved', ['2027-09-08'])).toMatch(
      /^Your cancel request was approved\n\nThe other days still stand.*Cancelled: Wed, Sep 8\nDays still booked: 2 days/s,
    );
    expect(await askToCancel('Approved')).toMatch(
      /The plan below is cancelled.*Dates: Sep 7, 2027 · Sep 9, 2027\nDays: 2 days/s,
    );
  });

  test('an approved change that is cancelled is called leave, and an edit can take an approval away', async () => {
    const { employeeId, newMails } = await hire();
    const first = await service.approved(employeeId, '2027-09-06');
    const change = await service.approved(employeeId, '2027-09-07', undefined, { replaces: first.id });
    const documentId = unique('D');
    const revision = (date: string) => ({
      ...leaveOn(employeeId, date),
      occurredAt: `2027-07-01T00:00:${date.slice(-2)}Z`,
    });
    await service.decide(documentId, 'Approved', revision('2027-09-01'));
    await newMails();

    await post(`/v1/leave-plans/${change.id}/cancel`);
    await service.decide(documentId, 'InProgress', revision('2027-09-02'));
    await post(`/v1/approval-events/${(await service.held(documentId))[0].id}/apply`);
    expect(subjects(await newMails())).toEqual([
      'Your leave request is no longer approved (Sep 1, 2027)',
      'Your leave request was cancelled (Sep 7, 2027)',
    ]);
  });

  test('a late mail shows the plan as it was, and says how it stands', async () => {
    const { employeeId, newMails } = await hire();
    const { id } = await service.approved(employeeId, '2027-09-06', '2027-09-08');
    await post(`/v1/leave-plans/${id}/cancel`, { dates: ['2027-09-06'] });
    await post(`/v1/leave-plans/${id}/cancel`);
    const [shortened, approved, cancelled] = (await newMails()).map(({ text }) => text);
    expect(approved).toMatch(/was approved.*its status is now “Cancelled”.*Days: 3 days/s);
    expect(shortened).toMatch(/^Part of your leave was cancelled.*Cancelled: Mon, Sep 6\nDays still booked: 2 days/s);
    expect(shortened).not.toContain('still stand');
    expect(cancelled).toMatch(/^Your leave request was cancelled\n\nType.*Days: 2 days/s);
  });

  test('nothing is sent for what they did themselves, an import, a recount or an edit', async () => {
    const alias = unique('approver');
    const { employeeId, newMails } = await hire({ aliases: [alias] });
    const { body: own } = await service.submit(employeeId, '2027-09-06').expect(201);
    await post(`/v1/leave-plans/${own.id}/cancel`, {}, { key: await service.key('employee', employeeId) });
    const { body: withdrawn } = await service.submit(employeeId, '2027-09-07', undefined, { approvalId: unique('D') });
    expect(await service.decide(withdrawn.approvalId, 'Cancel', { approverId: alias })).toBe('applied');
    const file = `employeeId,leaveType,startDate,endDate,status\n${employeeId},Annual,2027-11-08,2027-11-09,Approved\n`;
    await post('/v1/imports/leave-plans', file, { headers: { 'Content-Type': 'text/csv' } });
    await service.call('PUT', '/v1/holidays/KR/2027-11-09', { name: 'Sample day' }).expect(({ ok }) => ok);
    const documentId = unique('D');
    for (const date of ['2027-09-01', '2027-09-02']) {
      const edit = { ...leaveOn(employeeId, date), occurredAt: `2027-07-01T00:00:${date.slice(-2)}Z` };
      expect(await service.decide(documentId, 'InProgress', edit)).toBe('applied');
    }
    expect(await newMails()).toEqual([]);
  });

  test('a refused document is told once for each cause, without its type, unless it is resolved in time', async () => {
    const { employeeId, newMails } = await hire({}, 0);
    const documentId = `<b>${unique('D')}`;
    for (const status of ['InProgress', 'Approved', 'Approved'])
      await service.decide(documentId, status, leaveOn(employeeId, '2027-09-06', { reason: 'A private matter' }));
    for (const { id } of await service.held(encodeURIComponent(documentId)))
      await service.call('POST', `/v1/approval-events/${id}/retry`, {});
    const [mail, ...others] = await newMails();
    expect(others).toEqual([]);
    expect(mail.text).toContain(
      `Document: ${documentId}\nType: Leave\nDates: Sep 6, 2027\nCause: There are not enough days left.`,
    );
    expect(mail.html).not.toMatch(/<b>|Annual|private matter/);
    const events = await service.list('/v1/events?type=document.refused');
    expect(events.map(({ data }) => data).filter((data) => data.employeeId === employeeId)).toEqual([
      { employeeId, documentId, code: 'insufficient-balance' },
    ]);
    expect((await service.list('/v1/events')).map(({ type }) => type)).not.toContain('document.refused');

    for (const eventId of [1, 2])
      await service.decide('ODD', 'Mystery', { eventId, ...leaveOn(employeeId, 'some day') });
    expect(subjects(await newMails())).toEqual(['Your approval document has not taken effect']);

    const resolved = unique('D');
    await service.decide(resolved, 'Approved', leaveOn(employeeId, '2027-09-07'));
    await readFeed();
    await service.permit(employeeId, '2027', { days: 1, year: 2027 }).expect(200);
    await post(`/v1/approval-events/${(await service.held(resolved))[0].id}/retry`);
    expect(subjects(await newMails())).toEqual(['Your leave request was approved (Sep 7, 2027)']);
  });

  test("a notice's mail has its whole text, and the notice records when it was sent", async () => {
    const { employeeId, newMails } = await hire({ name: 'Sample <i>' });
    const given = { step: 'first', employer: 'Sample Company', employeeIds: [employeeId] };
    const [{ notice }] = (await post('/v1/leave-notices', given)).items;
    expect(notice.sentAt).toBeNull();
    const [{ text, html }] = await newMails();
    const { title, facts, paragraphs, closing } = notice.letter;
    for (const part of [title, ...facts.map(({ value }) => value), ...paragraphs, ...closing])
      expect(text).toContain(part);
    for (const paragraph of paragraphs) expect(html).toContain(paragraph);
    expect(html).not.toContain('<i>');
    expect(html).toContain(`href="https://hr.example.com/leave/#/notice?id=${notice.id}"`);
    expect((await service.get(`/v1/leave-notices/${notice.id}`)).sentAt).toBe(now.toISOString());
  });

  test('HR gets one mail for all that was raised meanwhile, with the latest counts', async () => {
    for (const conflicts of [1, 2]) {
      const event = { type: 'attention.raised', subject: 'attention', data: { conflicts, invalidMessages: 0 } };
      await service.app.database.transaction((tx) => writeEvents(tx, [event], now.toISOString()));
      await readFeed();
    }
    await deliver();
    expect(server.mailsTo('hr@example.com').map(({ text }) => text)).toEqual([
      expect.stringMatching(/있습니다\n\n신청 상태와 충돌하는 결재 결과: 2\n\n.*\/#\/attention/s),
    ]);
  });
});

describe('sending', () => {
  const bookFor = (employeeIds: string[], date: string) =>
    post(
      '/v1/company-days',
      { date, leaveType: 'Unpaid', employeeIds },
      { headers: { 'Idempotency-Key': unique('K') } },
    );

  test('an outage is probed and not flooded, and the mail then goes over a few connections', async () => {
    const employeeIds = Array.from({ length: 20 }, () => unique('E'));
    for (const id of employeeIds)
      await service.expect(201, 'PUT', `/v1/employees/${id}`, { email: `bulk-${id}@example.com` });
    await bookFor(employeeIds, '2027-10-05');
    server.answers.greeting = '421 4.3.2 Try later';
    await deliver();
    const tried = (await unsent()).filter(({ attempts }) => attempts > 0);
    expect(tried).toHaveLength(2);
    expect(await service.get('/v1/mail')).toMatchObject({
      waiting: 20,
      refused: 0,
      oldestSeconds: 60,
      failure: { code: 'connection-failed', cause: '421 4.3.2' },
    });
    pass(600_000);
    expect((await service.get('/v1/status')).attention).toMatchObject({ mailOutage: 1, refusedMails: 0 });

    server.answers = {};
    const before = server.connections;
    await deliver();
    expect(server.mails.filter(({ recipient }) => recipient.startsWith('bulk-'))).toHaveLength(20);
    expect(server.connections - before).toBeLessThanOrEqual(2);
    expect(await service.get('/v1/mail')).toMatchObject({ waiting: 0, lastError: null });
  });

  test('a repeat has the same Message-ID', async () => {
    const { employeeId, newMails } = await hire();
    await service.approved(employeeId, '2027-09-06');
    server.answers.message = '451 4.3.0 Try again';
    expect(await newMails()).toEqual([]);
    server.answers = {};
    const [{ messageId }] = await newMails();
    expect(server.notTaken.at(-1).messageId).toBe(messageId);
    expect(new Set(server.mails.map((mail) => mail.messageId)).size).toBe(server.mails.length);
  });

  test('a refused or deferred address holds up nobody, and a corrected one gets its mail', async () => {
    const gone = await hire({ email: 'gone@example.com', name: 'Sample Gone' });
    const full = await hire();
    const sound = await hire();
    server.recipients.set(full.email, '452 4.2.2 Mailbox full');
    await bookFor([gone.employeeId, full.employeeId, sound.employeeId], '2027-10-06');
    expect(await sound.newMails()).toHaveLength(1);
    expect(await unsent('?status=waiting')).toMatchObject([{ to: full.email, failure: { code: 'deferred' } }]);
    const refused = await service.list('/v1/mail/unsent?status=refused', { key: await service.key('hr') });
    expect(refused).toMatchObject([
      { name: 'Sample Gone', to: 'gone@example.com', nextAttemptAt: null, failure: { cause: '550 5.1.1' } },
    ]);
    expect((await service.get('/v1/status')).attention).toMatchObject({ mailOutage: 0, refusedMails: 1 });
    expect((await service.call('GET', '/metrics')).text).toContain('leavebook_mail_refused 1');

    const change = (fields) => service.expect(200, 'PUT', `/v1/employees/${gone.employeeId}`, fields);
    await change({ team: 'Sales' });
    await readFeed();
    expect(await unsent('?status=refused')).toHaveLength(1);
    await change({ email: 'found@example.com' });
    await deliver();
    expect(server.mailsTo('found@example.com')).toHaveLength(1);
  });

  test('addresses that the server will not relay to hold up nobody', async () => {
    const outsiders = [await hire(), await hire(), await hire()];
    const sound = await hire();
    for (const { employeeId, email } of outsiders) {
      server.recipients.set(email, '554 5.7.1 Relay access denied');
      await service.approved(employeeId, '2027-09-06');
    }
    await service.approved(sound.employeeId, '2027-09-06');
    expect(await sound.newMails()).toHaveLength(1);
    expect(await unsent('?status=waiting')).toHaveLength(3);
  });

  test('a mail that is put off needs attention after an hour', async () => {
    const { employeeId, email } = await hire();
    server.recipients.set(email, '451 4.3.0 Temporary lookup failure');
    await service.approved(employeeId, '2027-09-06');
    await deliver();
    pass(50 * 60_000);
    expect((await service.get('/v1/status')).attention.mailOutage).toBe(0);
    pass(10 * 60_000);
    expect((await service.get('/v1/status')).attention.mailOutage).toBe(1);
  });

  test('a refused mail can be retried or skipped', async () => {
    const { employeeId, email, newMails } = await hire();
    server.recipients.set(email, '550 Mailbox disabled');
    for (const date of ['2027-09-06', '2027-09-07']) await service.approved(employeeId, date);
    await deliver();
    server.recipients.clear();
    expect(await newMails()).toEqual([]);
    const [first, second] = await unsent();
    expect(await post(`/v1/mail/unsent/${first.id}/retry`)).toMatchObject({ status: 'waiting', failure: null });
    await post(`/v1/mail/unsent/${second.id}/skip`);
    expect(await newMails()).toHaveLength(1);
    await service.expect(404, 'POST', `/v1/mail/unsent/${second.id}/retry`, {});
  });

  test('erasure removes what waits, and a job holds no address', async () => {
    const { employeeId, email, newMails } = await hire();
    await service.approved(employeeId, '2027-03-08');
    await service.decide(unique('D'), 'Approved', leaveOn(employeeId, '2027-03-08'));
    await post('/v1/leave-notices', { step: 'first', employeeIds: [employeeId] });
    await readFeed();
    const jobs = () => service.app.database.sql.rows`SELECT * FROM jobs WHERE kind = 'mail'`;
    expect(await jobs()).toHaveLength(3);
    expect(JSON.stringify(await jobs())).not.toContain(email);

    await service.approved(employeeId, '2027-03-09');
    await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { lastWorkingDay: '2027-06-30' });
    await service.expect(204, 'DELETE', `/v1/employees/${employeeId}?force=true`);
    expect(await jobs()).toEqual([]);
    expect(await newMails()).toEqual([]);
  });

  test('a test mail says how it went', async () => {
    expect(await post('/v1/mail/test', { to: 'test@example.com' })).toMatchObject({ sent: true, lastError: null });
    expect(subjects(server.mailsTo('test@example.com'))).toEqual(['Leavebook 테스트 메일']);
    server.answers.sender = '550 5.7.1 Not allowed';
    expect(await post('/v1/mail/test', { to: 'test@example.com' })).toMatchObject({
      sent: false,
      lastError: expect.stringContaining('Check MAIL_FROM'),
    });
    await service.expect(400, 'POST', '/v1/mail/test', { to: 'a@example.com, b@example.com' });
    expect(await service.expect(409, 'DELETE', '/v1/mail')).toMatchObject({ why: 'has-mail-server' });
  });

  test('DELETE turns mail off at once, and drops what waits', async () => {
    const { employeeId, newMails } = await hire();
    await service.approved(employeeId, '2027-09-06');
    await readFeed();
    await restart();
    await service.approved(employeeId, '2027-09-07');
    await readFeed();
    pass(600_000);
    expect((await service.get('/v1/status')).attention.mailOutage).toBe(1);
    await service.expect(204, 'DELETE', '/v1/mail');
    const { jobs, attention } = await service.get('/v1/status');
    expect([jobs.filter(({ kind }) => kind.startsWith('mail')), attention.mailOutage]).toEqual([[], 0]);
    await restart(server.env);
    expect(await newMails()).toEqual([]);
  });

  test('a process without SMTP_URL leaves mail to the others, until none has come for a week', async () => {
    const { employeeId, newMails } = await hire();
    await readFeed();
    await restart();
    await service.approved(employeeId, '2027-09-06');
    await readFeed();
    pass(6 * MS_A_DAY);
    await service.runLoop('mail-switch');
    expect(await service.get('/v1/mail')).toMatchObject({ setUp: true, server: null, oldestSeconds: 6 * 86_400 });
    await restart(server.env);
    expect(await newMails()).toHaveLength(1);

    await restart();
    await service.approved(employeeId, '2027-09-07');
    await readFeed();
    pass(8 * MS_A_DAY);
    await service.runLoop('mail-switch');
    expect(await service.get('/v1/mail')).toMatchObject({ setUp: false, oldestSeconds: 0 });
    await service.approved(employeeId, '2027-09-08');
    await restart(server.env);
    await service.approved(employeeId, '2027-09-09');
    expect(subjects(await newMails())).toEqual(['Your leave request was approved (Sep 9, 2027)']);
  });
});

describe('the password', () => {
  const login = `sample:${encodeURIComponent('p@ss/word')}`;
  async function sendBy(to: TestMailServer, SMTP_URL: string) {
    const client = await mailServerOf(loadSettings({ ...to.env, SMTP_URL }, regionNamed));
    const mail = { id: 'test', to: 'sample@example.com', content: testMail('en') };
    return client.send(mail, AbortSignal.timeout(20_000)).finally(client.close);
  }

  test('is not sent to a server without TLS, whatever the URL says', async () => {
    const options = 'requireTLS=false&ignoreTLS=true&opportunisticTLS=true&secured=true';
    expect(await sendBy(server, `smtp://${login}@127.0.0.1:${server.port}?${options}`)).toMatchObject({
      code: 'tls-failed',
    });
    expect(server.logins).toEqual([]);
  });

  test.each(['smtp', 'smtps'])('goes over %s only to a trusted certificate, and is in no fault', async (scheme) => {
    const secure = await new TestMailServer().open({ secure: scheme === 'smtps' });
    const url = `${scheme}://${login}@127.0.0.1:${secure.port}`;
    try {
      expect(await sendBy(secure, url)).toMatchObject({ code: 'tls-failed' });
      expect(await sendBy(secure, `${url}?tls.rejectUnauthorized=false`)).toBeUndefined();
      expect(secure.logins).toEqual([{ username: 'sample', password: 'p@ss/word', secure: true }]);
      secure.answers.login = '535 5.7.8 p@ss/word is wrong';
      expect(await sendBy(secure, `${url}?tls.rejectUnauthorized=false`)).toEqual({
        code: 'login-failed',
        cause: '535 5.7.8',
      });
    } finally {
      await secure.close();
    }
  });
});

test('a date that a notice sets stays on one line', () => {
  const facts = [{ label: '지정 사용일', value: '2027-06-18(금) 오전 반차, 2027-06-21(월)' }];
  expect(asHtml({ ...testMail('ko'), facts }, '')).toContain('<span style="white-space:nowrap">2027-06-21(월)</span>');
});

test.each([
  ['RCPT TO', '550 5.1.1 User unknown in relay recipient table', 'refused'],
  ['RCPT TO', '550 <sender@example.com>: no such mailbox', 'refused'],
  ['DATA', '554 5.7.1 Message looks like spam', 'refused'],
  ['RCPT TO', '451 4.7.1 Greylisted', 'deferred'],
  ['RCPT TO', '421 4.7.0 Closing', 'connection-failed'],
  ['RCPT TO', '530 5.7.0 Authentication required', 'login-failed'],
  ['RCPT TO', '554 5.7.1 <sample@example.com>: Relay access denied', 'sender-refused'],
  ['RCPT TO', '553 5.7.1 <leave@example.com>: Sender address rejected: not owned by user', 'sender-refused'],
  ['RCPT TO', '550 5.7.1 Relaying denied. Proper authentication required', 'sender-refused'],
  ['DATA', '554 5.2.252 SendAsDenied', 'sender-refused'],
  ['DATA', '550 5.4.5 Daily limit exceeded', 'sender-refused'],
  ['MAIL FROM', '550 No', 'sender-refused'],
  ['MAIL FROM', '451 4.3.0 Local error', 'connection-failed'],
])('%s answered with "%s" is %s', (command, response, code) => {
  const responseCode = Number(response.slice(0, 3));
  const error = { code: command === 'DATA' ? 'EMESSAGE' : 'EENVELOPE', command, response, responseCode };
  expect(faultOf({ ...new Error(), ...error, permanent: responseCode >= 500 }).code).toBe(code);
});

test.each([
  [{ MAIL_FROM: '', PUBLIC_URL: '' }, 'SMTP_URL also needs MAIL_FROM and PUBLIC_URL'],
  [{ SMTP_URL: '' }, 'MAIL_FROM also needs SMTP_URL'],
  [{ SMTP_URL: '', MAIL_FROM: '', HR_EMAIL: 'hr@example.com' }, 'HR_EMAIL also needs SMTP_URL'],
  [{ SMTP_URL: 'mail.example.com' }, 'SMTP_URL must be a URL that starts with smtp:// or smtps://'],
  [{ SMTP_URL: 'smtp://sample:100%@mail.example.com' }, 'SMTP_URL must be like'],
  [{ SMTP_URL: 'smtp://sample@mail.example.com' }, 'SMTP_URL must be like'],
  [{ SMTP_URL: 'smtp://sample:2027#secret@mail.example.com' }, 'SMTP_URL must be like'],
  [{ MAIL_FROM: 'Sample HR' }, 'MAIL_FROM must be one e-mail address'],
])('the settings %j stop the start', (change, message) => {
  expect(() => loadSettings({ ...server.env, ...change }, regionNamed)).toThrow(message);
});
