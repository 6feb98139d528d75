// leavebook check-connection. It never opens the database.
import { readFileSync, statSync } from 'node:fs';
import { charsetIn, decoded } from '../base/encodings.js';
import { FORM_TYPE, isFormType } from '../base/forms.js';
import { attempt, Problem, StartError } from '../base/problem.js';
import { describeReason } from '../base/sentences/approvals.js';
import { describeMailFault } from '../base/sentences/mail.js';
import { loadSettings, readEnvironment, type Settings } from '../base/settings.js';
import { regionNamed } from '../calendar/regions.js';
import { CallFailure } from '../calls/answers.rules.js';
import { charsetOf, decodeCallback, type Received } from '../calls/callback.rules.js';
import { readCallback } from '../calls/callback-content.js';
import { lookUp } from '../calls/look-up.js';
import { asker } from '../calls/run-connector.js';
import type { ApprovalSystem } from '../context.js';
import { readCarried } from '../inbox/carried-plan.rules.js';
import type { ParsedMessage } from '../inbox/message.js';
import { MAX_MESSAGE_BYTES } from '../messaging/backlog.js';
import { mailServerOf } from '../notifications/mail/mail-server.js';
import type { Kind } from '../plans/kind.js';
import { connectApprovalSystem } from './connect.js';

interface Line {
  label: string;
  text: string;
  isFault?: boolean;
}

function sampleIn(path: string): Buffer {
  try {
    if (statSync(path).size > MAX_MESSAGE_BYTES) throw new Error('it is over 1 MiB, and would be refused');
    return readFileSync(path);
  } catch (error) {
    throw new StartError(`The sample cannot be read: ${(error as Error).message}`);
  }
}

function hookOf({ connector }: ApprovalSystem, { APPROVAL_HOOK_SECRET, PUBLIC_URL = '' }: Settings): string {
  if (connector.openDraft) return `${PUBLIC_URL}/hooks/<a token for each draft>`;
  if (!APPROVAL_HOOK_SECRET) return 'off, as APPROVAL_HOOK_SECRET is not set';
  return `${PUBLIC_URL}/hooks/<APPROVAL_HOOK_SECRET>${connector.verify ? ', with a signature or token' : ''}`;
}

async function tryApi({ connector }: ApprovalSystem, settings: Settings): Promise<Line[]> {
  if (connector.check)
    return [{ label: 'API', text: await asker(settings)('check', (http) => connector.check?.(http)) }];
  const why = settings.APPROVAL_CONNECTOR ? 'the connector has no check' : 'APPROVAL_SERVICE_URL is not set';
  return [{ label: 'API', text: `not tried, as ${why}` }];
}

async function tryMail(settings: Settings): Promise<Line> {
  const server = await mailServerOf(settings);
  if (!server) return { label: 'Mail', text: 'not tried, as SMTP_URL is not set' };
  const fault = await server.verify();
  server.close();
  if (fault) return { label: 'Mail', text: `failed. ${describeMailFault(fault)}`, isFault: true };
  return { label: 'Mail', text: `${server.host} accepts the connection. No mail was sent` };
}

function linesAbout(message: ParsedMessage, kinds: Kind[]): Line[] {
  const { documentId, status, approverId, rejectReason, occurredAt, request, fault } = message;
  if (fault)
    return [{ label: 'Refused', text: `${describeReason(fault)}. It would be kept as invalid`, isFault: true }];
  const read = { label: 'Read', text: JSON.stringify({ documentId, status, approverId, rejectReason, occurredAt }) };
  if (!request) return [read, { label: 'Plan', text: 'none, so it can only decide a plan that has this approvalId' }];
  const carried = attempt(() => readCarried(kinds, documentId, request));
  return [
    read,
    { label: 'Plan', text: request },
    carried instanceof Problem
      ? { label: 'Refused', text: `${carried.message}. It would be held as a conflict`, isFault: true }
      : { label: 'Unchecked', text: "the plan's employee, type, count and balance, which need the database" },
  ];
}

/** Without a Content-Type, it is JSON unless it looks like a form or query. */
function requestOf(sample: Buffer, givenType: string | undefined): Received {
  // An editor ends a file with a line break, which would become part of the last value.
  const form = sample.toString('latin1').replace(/^(\xEF\xBB\xBF)?\s*\??|[\r\n]{1,8}$/g, '');
  const contentType = givenType ?? (/^[^\s{[<=]+=/.test(form) ? FORM_TYPE : 'application/json');
  const body = isFormType(contentType) ? Buffer.from(form, 'latin1') : sample;
  return { method: 'POST', headers: { 'content-type': contentType }, body, query: '' };
}

async function trySample(system: ApprovalSystem, settings: Settings, kinds: Kind[], sample: Received): Promise<Line[]> {
  const news = await readCallback(system, settings, decodeCallback(sample, charsetOf(sample, system.encoding)));
  const messages = [...news.arrivals, ...news.invalid].map(({ parsed }) => parsed);
  for (const document of news.lookUp)
    messages.push(...(await lookUp(system, asker(settings), document)).map(({ parsed }) => parsed));

  const lines = messages.flatMap((message) => linesAbout(message, kinds));
  if (messages.length === 0)
    lines.push({ label: 'Ignored', text: 'it is about another form or event, and would not be stored' });
  if (news.answer)
    lines.push({
      label: 'Answer',
      text: decoded(Buffer.from(news.answer.body), charsetIn(news.answer.contentType) ?? 'utf-8'),
    });
  if (system.connector.verify) lines.push({ label: 'Unchecked', text: 'its signature or token' });
  return lines;
}

const orFailure = (label: string, lines: Promise<Line[]>) =>
  lines.catch((error: unknown): Line[] => {
    if (!(error instanceof CallFailure)) throw error;
    return [{ label, text: `failed. ${error.message}`, isFault: true }];
  });

/** Gives whether all is well. A mistake in the settings is thrown, as at a start. */
export async function checkConnection(
  kinds: Kind[],
  { samplePath, contentType }: { samplePath?: string; contentType?: string },
  say: (line: string) => void,
) {
  if (contentType && samplePath === undefined) throw new StartError('--content-type needs a sample');
  const settings = loadSettings(readEnvironment(), regionNamed);
  const sample = samplePath === undefined ? undefined : requestOf(sampleIn(samplePath), contentType);
  const system = await connectApprovalSystem({ settings, kinds });
  const lines: Line[] = [
    { label: 'Connector', text: settings.APPROVAL_CONNECTOR ?? "Leavebook's own protocol" },
    { label: 'Mapping', text: settings.APPROVAL_MAPPING ?? 'none' },
    { label: 'Hook', text: hookOf(system, settings) },
    ...(await orFailure('API', tryApi(system, settings))),
    await tryMail(settings),
    ...(sample ? await orFailure('Sample', trySample(system, settings, kinds, sample)) : []),
  ];
  for (const { label, text } of lines) say(`${label.padEnd(10)} ${text}`);
  return !lines.some(({ isFault }) => isFault);
}
