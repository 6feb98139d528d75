// The mail about a plan. It shows the plan as it was then, and says so if that is no longer how it stands.
import { listLeaveTypes } from '../../balances/leave-types.js';
import type { Sql } from '../../base/database/sql.js';
import { FORMATS } from '../../base/sentences/formats.js';
import { MAIL_TEXTS, PLAN_HEADLINES, REQUESTS } from '../../base/sentences/mail.js';
import { periodText, type PlanPeriod } from '../../base/sentences/periods.js';
import { nameIn, Reader, type Language } from '../../base/sentences/reader.js';
import { KINDS } from '../../base/sentences/vocabulary.js';
import type { Context } from '../../context.js';
import { kindOf } from '../../plans/kind.js';
import { historyOf, plansWithIds, type HistoryLine } from '../../plans/plan-queries.js';
import { isLive, type Plan } from '../../plans/plan.js';
import { factsIn, mailText, type MailContent } from './layout.rules.js';
import type { PlanMail } from './mails.js';

/** The employee never asked for such leave. */
const BOOKED_BY_COMPANY = ['company-day', 'leave-notice'];

const STRETCHES_IN_SUBJECT = 3;

/** What a mail uses of the fields that the kinds show. */
interface Shown extends PlanPeriod {
  leaveType?: string;
  leaveDays?: number;
  leaveHours?: number;
  tripDays?: number;
  hours?: number;
  /** Of a cancel request. */
  dates?: string[] | null;
}

interface PlanWithHistory extends Plan {
  history: HistoryLine[];
}

async function readPlan(sql: Sql, id: string | null): Promise<PlanWithHistory | undefined> {
  const [plan] = await plansWithIds(sql, id ? [id] : [], 'all');
  return plan && { ...plan, history: await historyOf(sql, plan.id) };
}

/** Such as a Cancel for a document that the employee took back. */
async function isOwnDecision(sql: Sql, { cause }: HistoryLine, employeeId: string): Promise<boolean> {
  if (cause.code !== 'message') return false;
  const own = await sql.rows`
    SELECT FROM approval_messages JOIN employee_names ON name = "approverId"
    WHERE id = ${cause.ref}::uuid AND "employeeId" = ${employeeId}`;
  return own.length > 0;
}

function shownAt(context: Context, plan: PlanWithHistory, version: number): Shown {
  const nextChange = plan.history.find((line) => line.version > version && line.detailsBefore);
  const shown = kindOf(context, plan).show({ ...plan, details: nextChange?.detailsBefore ?? plan.details });
  return { startDate: plan.startDate, endDate: plan.endDate, ...shown };
}

/** Nothing for a confidential type. */
async function readTypeName(sql: Sql, name: string | undefined, language: Language) {
  const type = name ? (await listLeaveTypes(sql)).find((each) => each.name === name) : undefined;
  return type && !type.confidential ? FORMATS[language].leaveType(type.name, type.labels) : undefined;
}

/** Nothing if there turns out to be nothing to tell. */
export async function planMail(
  sql: Sql,
  context: Context,
  { employeeId, planId, version, what }: PlanMail,
  language: Language,
): Promise<MailContent | undefined> {
  const plan = await readPlan(sql, planId);
  const line = plan?.history.find((each) => each.version === version);
  if (!plan || !line || (await isOwnDecision(sql, line, employeeId))) return undefined;
  if (what === 'replaced' && (await readPlan(sql, plan.replacedBy))?.status === 'Approved') return undefined;
  // Once a change has been approved, it is leave like any other.
  const wasApproved = plan.history.some((each) => each.version < version && each.status === 'Approved');
  const target = wasApproved ? undefined : await readPlan(sql, plan.targetId);

  // A cancel request has no days of its own, so its mail shows the plan that it is about.
  const isCancelRequest = plan.kind === 'cancel-request';
  const about = isCancelRequest && target ? target : plan;
  const effect = isCancelRequest ? about.history.find(({ cause }) => cause.ref === planId) : line;
  const shown = shownAt(context, about, effect?.version ?? about.version);
  const cancelledDates = effect?.dates;
  const datesToCancel = isCancelRequest && !effect && shownAt(context, plan, version).dates;

  const reader = new Reader(language);
  const formats = FORMATS[language];
  const request = nameIn(REQUESTS, target && !isCancelRequest ? 'change' : plan.kind, language);
  const isUnbooked = what === 'cancelled' && plan.history.some(({ cause }) => BOOKED_BY_COMPANY.includes(cause.code));
  const title = reader.say(PLAN_HEADLINES[isUnbooked ? 'unbooked' : what], { request });
  // The cancelled dates are named apart, so the period is the one that they were taken from.
  const period = effect && cancelledDates ? shownAt(context, about, effect.version - 1) : shown;
  const dates = periodText({ ...period, startTime: null, endTime: null }, language, STRETCHES_IN_SUBJECT);
  const days = shown.leaveDays ?? shown.tripDays;

  const aboutRest = about.status === 'Approved' ? MAIL_TEXTS.restStands : MAIL_TEXTS.restWaits;
  const notes = [
    what === 'rejected' && plan.rejectReason && MAIL_TEXTS.hasReason,
    what === 'replaced' && MAIL_TEXTS.edited,
    line.status === 'DraftFailed' && MAIL_TEXTS.askAgain,
    !isLive(line) && target?.status === 'Approved' && MAIL_TEXTS.originalStands,
    isCancelRequest && effect && !isLive(effect) && MAIL_TEXTS.originalCancelled,
    cancelledDates && effect.version === about.version && aboutRest,
    plan.status !== line.status && MAIL_TEXTS.changedSince,
  ];
  return {
    language,
    subject: `${title} (${dates})`,
    title,
    lead: notes.flatMap((note) => (note ? reader.say(note, { status: plan.status }) : [])),
    facts: factsIn(language, {
      type: (await readTypeName(sql, shown.leaveType, language)) ?? nameIn(KINDS, about.kind, language),
      dates: periodText(period, language),
      cancelledDates: cancelledDates && formats.dayList(cancelledDates),
      [cancelledDates ? 'remaining' : 'days']: days !== undefined && formats.leave(days, shown.leaveHours),
      hours: shown.hours !== undefined && formats.hours(shown.hours),
      toCancel: datesToCancel && formats.dayList(datesToCancel),
      inPlaceOf: !isCancelRequest && target && periodText(shownAt(context, target, target.version), language),
    }),
    link: { label: mailText('openPlan', language), page: `plan?id=${planId}&kind=${plan.kind}` },
  };
}
