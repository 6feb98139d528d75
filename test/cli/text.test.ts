import fc from 'fast-check';
import { jsonText, table } from '../../src/cli/text.js';

test('a table aligns Korean text, also when decomposed, and puts numbers to the right', () => {
  const rows = [
    ['NAME', 'DAYS', 'NOTE'],
    ['연차', 1.5, null],
    ['보상휴가'.normalize('NFD'), 12, 'x'],
  ];
  expect(table(rows).split('\n')).toEqual(['NAME      DAYS  NOTE', '연차       1.5  -', '보상휴가    12  x']);
});

test('a table shows control characters instead of obeying them', () => {
  expect(table([['a\x1b[2J\r\n\x9b\u202eb']])).toBe('a\\u001b[2J\\u000d\\u000a\\u009b\\u202eb');
});

test('JSON keeps its value, and holds no control character but its own line ends', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\0\n\x1b\x7f\x9b\u2028\u202e\\"a연') });
  const property = fc.property(text, (value) => {
    expect(JSON.parse(jsonText({ [value]: value }))).toEqual({ [value]: value });
    expect(jsonText(value)).toMatch(/^[ -~연]*$/);
  });
  fc.assert(property, { seed: 1 });
});
