// Hiworks. Leavebook opens a draft, and the employee chooses its approvers and submits it there.
import { z } from 'zod';
import { externalId } from '../base/fields.js';
import { escapeHtml } from '../base/html.js';
import { distinct } from '../base/lists.js';
import { nameIn, type Phrase } from '../base/sentences/reader.js';
import { COMPENSATIONS, LEAVE_TYPES } from '../base/sentences/vocabulary.js';
import { CallFailure, checked } from '../calls/answers.rules.js';
import type { ConnectorModule, NewDocument } from '../calls/connector-api.js';
import { refusalIn } from './own/calls.js';

const STATUSES = new Map([
  ['progress', 'InProgress'],
  ['complete', 'Approved'],
  ['rejected', 'Rejected'],
  ['canceled', 'Cancel'],
  ['deleted', 'Cancel'],
]);

/** An unknown word is marked, so that it is held for a person even if Leavebook has a meaning for it. */
const statusOf = (state: string) => STATUSES.get(state.toLowerCase()) ?? `hiworks:${state}`;

const TITLES: Partial<Record<string, string>> = {
  'leave-plan': '휴가 신청',
  'trip-plan': '출장 신청',
  'overtime-plan': '연장근로 신청',
  'cancel-request': '취소 신청',
};

const LABELS = {
  leaveType: '휴가 종류',
  destination: '출장지',
  date: '날짜',
  startDate: '시작일',
  startTime: '시작 시각',
  endDate: '종료일',
  endTime: '종료 시각',
  skipDates: '제외일',
  dates: '취소할 날짜',
  leaveDays: '일수',
  leaveHours: '시간',
  tripDays: '일수',
  hours: '시간',
  breakMinutes: '휴게(분)',
  compensation: '보상',
  replaces: '변경 대상',
  reason: '사유',
};

/** Of the fields whose values are the API's words. */
const WORDS: Partial<Record<string, Record<string, Phrase>>> = { leaveType: LEAVE_TYPES, compensation: COMPENSATIONS };

function draftOf({ kind, employeeId, fields: own, target }: NewDocument) {
  // A cancel request has its target's dates as its own.
  const replaces = own.replaces && target && distinct([target.startDate, target.endDate]).join(' ~ ');
  const fields: NewDocument['fields'] = { ...own, replaces };
  const textOf = (name: string) => nameIn(WORDS[name] ?? {}, [fields[name]].flat().join(', '), 'ko');
  const rows = [['사번', employeeId], ...Object.entries(LABELS).map(([name, label]) => [label, textOf(name)])];
  const cells = rows.map(([label, text]) => text && `<tr><th>${label ?? ''}</th><td>${escapeHtml(text)}</td></tr>`);
  // Lists of documents show the subject to many, so it leaves out the type of leave.
  const subject = `${TITLES[kind] ?? kind} ${textOf('startDate') || textOf('date')}`;
  return { subject, contents: `<table>${cells.join('')}</table>` };
}

const coded = z.object({ code: externalId });
const opened = z.object({ data: z.object({ approval_key: externalId, login_url: z.string() }) });
const shown = z.object({ data: z.object({ attributes: z.object({ state: externalId }) }) });
const called = z.object({
  approval_key: externalId,
  approval_id: externalId.optional().catch(undefined),
  state: externalId,
});

export const hiworks: ConnectorModule = (tools) => {
  for (const name of ['APPROVAL_SERVICE_URL', 'APPROVAL_SERVICE_TOKEN']) tools.setting(name);
  const form = { form_id: tools.setting('HIWORKS_FORM_ID'), modify_contents_flag: 'N', modify_files_flag: 'N' };
  return {
    read({ fields, body }) {
      const { data } = called.safeParse(fields);
      if (!data)
        return {
          messages: [
            fields ? Buffer.from(JSON.stringify({ hiworks: fields })) : Buffer.concat([Buffer.from('hiworks: '), body]),
          ],
        };
      return { messages: [{ documentId: data.approval_key, status: statusOf(data.state), locator: data.approval_id }] };
    },

    async openDraft(plan, http) {
      const json = { ...form, ...draftOf(plan), callback_url: plan.callbackUrl };
      const answer = await http({
        method: 'POST',
        path: ['office', 'approval', 'documents'],
        json,
        accept: [400, 422],
      });
      if (answer.status >= 400) return refusalIn(answer);
      const { code } = checked('creation', coded, answer.json());
      // Nothing says which other codes are final, so the plan waits and a person sees the call fail.
      const hint = 'Check HIWORKS_FORM_ID and APPROVAL_SERVICE_TOKEN';
      if (code !== 'SUC')
        throw new CallFailure({ code: 'vendor-code', vendor: 'Hiworks', vendorCode: code.slice(0, 12), hint });
      const { data } = checked('creation', opened, answer.json());
      return { documentId: data.approval_key, url: data.login_url };
    },

    async lookUp({ documentId, locator }, http) {
      if (!locator) return [];
      const answer = await http({ path: ['approval', 'v2', 'documents', locator] });
      return { documentId, status: statusOf(checked('lookup', shown, answer.json()).data.attributes.state) };
    },

    async check(http) {
      const { status } = await http({ path: ['approval', 'v2', 'documents', 0], accept: [400, 404] });
      return `A lookup of no document was answered with ${status}, so the token was not refused. The form is tried only by a draft`;
    },
  };
};
