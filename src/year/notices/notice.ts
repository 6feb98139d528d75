// A notice as it is stored, shown and published.
import { z } from 'zod';
import { toInstant, type IsoDate } from '../../base/dates.js';
import type { LeaveTime } from '../../base/units.js';
import type { NewEvent } from '../../messaging/outbox.js';
import { COVERS, NOTICE_STEPS, type Expiry, type NoticeStep } from './windows.rules.js';

const setDateSchema = z.object({ date: z.iso.date(), part: z.literal('am').nullable() });
export type SetDate = z.output<typeof setDateSchema> & { worth: LeaveTime };

const figuresSchema = z.object({
  validFrom: z.iso.date(),
  granted: z.number(),
  used: z.number(),
  reserved: z.number(),
  days: z.number().describe('The days that were left'),
  hours: z.number(),
  replyBy: z.iso.date().nullable().describe('In a first notice, the last day on which the employee may choose dates'),
  dates: z.array(setDateSchema).describe('In a second notice, the dates that the employer set'),
});
/** The exact amounts are for year-end, and are not shown. */
export type Figures = Omit<z.output<typeof figuresSchema>, 'dates'> & { worth: LeaveTime; dates: SetDate[] };

const letterSchema = z.object({
  title: z.string(),
  facts: z.array(z.object({ label: z.string(), value: z.string() })),
  paragraphs: z.array(z.string()),
  closing: z.array(z.string()),
});
export type Letter = z.output<typeof letterSchema>;

export interface Notice extends Expiry {
  id: string;
  employeeId: string;
  step: NoticeStep;
  issuedOn: IsoDate;
  issuedAt: string;
  issuedBy: string;
  figures: Figures;
  letter: Letter;
  acknowledgedAt: string | null;
  recordedBy: string | null;
}

export const NOTICE_EVENTS = ['leave-notice.issued', 'leave-notice.acknowledged'] as const;

/** It has no free text, so it may go into events. */
export const publicNoticeSchema = z.object({
  id: z.uuid(),
  employeeId: z.string(),
  step: z.enum(NOTICE_STEPS),
  covers: z.enum(COVERS),
  validTo: z.iso.date(),
  ...figuresSchema.shape,
  issuedOn: z.iso.date(),
  issuedAt: z.iso.datetime(),
  acknowledgedAt: z.iso.datetime().nullable(),
});

export const noticeSchema = publicNoticeSchema.extend({
  issuedBy: z.string(),
  recordedBy: z.string().nullable().describe('Who recorded the acknowledgement, unless the employee did'),
  letter: letterSchema.describe('Its Korean wording, as it was issued'),
});

export const showNotice = ({ figures, issuedAt, acknowledgedAt, ...notice }: Notice) =>
  noticeSchema.parse({
    ...notice,
    ...figures,
    issuedAt: toInstant(issuedAt),
    acknowledgedAt: acknowledgedAt && toInstant(acknowledgedAt),
  });

export const eventAbout = (notice: Notice, what: 'issued' | 'acknowledged'): NewEvent => ({
  type: `leave-notice.${what}`,
  subject: notice.id,
  data: publicNoticeSchema.parse(showNotice(notice)),
});
