// Submitting, reading and changing plans. Every kind gets the same routes.
import { z } from 'zod';
import { readLeaveType } from '../../balances/balances.js';
import { isLeave, LEAVE } from '../../balances/leave.rules.js';
import { byCaller, causeFields, showCause } from '../../base/causes.js';
import type { Sql } from '../../base/database/sql.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, externalId, fault, flag, freeText, isoDate, optional } from '../../base/fields.js';
import { invalidField, Problem, sole } from '../../base/problem.js';
import type { ProblemCode } from '../../base/sentences/problem-codes.js';
import { requireSelfService } from '../../kinds/leave/company.rules.js';
import { troubleOf, troubleSchema } from '../../operations/plan-trouble.js';
import { getEmployee } from '../../people/employees.js';
import { commandPlan } from '../../plans/commands.js';
import type { Command } from '../../plans/decide.rules.js';
import { datesToCancel, type Kind, type PlanRequest } from '../../plans/kind.js';
import { getPlan, historyOf, listPlans, type HistoryLine } from '../../plans/plan-queries.js';
import { publicView, publicViewSchema } from '../../plans/plan-view.js';
import { PLAN_STATUSES, type Plan } from '../../plans/plan.js';
import { submitPlans, type Submission } from '../../plans/submit.js';
import { requireOwn, RIGHTS, type Caller } from '../auth/caller.js';
import { sharedCommit } from '../dispatch.js';
import { byId, listOf, offsetFields, pageFields } from '../pages.js';
import { concealedType, privateField, privateText } from '../privacy.js';
import { idParams, reply, route, type Call, type Route, type Services } from '../route.js';

const fullView = (kind: Kind, plan: Plan) => ({
  kind: kind.name,
  ...publicView(kind, plan),
  ...kind.private?.show(plan),
  rejectReason: plan.rejectReason,
  reason: plan.reason,
  draftUrl: plan.draftUrl,
});

function fullViewSchema(kind: Kind) {
  const privateFields = Object.entries<z.ZodType>(kind.private?.shown.shape ?? {});
  return publicViewSchema(kind).extend({
    kind: z.literal(kind.name),
    ...('leaveType' in kind.shown.shape && { leaveType: concealedType }),
    ...Object.fromEntries(privateFields.map(([name, field]) => [name, privateField(field)])),
    rejectReason: privateText,
    reason: privateText,
    draftUrl: privateText.describe('Where the employee submits the draft, while the plan is Drafting'),
  });
}

const collectionOf = (kind: Kind) => `/v1/${kind.name}s`;

const versionTag = ({ version }: Plan) => ({ ETag: `"${version}"` });

export const validationRefusalsOf = (kind: Kind): ProblemCode[] => [
  'overlap',
  'not-employed',
  'unknown-employee',
  ...(kind.targeting ? (['not-found', 'wrong-status', 'change-pending'] as const) : []),
  ...kind.refusals,
];

function submissionOf({ caller, body: input, traceparent }: Call<unknown, unknown, PlanRequest>): Submission {
  if (input.employeeId) requireOwn(caller, input.employeeId);
  if (caller.employeeId && input.approvalId) throw new Problem('forbidden', { why: 'approval-id' });
  if (input.override) {
    if (!RIGHTS[caller.role].may.includes('manage')) throw new Problem('forbidden', { why: 'override' });
    return { input, traceparent, onlyFor: caller.employeeId, cause: { code: 'override', by: caller.name } };
  }
  const requester = caller.role === 'employee' ? 'employee' : 'staff';
  return { input, traceparent, onlyFor: caller.employeeId, cause: byCaller(caller), requester };
}

const planQuery = z
  .strictObject({
    employeeId: optional(externalId),
    approvalId: optional(externalId),
    targetId: optional(z.uuid()).describe('Keeps the requests to replace or cancel this plan'),
    status: optional(anyCase(PLAN_STATUSES)),
    team: optional(externalId),
    from: optional(isoDate),
    to: optional(isoDate),
    order: optional(anyCase(['oldest', 'newest'])),
    ...pageFields(z.uuid()),
  })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ['to'],
    ...fault({ code: 'malformed', why: 'before-start' }),
  });

