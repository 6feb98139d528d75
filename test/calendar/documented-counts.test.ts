// The table of days in docs/counting.md, row by row.
import { readFileSync } from 'node:fs';
import { useService } from '../support/service.js';

const service = useService();

const rows = Array.from(
  readFileSync('docs/counting.md', 'utf8').matchAll(/^\| ([\d-]{10}) \| ([\d-]{10}) \|(.*?)\| ([\d.]+) +\|/gm),
  ([, startDate, endDate, options, days]) => [startDate, endDate, options.trim(), Number(days)] as const,
);

test.each(rows)('%s to %s with "%s" counts %d', async (startDate, endDate, options, days) => {
  const pairs = options
    .split(', ')
    .filter(Boolean)
    .map((pair) => pair.split(' '));
  const more = Object.fromEntries(pairs.map(([field, value]) => [field, field === 'skipDates' ? [value] : value]));
  const { body } = await service.submit(await service.employee(), startDate, endDate, more).expect(201);
  expect(body.leaveDays).toBe(days);
});
