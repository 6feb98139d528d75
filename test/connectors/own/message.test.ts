import { hash } from 'node:crypto';
import { readMessage, readOccurredAt } from '../../../src/connectors/own/message.rules.js';

const read = (message) =>
  readMessage(
    Buffer.from(typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message)),
    {
      timeZone: 'Asia/Seoul',
      kindNames: ['leave-plan'],
    },
  );
const approval = (more = {}) => read({ documentId: 'D1', status: 'Approved', ...more });

describe('occurredAt', () => {
  test.each([
    ['2027-03-02T01:15:00Z'],
    ['2027-03-02t01:15:00z'],
    ['2027-03-02T10:15:00+09:00'],
    ['2027-03-01T20:15:00.000-0500'],
    ['2027-03-02 10:15:00 +0900'],
    ['2027-03-02 10:15:00+09'],
    ['2027-03-02T01:15:00.000000000000Z'],
    ['2027-03-02T10:15+09:00[Asia/Seoul]'],
    ['2027-03-02T02:15[Europe/Berlin]'],
    [1803950100],
    ['1803950100'],
    [1803950100000],
    ['1803950100000'],
    ['2027-03-02T10:15'],
    [' 2027-03-02 10:15:00 '],
    ['2027/03/02 10:15:00'],
    ['2027.03.02 10:15'],
    ['202703021015'],
    ['20270302101500'],
    [20270302101500],
    ['20270302101500000'],
    [[2027, 3, 2, 10, 15]],
    [[2027, 3, 2, 10, 15, 0]],
  ])('%j is 10:15 in Seoul', (occurredAt) => {
    expect(approval({ occurredAt }).occurredAt).toBe('2027-03-02T01:15:00.000Z');
  });

  test.each(['1803950107.250000000', '1.80395010725E9', '1803950107250', '[2027,3,2,10,15,7,250000000]'])(
    '%s keeps its milliseconds',
    (json) => {
      const { occurredAt } = read(`{"documentId":"D1","status":"Approved","occurredAt":${json}}`);
      expect(occurredAt).toBe('2027-03-02T01:15:07.250Z');
    },
  );

  test.each([
    [null],
    [''],
    ['yesterday'],
    ['2027-03-02'],
    ['20270302'],
    ['20271345101500'],
    ['2027-02-30T10:15:00Z'],
    ['0001-01-01T00:00:00Z'],
    ['9999-12-31T23:59:59Z'],
    [0],
    [-1],
    [1e300],
    [true],
    [{ seconds: 1803950100 }],
    [[2027, 3, 2]],
    [[2027, 13, 2, 10, 15]],
    [['2027', 3, 2, 10, 15]],
  ])('%j counts as absent, and blocks nothing', (occurredAt) => {
    expect(approval({ occurredAt })).toMatchObject({ status: 'Approved', occurredAt: null, fault: undefined });
  });

  test('a huge text is not examined', () => {
    expect(readOccurredAt(`2027-03-02T01:15:00.${'0'.repeat(1000)}Z`, 'Asia/Seoul')).toBeNull();
  });

  test("a local time follows its zone's summer time", () => {
    expect(readOccurredAt('2027-01-15T12:00', 'Europe/Berlin')).toBe('2027-01-15T11:00:00.000Z');
    expect(readOccurredAt([2027, 7, 15, 12, 0], 'Europe/Berlin')).toBe('2027-07-15T10:00:00.000Z');
  });
});

describe('status', () => {
  test.each([
    ['Approved', ['APPROVED', ' approved ']],
    ['Rejected', ['rejected']],
    ['Cancel', ['CANCEL', 'Cancelled', 'canceled', 'WITHDRAWN']],
    ['InProgress', ['IN_PROGRESS', 'inprogress']],
    ['OnHold', ['on_hold']],
  ])('%s', (status, words) => {
    for (const word of words) expect(approval({ status: word })).toMatchObject({ status, fault: undefined });
  });

  test.each(['Approve', '승인', 'constructor'])('the unknown word %s is a fault that names it', (status) => {
    expect(approval({ status })).toMatchObject({
      documentId: 'D1',
      status,
      fault: { code: 'unknown-status', status },
    });
  });
});