const historyLine = z.object({
  version: z.int(),
  status: z.enum(PLAN_STATUSES),
  at: z.iso.datetime(),
  ...causeFields,
  dates: z.array(z.iso.date()).nullable().describe('The days that were given back or counted again'),
  reason: privateText,
});

const showHistoryLine = ({ version, status, at, cause, dates, reason }: HistoryLine) => ({
  version,
  status,
  at: toInstant(at),
  ...showCause(cause),
  dates,
  reason,
});

export function planRoutes({ database, context, settings }: Services, kind: Kind): Route[] {
  const path = collectionOf(kind);
  const planSchema = fullViewSchema(kind);
  const refusals: ProblemCode[] = [...validationRefusalsOf(kind), 'approval-id-taken', 'no-approval-service'];
  const pathPrefix = settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).pathname.replace(/\/$/, '') : '';
  const find = (caller: Caller, id: string) => getPlan(database.sql, kind.name, id, caller.scope);

  const submit = sharedCommit(database, async (tx, submissions: Submission[]) =>
    (await submitPlans(tx, context, kind, submissions)).map((result) =>
      result instanceof Problem
        ? result
        : {
            ...reply(fullView(kind, result.plan), result.created ? 201 : 200),
            headers: { Location: `${pathPrefix}${path}/${result.plan.id}` },
          },
    ),
  );

  return [
    route({
      method: 'post',
      path,
      summary: 'Submit a plan. A repeat of its approvalId answers 200 with the plan as it stands',
      needs: 'request',
      refusals,
      body: kind.input,
      statuses: [201, 200],
      answer: planSchema,
      handle: (call) => submit(call, submissionOf(call)),
    }),
    route({
      method: 'post',
      path: `${path}/preview`,
      summary: 'Run the checks of a submission, and store nothing',
      needs: 'request',
      refusals,
      body: kind.input,
      answer: z.object(
        Object.fromEntries(kind.previewed.map((field) => [field, kind.shown.shape[field] as z.ZodType])),
      ),
      handle: (call) =>
        call.commit(
          async (tx) => {
            const shown = kind.show(sole(await submitPlans(tx, context, kind, [submissionOf(call)])).plan);
            return reply(Object.fromEntries(kind.previewed.map((field) => [field, shown[field]])));
          },
          { dryRun: true },
        ),
    }),
    route({
      method: 'get',
      path,
      summary: 'List plans, by default oldest first. `from` and `to` keep those that touch the dates',
      needs: 'read',
      refusals: ['not-found'],
      query: planQuery,
      answer: listOf(planSchema),
      async handle({ caller: { scope }, query, page }) {
        if (query.employeeId && scope !== 'all') await getEmployee(database.sql, query.employeeId, scope);
        const plans = byId((after, count) => listPlans(database.sql, kind.name, { ...query, scope, after }, count));
        return reply(await page({ ...plans, show: (plan) => fullView(kind, plan) }));
      },
    }),
    route({
      method: 'get',
      path: `${path}/{id}`,
      summary: 'Read a plan',
      needs: 'read',
      params: idParams,
      query: z.strictObject({
        withTrouble: flag.describe('Also says what keeps it and its document from agreeing'),
      }),
      answer: planSchema.extend({ trouble: troubleSchema.optional().describe('Given for `withTrouble`') }),
      async handle({ caller, params, query }) {
        const plan = await find(caller, params.id);
        const trouble = query.withTrouble ? await troubleOf(database.sql, plan) : undefined;
        return { ...reply({ ...fullView(kind, plan), trouble }), headers: versionTag(plan) };
      },
    }),
    route({
      method: 'get',
      path: `${path}/{id}/history`,
      summary: "List a plan's versions, oldest first, with what caused each",
      needs: 'read',
      params: idParams,
      query: z.strictObject(offsetFields),
      answer: listOf(historyLine),
      about: async (caller, { id }) => (await find(caller, id)).employeeId,
      async handle({ caller, params, page }) {
        const { id } = await find(caller, params.id);
        return reply(await page((await historyOf(database.sql, id)).map(showHistoryLine)));
      },
    }),
  ];
}

