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
export type Note = z.output<typeof noteSchema>;

export function describeNote(note: Note): string {
  switch (note.code) {
    case 'valid':
      return `Valid from ${note.from} to ${note.to}`;
    case 'type-changed':
      return `Changed to ${note.leaveType}`;
    case 'carried-to':
      return `Carried to ${note.permit}`;
    case 'carried-from':
      return `Carried from ${note.permit}`;
    case 'carry-taken-back':
      return `Carry-over taken back, with ${note.permit}`;
    case 'used-before':
      return note.through ? `Used up to ${note.through}, as imported` : 'Used before the import';
    case 'from-file':
      return 'Brought in from a file';
    case 'repriced':
      return 'The same days, at another length of the working day';
    case 'new-rules':
      return 'Undone, as the grant now follows the new rules';
    case 'derived-early':
      return 'Withdrawn, as it was derived too far ahead';
  }
}
