// What rows of holidays say.
import { z } from 'zod';
import type { IsoDate } from '../../base/dates.js';
import { isoDate } from '../../base/fields.js';
import { holidayInput } from '../../calendar/holidays.js';
import { publicHolidays } from '../../calendar/regions.js';
import { plainText } from '../cells/cell.rules.js';
import { readDate } from '../cells/dates.rules.js';
import { readName, readPart, readYesOrNo } from '../cells/values.rules.js';
import type { Column } from './importer.js';

/** Years that every region's data has. */
const SAMPLE_YEARS = [2024, 2025, 2026];

export const HOLIDAY_COLUMNS = {
  date: { labels: ['날짜', '일자', 'locdate'], otherwise: ['시작일', 'start date', 'holiday date'], read: readDate },
  endDate: { labels: ['종료일'], read: readDate },
  name: {
    labels: ['휴일명', '이름', '공휴일명', '명칭', 'holiday', 'holiday name', 'dateName'],
    otherwise: ['제목', 'subject', 'title', 'summary'],
    read: readName,
    clearable: true,
  },
  region: { labels: ['휴일 지역', '지역'], read: plainText },
  part: { labels: ['반일 구분'], read: readPart, clearable: true },
  hidesPublic: { labels: ['공휴일 제외'], read: readYesOrNo },
} satisfies Record<string, Column>;

export const holidayRow = holidayInput.extend({
  region: holidayInput.shape.region.optional(),
  name: holidayInput.shape.name.nullable(),
  endDate: isoDate.optional(),
  hidesPublic: z.boolean().optional(),
});
export type HolidayRow = z.output<typeof holidayRow>;

/** The dates in `year` of the region's holidays that fall on the same day every year. */
export function fixedHolidaysOf(region: string, year: number): IsoDate[] {
  const [first = [], ...later] = SAMPLE_YEARS.map((sample) =>
    Array.from(publicHolidays(region, sample)?.keys() ?? [], (date) => `${year}${date.slice(4)}`),
  );
  return first.filter((date) => later.every((dates) => dates.includes(date)));
}
