// What the other contenders read and write.
import { randomUUID } from 'node:crypto';
import type { ConsumeMessage } from 'amqplib';
import { z } from 'zod';

const id = z.string().trim().min(1).max(128);

export const submissionSchema = z
  .strictObject({
    employeeId: id,
    leaveType: id,
    startDate: z.iso.date(),
    endDate: z.iso.date(),
    approvalId: id,
    reason: z.string().max(2000).optional(),
  })
  .refine(({ startDate, endDate }) => startDate <= endDate);

export type Submission = z.infer<typeof submissionSchema>;

const decisionSchema = z.object({
  documentId: id,
  status: z.enum(['Approved', 'Rejected']),
  approverId: id,
  eventId: z.string(),
  occurredAt: z.iso.datetime(),
});

export type Decision = z.infer<typeof decisionSchema>;

export const readDecision = ({ content }: ConsumeMessage) => decisionSchema.parse(JSON.parse(content.toString()));

export interface StoredPlan {
  id: string;
  employeeId: string;
  leaveType: string;
  startDate: Date;
  endDate: Date;
  leaveDays: number;
  status: string;
  version: number;
  approvalId: string;
  approverId: string | null;
  approvedTime: Date | null;
  reason: string | null;
  createdAt: Date;
}

const isoDate = (date: Date) => date.toISOString().slice(0, 10);

/** With the fields that Leavebook shows, so that answers and events weigh the same. */
export const shown = (plan: StoredPlan) => ({
  ...plan,
  startDate: isoDate(plan.startDate),
  endDate: isoDate(plan.endDate),
  startTime: null,
  endTime: null,
  skipDates: [],
  days: [{ date: isoDate(plan.startDate), days: plan.leaveDays }],
});

export function eventOf(plan: StoredPlan, previousStatus: string | null) {
  const { reason, ...data } = shown(plan);
  const id = randomUUID();
  return {
    specversion: '1.0',
    id,
    source: 'leavebook',
    type: `leave-plan.${plan.status === 'InApproval' ? 'in-approval' : plan.status.toLowerCase()}`,
    subject: plan.id,
    time: new Date(),
    datacontenttype: 'application/json',
    data: { ...data, previousStatus, cause: `message:${id}` },
  };
}
