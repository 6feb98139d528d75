import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { loadMapping } from '../../../src/connectors/own/mapping-file.js';
import { readMessage } from '../../../src/connectors/own/reading.rules.js';
import { KINDS } from '../../../src/app.js';
import { StartError } from '../../../src/base/problem.js';
import { temporaryFolder } from '../../support/machine.js';

const { folder, remove } = temporaryFolder();
afterAll(remove);

function load(content: object | string) {
  const file = path.join(folder, 'mapping.json');
  writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return loadMapping(file, KINDS);
}

const read = (mapping: object | string, message: object) =>
  readMessage(Buffer.from(JSON.stringify(message)), {
    timeZone: 'UTC',
    kindNames: KINDS.map(({ name }) => name),
    ...load(mapping),
  });

test.each<[string, object | string]>([
  ['must name a JSON file', '{\n"fields":\n'],
  [
    'must name a JSON file in UTF-8',
    Buffer.from('7b227374617475736573223a7b22b9ddb7c1223a2252656a6563746564227d7d', 'hex'),
  ],
  ['Duplicate key', '{"statuses": {"OK": "Approved", "OK": "Rejected"}}'],
  ['the file must be a JSON object', []],
  ['status is not a known field', { status: {} }],
  ['fields.documentID is not a known field', { fields: { documentID: '/id' } }],
  ['fields.status must be a JSON Pointer', { fields: { status: 'event.status' } }],
  ['fields.status must be a JSON Pointer', { fields: { status: '/a~2' } }],
  ['statuses.O K must be one of Approved', { statuses: { 'O\nK': 'Aproved' } }],
  ['statuses.ok has two meanings', { statuses: { O_K: 'Approved', ok: 'Rejected' } }],
])('a bad file is refused in one line: %s', (words, content) => {
  expect(() => load(content)).toThrow(StartError);
  expect(() => load(content)).toThrow(new RegExp(`^APPROVAL_MAPPING .*${words}.*$`));
});

test('a missing file is refused', () => {
  expect(() => loadMapping(path.join(folder, 'none.json'), KINDS)).toThrow(/^APPROVAL_MAPPING .*ENOENT/);
});

test('pointers take escapes and indexes, and other fields keep their names', () => {
  const fields = { documentId: '/a~1b/1/~01', rejectReason: '/a~1b/length' };
  expect(read({ fields }, { 'a/b': [0, { '~1': 'D' }], status: 'Approved', approverId: 'M' })).toMatchObject({
    documentId: 'D',
    status: 'Approved',
    approverId: 'M',
    rejectReason: null,
  });
});

test.each([
  ['pass', 'Approved'],
  ['반려'.normalize('NFD'), 'Rejected'],
  [2, 'Cancel'],
  [true, 'Approved'],
  ['Approved', 'InProgress'],
  ['Withdrawn', 'Cancel'],
])('the status %p is read as %s', (status, meaning) => {
  const statuses = { PASS: 'approved', 반려: 'Rejected', 2: 'Cancelled', true: 'Approved', APPROVED: 'InProgress' };
  const withByteOrderMark = `\uFEFF${JSON.stringify({ statuses })}`;
  expect(read(withByteOrderMark, { documentId: 'D', status })).toMatchObject({ status: meaning, fault: undefined });
});

describe('with pointers', () => {
  const mapping = { fields: { documentId: '/event/id', status: '/event/final' } };
  const mapped = { event: { id: 'D', final: 'Approved' } };
  const plain = { documentId: 'D', status: 'Approved' };

  test.each([mapped, { data: mapped }, plain, { data: plain }])('%j is read', (message) => {
    expect(read(mapping, message)).toMatchObject({ ...plain, fault: undefined });
  });

  test('a mapped message never takes its status from another place', () => {
    expect(read(mapping, { event: { id: 'D' }, ...plain }).fault).toMatchObject({ field: 'status' });
  });
});

test('a word sent again after it was mapped is no repeat of the one held as invalid', () => {
  const identityOf = (statuses: object, status: string) => read({ statuses }, { documentId: 'D', status }).identity;
  expect(identityOf({ PASS: 'Approved' }, 'PASS')).not.toBe(identityOf({}, 'PASS'));
  expect(identityOf({ APPROVED: 'Approved' }, 'APPROVED')).toBe(identityOf({}, 'APPROVED'));
});
