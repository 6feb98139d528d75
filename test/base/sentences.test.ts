import { z } from 'zod';
import { anyCase, emailAddress, externalId, freeText, isoDate, timeOfDay, validate } from '../../src/base/fields.js';
import { attempt, Problem } from '../../src/base/problem.js';
import { describeCallFault, describeReason } from '../../src/base/sentences/approvals.js';
import { describeFieldError, type FieldError } from '../../src/base/sentences/fields.js';
import { describeFileFault, describeWarning } from '../../src/base/sentences/files.js';
import { describeCause } from '../../src/base/sentences/history.js';
import { describeProblem } from '../../src/base/sentences/problems.js';
import { API, Reader } from '../../src/base/sentences/reader.js';
import { regionField } from '../../src/calendar/regions.js';

const english = new Reader('en');
const korean = new Reader('ko');
const inEach = (describe, fact) => [API, english, korean].map((reader) => describe(fact, reader));

test('the API gets raw values, and a person the names in their language', () => {
  expect(inEach(describeReason, { code: 'plan-status', status: 'Cancel', planStatus: 'InApproval' })).toEqual([
    'Cancel came for a plan that is InApproval',
    '“Cancel” came for a plan that is “In approval”',
    '이미 결재 중 상태인 신청에 취소 결과가 도착했습니다.',
  ]);
});

test('a reader brings formats of their own, and gets the hours that come with days', () => {
  const reader = new Reader('ko', { days: (days, hours) => `${days}일(${hours}시간)` });
  expect(reader.say(['{left:days}', '잔여 {left:days}'], { left: 2, leftHours: 16 })).toBe('잔여 2일(16시간)');
});

test('only the API is given ids, and advice about its request', () => {
  expect(inEach(describeCause, { code: 'change-approved', ref: 'P1' })).toEqual([
    'approved change P1',
    'approved change',
    '변경 신청 승인',
  ]);
  const [api, ...people] = inEach(describeFileFault, { code: 'several-sheets', sheets: ['A', 'B'] });
  expect(api).toContain('?sheet=');
  expect(people).toEqual(['Several sheets fit: A, B. Enter one name above.', expect.stringMatching(/^A, B 중/)]);
});

test.each([
  [{ code: 'caller', by: 'Seoul HR (token)' }, 'Seoul HR (token)'],
  [{ code: 'message', ref: 'M1' }, 'message M1'],
  [{ code: 'applied-message', ref: 'M1', by: 'admin key' }, 'message M1, applied by admin key'],
  [{ code: 'holiday-change', by: 'admin key', imported: true }, 'holiday change by import by admin key'],
])('the cause %j keeps its released words', (cause, words) => expect(describeCause(cause)).toBe(words));

test("users' text is never read as a placeholder or a pattern", () => {
  const reason = '{by} $& {constructor}';
  expect(describeReason({ code: 'dismissed', reason, was: 'parked', by: '{reason}' })).toBe(
    '{by} $& {constructor} (parked, dismissed by {reason})',
  );
  expect(describeReason({ code: 'already-so', planStatus: 'constructor' }, english)).toContain('“constructor”');
});

test('a fact within a fact is said to the same reader', () => {
  expect(describeCallFault({ code: 'unreadable-lookup', fault: { code: 'not-json' } }, korean)).toBe(
    '응답을 해석할 수 없습니다. 메시지가 올바른 JSON 형식이 아닙니다.',
  );
  expect(describeFieldError({ code: 'not-zero' }, english, 'Days')).toBe('“Days” must not be 0.');
});

test('a warning names the first rows, and counts the rest', () => {
  const rows = Array.from({ length: 32 }, (_, index) => 1001 + index);
  expect(describeWarning({ code: 'hidden-rows', rows })).toMatch(/^Rows 1001, .*, 1030 and 2 more: hidden/);
});

test('a problem makes its detail from its code, its cause and its values', () => {
  const values = { why: 'not-free', date: '2027-11-15' } as const;
  expect(new Problem('no-working-days', values)).toMatchObject({
    code: 'no-working-days',
    extras: values,
    message: expect.stringMatching(/^2027-11-15 is not a free working day .* Choose another date\.$/),
  });
});

describe('a problem that another release stored', () => {
  const detail = 'As it was worded then.';

  test('keeps its detail in the API, and is worded anew for people', () => {
    expect(inEach(describeProblem, { code: 'overlap', detail, planId: 'P1', date: '2027-03-08' })).toEqual([
      detail,
      'Another plan already has that time on 2027-03-08. Cancel that plan, or choose other dates.',
      '2027-03-08에 이미 다른 신청이 있습니다.',
    ]);
  });

  test.each([
    [{ code: 'leave-days-mismatch', why: 'hours', expected: 8 }, /^계산한 시간\(8/],
    [{ code: 'type-limit', why: 'days' }, /^이 휴가 종류의 사용 한도를 넘습니다\.$/],
    [{ code: 'not-due', why: 'of-a-later-release' }, /^지금은 처리할 시기가 아닙니다\.$/],
  ])('is still worded if it lacks a value or has an unknown cause: %j', (problem, inKorean) => {
    expect(inEach(describeProblem, { ...problem, detail })).toEqual([detail, detail, expect.stringMatching(inKorean)]);
  });
});

test('a code of a later release is shown as it came', () => {
  expect(describeReason({ code: 'toString' }, korean)).toBe('toString');
});

describe('a refused field', () => {
  const errorsOf = (schema, value) => (attempt(() => validate(schema, value)) as Problem).extras.errors as FieldError[];

  test.each([
    [isoDate, '2027-02-30', '2027-03-08'],
    [timeOfDay, '9시', '14:30'],
    [anyCase(['am', 'pm']), 'noon', 'pm'],
    [z.int(), 1.5, '3'],
    [regionField, 'Korea', 'KR'],
  ])('names its value and gives an example, in both languages: %#', (schema, value, example) => {
    const [error] = errorsOf(schema, value);
    expect(error.code).toBe('malformed');
    for (const reader of [english, korean])
      expect(describeFieldError(error, reader)).toMatch(new RegExp(`^“${value}”.*${example}`));
  });

  test('never repeats what may be a secret, a name or a reason', () => {
    for (const schema of [z.url(), externalId, freeText, emailAddress])
      expect(JSON.stringify(errorsOf(schema, 'hunter2\0'))).not.toContain('hunter2');
  });
});
