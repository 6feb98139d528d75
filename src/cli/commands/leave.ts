import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import type { Balance } from '../../http/routes/balances.js';
import { v1 } from '../client.js';
import { examples, positiveNumber, remote, type Session } from '../remote.js';
import { listing, namedValues, printable } from '../text.js';

const debtsOf = ({ leaveType, advanced, overdrawn }: Balance) => [
  ...(advanced > 0 ? [`${printable(leaveType)}: ${advanced} days are taken in advance of a later permit.`] : []),
  ...(overdrawn > 0 ? [`${printable(leaveType)}: overdrawn by ${overdrawn} days.`] : []),
];

async function balance({ api, options, show }: Session<{ on?: string }>, employeeId: string): Promise<void> {
  const items = await api.list<Balance>(v1('employees', employeeId, 'balances'), { on: options.on });
  const rows = items.flatMap((item) => [
    { ...item, label: item.leaveType, valid: '' },
    ...item.permits.map((one) => ({ ...one, label: `  ${one.name}`, valid: `${one.validFrom} to ${one.validTo}` })),
  ]);
  const text = listing(rows, {
    'TYPE, PERMIT': (row) => row.label,
    GRANTED: (row) => row.granted,
    RESERVED: (row) => row.reserved,
    USED: (row) => row.used,
    AVAILABLE: (row) => row.available,
    'IN HOURS': (row) => row.hours.available,
    VALID: (row) => row.valid,
  });
  const none = `${printable(employeeId)} has no permit that is valid ${options.on ? `on ${options.on}` : 'today; try --on'}.`;
  show({ items }, rows.length > 0 ? [text, ...items.flatMap(debtsOf)].join('\n') : none);
}

interface SubmitOptions {
  type: string;
  skip?: string[];
  days?: number;
  dryRun?: boolean;
  idempotencyKey?: string;
}

interface Submitted {
  id?: string;
  status?: string;
  approvalId?: string | null;
  leaveDays: number;
  leaveHours: number;
  days: { date: string; days: number }[];
}

async function submit({ api, options, show }: Session<SubmitOptions>, employeeId: string, start: string, end?: string) {
  const { type, skip, days, dryRun, idempotencyKey, ...sameNamed } = options;
  const body = {
    employeeId,
    leaveType: type,
    startDate: start,
    endDate: end ?? start,
    skipDates: skip,
    leaveDays: days,
  };
  const plan = await api.call<Submitted>('POST', dryRun ? v1('leave-plans', 'preview') : v1('leave-plans'), {
    body: { ...body, ...sameNamed },
    idempotencyKey,
  });
  const lines = {
    Plan: plan.id ?? 'not stored (dry run)',
    Status: plan.status,
    'Approval id': plan.approvalId,
    Days: plan.leaveDays,
    Hours: plan.leaveHours,
    Counted: plan.days.map((day) => (day.days === 1 ? day.date : `${day.date} (${day.days})`)).join(', '),
  };
  show(plan, namedValues(lines));
}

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
    namedValues({ Request: request.id, Status: request.status, 'Approval id': request.approvalId, Cancels: cancels }),
  );
}

function headerText(text: string): string {
  if (!/^[\x20-\x7e]+$/.test(text)) throw new InvalidArgumentError('It must be printable ASCII.');
  return text;
}

const moreDates = (text: string, dates: string[] = []) => [...dates, ...text.split(',').map((date) => date.trim())];

export function addLeaveCommands(program: Command): void {
  remote(
    program
      .command('balance')
      .description("show an employee's days, and the permits behind them")
      .argument('<employee>', 'the employee id')
      .option('--on <date>', 'sum the permits valid on this date, as YYYY-MM-DD (default: today)')
      .addHelpText('after', examples('balance E1001 --on 2027-06-01')),
    balance,
  );
  remote(
    program
      .command('submit')
      .description('submit leave, which reserves its days')
      .argument('<employee>', 'the employee id')
      .argument('<first>', 'the first day, as YYYY-MM-DD')
      .argument('[last]', 'the last day (default: the first)')
      .option('--type <name>', 'the leave type', DEFAULT_LEAVE_TYPE)
      .option('--approval-id <id>', 'its approval document; a repeat with the same id submits nothing more')
      .option('--request-approval', 'have Leavebook make the approval document')
      .option('--part <am|pm>', 'half of a single day')
      .option('--start-time <HH:MM>', 'on the first day')
      .option('--end-time <HH:MM>', 'on the last day')
      .option('--skip <dates>', 'days not to count, separated by commas', moreDates)
      .option('--days <number>', 'refuse it unless it counts as this many days', positiveNumber)
      .option('--replaces <plan id>', 'the approved leave whose place it takes once it is approved')
      .option('--event-date <date>', 'the birth or other event, for a type that is limited by event')
      .option('--reason <text>', 'kept with the plan, and left out of events and logs')
      .option('--idempotency-key <key>', 'makes a repeat safe where there is no approval id', headerText)
      .option('--dry-run', 'check and count it, and store nothing')
      .addHelpText(
        'after',
        examples(
          'submit E1001 2027-03-08 2027-03-09 --approval-id DOC-42',
          'submit E1001 2027-03-12 --part pm --dry-run',
        ),
      ),
    submit,
  );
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
