import { z } from 'zod';
import { toInstant } from '../base/dates.js';
import type { Kind } from './kind.js';
import { PLAN_STATUSES, type Plan } from './plan.js';

/** Without the free text, which can be medical. */
export function publicView(kind: Kind, plan: Plan) {
  return {
    id: plan.id,
    employeeId: plan.employeeId,
    ...kind.show(plan),
    status: plan.status,
    version: plan.version,
    approvalId: plan.approvalId,
    approverId: plan.approverId,
    approvedTime: plan.approvedTime && toInstant(plan.approvedTime),
    createdAt: toInstant(plan.createdAt),
  };
}

export const fullView = (kind: Kind, plan: Plan) => ({
  ...publicView(kind, plan),
  rejectReason: plan.rejectReason,
  reason: plan.reason,
});

export const publicViewSchema = (kind: Kind) =>
  z.object({
    id: z.uuid(),
    employeeId: z.string(),
    ...kind.shown.shape,
    status: z.enum(PLAN_STATUSES),
    version: z.int(),
    approvalId: z.string().nullable(),
    approverId: z.string().nullable(),
    approvedTime: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
  });

/** Left out for a reader. */
export const privateText = z.string().nullable().optional();

export const fullViewSchema = (kind: Kind) =>
  publicViewSchema(kind).extend({ rejectReason: privateText, reason: privateText });