/** Nothing for `*`, which any version matches. A proxy that compresses marks a tag as weak. */
function versionsIn(ifMatch: string | undefined): number[] | undefined {
  if (ifMatch === undefined || ifMatch.trim() === '*') return undefined;
  return ifMatch.split(',').map((tag) => {
    const version = /^(?:W\/)?("?)(\d+)\1$/.exec(tag.trim())?.[2];
    if (!version) throw invalidField('If-Match', 'must be the version of the plan in quotes, such as "2"');
    return Number(version);
  });
}

async function requireOpenToEmployee(sql: Sql, caller: Caller, plan: Plan, command: Command): Promise<void> {
  requireOwn(caller, plan.employeeId);
  if (command.do === 'cancel' && isLeave(plan)) requireSelfService(await readLeaveType(sql, plan.details.leaveType));
}

export function planCommandRoutes({ context }: Services, kind: Kind): Route[] {
  const path = `${collectionOf(kind)}/{id}`;
  const refusals: ProblemCode[] = ['wrong-status', 'stale-version'];
  const common = {
    params: idParams,
    honoursIfMatch: true,
    refusals,
    answer: fullViewSchema(kind).extend({ changed: z.boolean().describe('False if the plan was so already') }),
  };

  const run = (call: Call<{ id: string }, unknown, unknown>, command: Command, reason?: string | null) => {
    const { caller, params } = call;
    const byEmployee = caller.scope !== 'all';
    const versions = versionsIn(call.header('If-Match'));
    const given = {
      kind: kind.name,
      planId: params.id,
      command,
      cause: byCaller(caller),
      reason,
      versions,
      byEmployee,
      callerEmployeeId: caller.self,
    };
    return call.commit(async (tx) => {
      if (byEmployee)
        await requireOpenToEmployee(tx, caller, await getPlan(tx, kind.name, params.id, caller.scope), command);
      const { plan, changed } = await commandPlan(tx, context, given);
      return { ...reply({ ...fullView(kind, plan), changed }), headers: versionTag(plan) };
    });
  };

  return [
    route({
      ...common,
      method: 'put',
      path: `${path}/approval`,
      summary: 'Give a Planned plan its approvalId, which makes it InApproval',
      needs: 'keep-records',
      refusals: [...refusals, 'approval-id-taken'],
      body: z.strictObject({ approvalId: externalId }),
      handle: (call) => run(call, { do: 'link', approvalId: call.body.approvalId }),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/request-approval`,
      summary: 'Have a document made for a Planned plan, which is Drafting until the approval service answers',
      needs: 'request',
      refusals: [...refusals, 'no-approval-service'],
      body: z.strictObject({}),
      handle: (call) => run(call, { do: 'request-approval' }),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/approve`,
      summary: 'Approve a Planned plan that has no document, such as a phoned-in sick day',
      needs: 'manage',
      body: z.strictObject({ reason: freeText }),
      handle: (call) => run(call, { do: 'approve', at: context.clock.now().toISOString() }, call.body.reason),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/reject`,
      summary: 'Reject a Planned plan that has no document',
      needs: 'manage',
      body: z.strictObject({ reason: freeText }),
      handle: (call) => run(call, { do: 'reject', reason: call.body.reason }, call.body.reason),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/cancel`,
      summary: 'Cancel a live plan, or only some `dates` of leave',
      needs: 'request',
      refusals: kind.name === LEAVE ? [...refusals, 'company-rule'] : refusals,
      body: z.strictObject({ reason: optional(freeText), dates: datesToCancel }),
      handle: (call) => run(call, { do: 'cancel', dates: call.body.dates ?? null }, call.body.reason),
    }),
  ];
}
