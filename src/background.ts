// All that the service does unasked.
import type { Loop } from './base/loop.js';
import { accrualRun } from './bulk/accrual-run.js';
import { builtInHolidaysLoop } from './bulk/built-in-holidays.js';
import { holidayRecount } from './bulk/holiday-changes.js';
import { longWorkJob, type LongWork } from './bulk/long-work.js';
import { callWork } from './calls/background.js';
import type { Parts } from './context.js';
import { heldMessageJobs } from './inbox/retry-jobs.js';
import { abandonedProgressJob } from './jobs/progress.js';
import { workerLoops, type Background } from './jobs/worker.js';
import type { Broker } from './messaging/broker.js';
import { wakeReadersLoop } from './notifications/feed-readers.js';
import type { MailServer } from './notifications/mail/mail-server.js';
import { mailWork } from './notifications/mail/sending.js';
import { webhookWork } from './notifications/webhooks/delivery.js';
import { erasureJob } from './operations/erasure/erase.js';
import { newMembers } from './operations/policy-members.js';
import { attentionLoop } from './operations/raise-attention.js';
import { retentionLoop } from './operations/retention.js';
import { calendarWatchLoop, registerGauges } from './operations/status.js';
import { derivingWork } from './policies/derive-job.js';
import { companyDay } from './year/company-day.js';
import { noticeWatchLoop } from './year/notices/due.js';
import { noticeRun } from './year/notices/issuing.js';
import { payrollRun } from './year/payroll/runs.js';
import { carryOver, yearEnd } from './year/year-end.js';

const FOLLOW_UP_SLOTS = 3;

const LONG_WORK: LongWork[] = [
  accrualRun,
  carryOver,
  companyDay,
  holidayRecount,
  newMembers,
  noticeRun,
  payrollRun,
  yearEnd,
];

export function backgroundLoops(parts: Parts, broker: Broker, mailServer: MailServer | undefined): Loop[] {
  registerGauges(parts, broker);
  const { upkeep } = parts.database.connections;
  const background: Background[] = [
    callWork(parts),
    derivingWork(parts),
    webhookWork(parts, broker),
    mailWork(parts, mailServer),
    {
      jobs: [
        ...heldMessageJobs(parts),
        ...LONG_WORK.map((work) => longWorkJob(parts, work)),
        abandonedProgressJob(parts),
        erasureJob(parts),
      ],
      loops: [
        attentionLoop(parts),
        builtInHolidaysLoop(parts),
        calendarWatchLoop(parts),
        noticeWatchLoop(parts),
        retentionLoop(parts),
        wakeReadersLoop(parts),
        { name: 'upkeep', everyMs: upkeep.everyMs, runOnce: () => upkeep.run(parts.log).then(() => undefined) },
      ],
    },
  ];
  const followUps = { name: 'follow-ups', kinds: background.flatMap(({ jobs }) => jobs ?? []), slots: FOLLOW_UP_SLOTS };
  return [
    ...workerLoops(parts, [followUps, ...background.flatMap(({ workers }) => workers ?? [])]),
    ...background.flatMap(({ loops }) => loops ?? []),
  ];
}
