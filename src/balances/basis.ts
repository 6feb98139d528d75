// Why a statutory grant has its size, as it is stored and shown.
import { z } from 'zod';

const attendanceSchema = z.object({
  rule: z
    .enum(['full', 'pro-rata', 'by-month'])
    .describe(
      '`full` gives the seniority days, `pro-rata` a share of them, and `by-month` a day for each fully attended month',
    ),
  scheduled: z.number().nullable().describe('Working days in the period. They are not counted if none was missed'),
  excluded: z.number(),
  absent: z.number(),
  days: z.number().describe('What is left of the seniority days'),
});
export type AttendanceBasis = z.output<typeof attendanceSchema>;

const partSchema = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  weeklyHours: z.number().describe('During a protected reduction, those of the schedule before it'),
  hoursADay: z.number().describe('What one day of the grant is worth under that schedule'),
});

export const basisSchema = z.object({
  earnedFrom: z.iso.date(),
  earnedTo: z.iso.date(),
  seniority: z.object({ years: z.int().describe('0 for a monthly day or a partial first year'), days: z.number() }),
  attendance: attendanceSchema.optional().describe('Not shown to a reader or team lead'),
  hours: z.object({
    total: z.number(),
    roundedUp: z.boolean(),
    parts: z.array(partSchema).optional().describe('Not shown to a reader or team lead'),
  }),
});
export type Basis = z.output<typeof basisSchema>;
