// What Leavebook itself notes on a ledger entry.
import { z } from 'zod';

const ofPermit = { permit: z.string() };

export const noteSchema = z.discriminatedUnion('code', [
  z.object({ code: z.literal('valid'), from: z.iso.date(), to: z.iso.date() }),
  z.object({ code: z.literal('type-changed'), leaveType: z.string() }),
  z.object({ code: z.enum(['carried-to', 'carried-from', 'carry-taken-back']), ...ofPermit }),
  z.object({ code: z.literal('used-before'), through: z.iso.date().nullable() }),
  z.object({ code: z.enum(['from-file', 'repriced', 'derived-early', 'new-rules']) }),
]);

export { describeNote, type Note } from '../base/sentences/history.js';
