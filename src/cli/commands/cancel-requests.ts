import type { Command } from 'commander';
import { v1 } from '../client.js';
import { examples, remote, type Session } from '../remote.js';
import { facts } from '../text.js';

interface CancelRequest {
  id: string;
  status: string;
  approvalId: string | null;
  dates: string[] | null;
}

async function requestCancel({ api, options, show }: Session, planId: string, dates: string[]): Promise<void> {
  const body = { planId, dates: dates.length > 0 ? dates : null, ...options };
  const request = await api.call<CancelRequest>('POST', v1('cancel-requests'), { body });
  const cancels = request.dates?.join(', ') ?? 'the whole plan';
  show(
    request,
    facts({ Request: request.id, Status: request.status, 'Approval id': request.approvalId, Cancels: cancels }),
  );
}

export function addCancelRequestCommand(program: Command): void {
  remote(
    program
      .command('request-cancel')
      .description('ask to cancel an Approved plan, which stands until that is approved')
      .argument('<plan>', 'the plan id')
      .argument('[dates...]', 'only these days of leave, as YYYY-MM-DD')
      .option('--approval-id <id>', 'its approval document; a repeat with the same id asks nothing more')
      .option('--request-approval', 'have Leavebook make the approval document')
      .option('--reason <text>', 'kept with the request, and left out of events and logs')
      .addHelpText('after', examples('request-cancel <plan id> 2027-03-09 --approval-id DOC-43')),
    requestCancel,
  );
}
