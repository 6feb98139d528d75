// Who or what changed a plan or a permit.
import { z } from 'zod';

const CAUSE_CODES = [
  'caller',
  'message',
  'applied-message',
  'approval-service',
  'draft-refused',
  'draft-expired',
  'change-approved',
  'cancel-request-approved',
  'holiday-change',
  'holiday-update',
  'schedule-change',
  'accrual-after-change',
  'accrual-run',
  'daily-accrual',
  'attendance',
  'carry-over',
  'overtime',
  'company-day',
  'leave-notice',
  'year-end',
] as const;

export const causeSchema = z
  .object({
    code: z.enum(CAUSE_CODES),
    by: z.string().optional().describe('The caller, if there was one'),
    imported: z.literal(true).optional().describe('The caller did it by importing a file'),
    ref: z.string().optional().describe("The id of the message or plan, or the approval service's status code"),
  })
  .describe('`cause` as a code with its values');
export type Cause = z.output<typeof causeSchema>;

const SENTENCES: Record<Cause['code'], (by: string, ref: string) => string> = {
  caller: (by) => by,
  message: (_, id) => `message ${id}`,
  'applied-message': (by, id) => `message ${id}, applied by ${by}`,
  'approval-service': () => 'approval service',
  'draft-refused': (_, status) => `approval service refused with ${status}`,
  'draft-expired': () => 'draft not submitted in time',
  'change-approved': (_, id) => `approved change ${id}`,
  'cancel-request-approved': (_, id) => `approved cancel request ${id}`,
  'holiday-change': (by) => `holiday change by ${by}`,
  'holiday-update': () => 'new public holidays in this release',
  'schedule-change': (by) => `schedule change by ${by}`,
  'accrual-after-change': (by) => `accrual after a change by ${by}`,
  'accrual-run': (by) => `accrual run by ${by}`,
  'daily-accrual': () => 'daily accrual',
  attendance: () => 'accrual after a change in attendance',
  'carry-over': (by) => `carry-over by ${by}`,
  overtime: (_, id) => `overtime ${id}`,
  'company-day': (by) => `company-wide booking by ${by}`,
  'leave-notice': (by) => `dates set in a leave notice by ${by}`,
  'year-end': (by) => `year-end by ${by}`,
};

export const byCaller = ({ name }: { name: string }): Cause => ({ code: 'caller', by: name });

export const describeCause = ({ code, by = '', imported, ref = '' }: Cause) =>
  SENTENCES[code](imported ? `import by ${by}` : by, ref);

/** The fields that show a cause in the API. */
export const causeFields = { cause: z.string(), because: causeSchema };
export const showCause = (because: Cause) => ({ cause: describeCause(because), because });