describe('documentId', () => {
  test.each(['7', '9007199254740993', '123456789012345678901234567890'])(
    'the integer %s keeps its digits',
    (digits) => {
      expect(read(`{"documentId":${digits},"status":"Approved","approverId":${digits}}`)).toMatchObject({
        documentId: digits,
        approverId: digits,
      });
    },
  );

  test('is trimmed and normalised', () => {
    expect(approval({ documentId: ` ${'결재-1'.normalize('NFD')} ` }).documentId).toBe('결재-1');
  });

  test.each([[null], [' '], [1.5], [true], [{}], ['a\0b'], ['\ud800'], ['x'.repeat(129)]])(
    '%j cannot be read',
    (documentId) => {
      expect(approval({ documentId })).toMatchObject({ documentId: '', fault: { field: 'documentId' } });
    },
  );
});

test.each(['', 'Approved', '[]', 'null', '{"documentId":"D1"', Buffer.from([0xac, 0xed, 0, 5])])(
  '%j is no message',
  (body) => {
    expect(read(body)).toMatchObject({
      documentId: '',
      fault: { code: expect.stringMatching(/^not-(json|an-object)$/) },
    });
  },
);

test('the data of a CloudEvent reads as the message itself', () => {
  const data = { documentId: 'D1', status: 'Rejected', rejectReason: 'Busy week', eventId: 'e1' };
  expect(read({ specversion: '1.0', id: '1', source: 'approvals', type: 'decided', data })).toEqual(read(data));
  expect(approval({ data })).toMatchObject({ status: 'Approved' });
});

test('odd optional fields never block a decision', () => {
  expect(approval({ approverId: { id: 1 }, rejectReason: ['x'], eventId: false })).toEqual(approval());
  expect(approval({ approverId: 'M\0', rejectReason: 'a\ud800' })).toMatchObject({
    approverId: 'M\uFFFD',
    rejectReason: 'a\uFFFD',
  });
  expect(approval({ rejectReason: '😀'.repeat(3000) }).rejectReason).toBe('😀'.repeat(2000));
  const deep = '['.repeat(50_000) + ']'.repeat(50_000);
  expect(read(`\uFEFF{"documentId":"D1","status":"Approved","form":${deep}}`)).toEqual(approval());
});

test('only status, eventId and occurredAt tell two messages about a document apart', () => {
  const first = { eventId: 7, occurredAt: '2027-03-02T01:15:00Z' };
  const isRepeat = (change) => approval({ ...first, ...change }).identity === approval(first).identity;
  for (const change of [{ approverId: 'M2' }, { status: 'APPROVED' }, { eventId: '7' }, { occurredAt: 1803950100 }])
    expect([change, isRepeat(change)]).toEqual([change, true]);
  for (const change of [{ status: 'Cancel' }, { eventId: 8 }, { eventId: null }, { occurredAt: 1803950101 }])
    expect([change, isRepeat(change)]).toEqual([change, false]);
});

test('a plain message has the identity that release 0.1 stored', () => {
  const stored = hash('sha256', '["approved","7","2027-03-02T01:15:00.000Z"]', 'base64');
  expect(approval({ eventId: 7, occurredAt: 1803950100, id: 'x', time: 1803950199 }).identity).toBe(stored);
});

describe('a CloudEvent', () => {
  const envelope = { specversion: '1.0', id: 'e1', time: '2027-03-02T01:15:00Z' };
  const data = { documentId: 'D1', status: 'Approved' };
  const base64 = (text: string) => Buffer.from(text).toString('base64');

  test.each([{ data }, { data_base64: base64(JSON.stringify(data)) }])('lends its id and time to %j', (content) => {
    expect(read({ ...envelope, ...content })).toEqual(approval({ eventId: 'e1', occurredAt: envelope.time }));
  });

  test("does not overrule its data's own", () => {
    const own = { eventId: 'e2', occurredAt: 1803950200 };
    expect(read({ ...envelope, data: { ...data, ...own } })).toEqual(approval(own));
  });

  test('with other bytes than JSON is no message', () => {
    expect(read({ ...envelope, data_base64: base64('<xml/>') }).fault).toEqual({ code: 'not-json' });
  });
});
