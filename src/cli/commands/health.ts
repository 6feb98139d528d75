import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { writePrivateFile } from '../../base/data-folder.js';
import { describeAttention } from '../../base/sentences/attention.js';
import type { ApprovalCall } from '../../http/routes/approval-calls.js';
import type { Status } from '../../http/routes/operations.js';
import { Failure, v1 } from '../client.js';
import { followProgress, whileWaiting } from '../progress.js';
import { remote, type Session } from '../remote.js';
import { listing, namedValues, printable } from '../text.js';

function duration(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

function roomText({ bytes, maxBytes, isFull }: Status['unreadableCallbacks']): string {
  if (isFull) return 'their room is full, so new ones get 503. Retry or dismiss the invalid messages';
  return bytes > 0 ? `${Math.ceil((100 * bytes) / maxBytes)}% of their room` : 'none';
}

async function status({ api, show }: Session): Promise<void> {
  const now = await api.call<Status>('GET', v1('status'));
  const held = Object.entries(now.held).map(([outcome, count]) => `${count} ${outcome}`);
  const jobs = now.jobs.map(({ kind, failing, overdue }) => `${kind}: ${failing} failing, ${overdue} overdue`);
  const lines = {
    Server: api.url,
    Database: now.database,
    Broker: now.broker,
    'Held messages': held.join(', '),
    'Unreadable callbacks': roomText(now.unreadableCallbacks),
    'Unpublished events': now.outboxPending && `${now.outboxPending}, the oldest ${duration(now.outboxOldestSeconds)}`,
    'Longest in approval': now.inApprovalOldestSeconds > 0 ? duration(now.inApprovalOldestSeconds) : 'none',
    Jobs: jobs.join('; ') || 'none failing or overdue',
    'Needs attention': describeAttention(now.attention, 'en').join('; ') || 'nothing',
  };
  show(now, namedValues(lines));
  if (now.broker === 'down') throw new Failure('The broker is down. Messages and events wait until it is back');
}

async function failingCalls({ api, show }: Session): Promise<void> {
  const items = await api.list<ApprovalCall>(v1('approval-calls'), { failing: 'true' });
  const table = () =>
    listing(items, {
      ID: (call) => call.id,
      ACTION: (call) => call.action,
      DOCUMENT: (call) => call.documentId,
      PLAN: (call) => call.planId,
      ATTEMPTS: (call) => call.attempts,
      ERROR: (call) => call.lastError,
    });
  show({ items }, items.length > 0 ? table() : 'No call is failing.');
}

async function audit({ api, show }: Session): Promise<void> {
  const report = await followProgress(api, 'audit', 'Auditing', () =>
    api.call<{ ok: boolean; problems: string[] }>('GET', v1('audit'), { patient: true }),
  );
  show(report, report.ok ? 'The audit found no problems.' : report.problems.map(printable).join('\n'));
  if (!report.ok) throw new Failure('The audit found problems');
}

async function backUp({ api, show }: Session, file: string): Promise<void> {
  if (existsSync(file)) throw new Failure(`${file} exists. Name another file`);
  const archive = await whileWaiting('Backing up', () => api.download(v1('backup'), { patient: true }));
  try {
    writePrivateFile(file, archive);
  } catch (error) {
    throw new Failure(`Cannot write ${file}: ${(error as Error).message}`);
  }
  show({ file, bytes: archive.length }, `Backed up to ${printable(file)} (${archive.length} bytes).`);
}

export function addHealthCommands(program: Command): void {
  remote(program.command('status').description('show what waits; fails if the database or broker is down'), status);
  remote(program.command('calls').description('list the failing calls to the approval system'), failingCalls);
  remote(program.command('audit').description('check every plan and balance; fails if it finds a problem'), audit);
  const backup = program.command('backup').description('back up the embedded database while it runs');
  remote(backup.argument('<file>', 'a new .tar.gz file'), backUp);
}
