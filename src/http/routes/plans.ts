// Submitting and reading plans. Every kind gets the same routes.
import { z } from 'zod';
import { byCaller, causeFields, showCause } from '../../base/causes.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, externalId, isoDate, optional } from '../../base/fields.js';
import { Problem, sole, type ProblemCode } from '../../base/problem.js';
import { getEmployee } from '../../people/employees.js';
import type { Kind, PlanRequest } from '../../plans/kind.js';
import { getPlan, historyOf, listPlans } from '../../plans/plan-queries.js';
import { fullView, fullViewSchema, privateText, publicView } from '../../plans/plan-view.js';
import { PLAN_STATUSES, type Plan } from '../../plans/plan.js';
import { submitPlans, type Submission } from '../../plans/submit.js';
import { requireOwn, seesPrivate, type Caller } from '../auth/caller.js';
import { RIGHTS } from '../auth/roles.js';
import { sharedCommit } from '../dispatch.js';
import { listOf, offsetFields, pageFields, pageOf, readPage } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

export const collectionOf = (kind: Kind) => `/v1/${kind.name}s`;

export const versionTag = ({ version }: Plan) => ({ ETag: `"${version}"` });

export const validationRefusalsOf = (kind: Kind): ProblemCode[] => [
  'overlap',
  'not-employed',
  'unknown-employee',
  ...(kind.targeting ? (['not-found', 'wrong-status', 'change-pending'] as const) : []),
  ...kind.refusals,
];

function submissionOf(caller: Caller, input: PlanRequest): Submission {
  if (input.employeeId) requireOwn(caller, input.employeeId);
  if (caller.employeeId && input.approvalId) {
    throw new Problem(
      'forbidden',
      "An employee cannot give an approvalId, which could be another's document. Use requestApproval, or leave it out.",
    );
  }
  return { input, cause: byCaller(caller), onlyFor: caller.employeeId };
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
  .refine(({ from, to }) => !from || !to || from <= to, { path: ['to'], error: 'must not be before from' });

const historyLine = z.object({
  version: z.int(),
  status: z.enum(PLAN_STATUSES),
  at: z.iso.datetime(),
  ...causeFields,
  dates: z.array(z.iso.date()).nullable().describe('The days that were given back or counted again'),
  reason: privateText,
});

export function planRoutes({ database, context, settings }: Services, kind: Kind): Route[] {
  const path = collectionOf(kind);
  const planSchema = fullViewSchema(kind);
  const refusals: ProblemCode[] = [...validationRefusalsOf(kind), 'approval-id-taken', 'no-approval-service'];
  const pathPrefix = settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).pathname.replace(/\/$/, '') : '';
  const find = (caller: Caller, id: string) => getPlan(database.sql, kind.name, id, caller.scope);

  async function viewFor(caller: Caller) {
    const conceal = RIGHTS[caller.role].seesPrivate === 'all' ? undefined : await kind.concealment?.(database.sql);
    return (plan: Plan) => {
      if (seesPrivate(caller, plan.employeeId)) return fullView(kind, plan);
      const shown = { kind: kind.name, ...publicView(kind, plan) };
      return conceal ? conceal(shown) : shown;
    };
  }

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
      handle: (call) => submit(call, submissionOf(call.caller, call.body)),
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
      handle: ({ caller, body, commit }) =>
        commit(
          async (tx) => {
            const shown = kind.show(sole(await submitPlans(tx, context, kind, [submissionOf(caller, body)])).plan);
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
      async handle({ caller, query }) {
        if (query.employeeId && caller.scope !== 'all') await getEmployee(database.sql, query.employeeId, caller.scope);
        const filter = { ...query, scope: caller.scope, after: query.cursor };
        return reply(
          await readPage(
            query.limit,
            (count) => listPlans(database.sql, kind.name, filter, count),
            ({ id }) => id,
            await viewFor(caller),
          ),
        );
      },
    }),
    route({
      method: 'get',
      path: `${path}/{id}`,
      summary: 'Read a plan',
      needs: 'read',
      params: idParams,
      answer: planSchema,
      async handle({ caller, params }) {
        const plan = await find(caller, params.id);
        const show = await viewFor(caller);
        return { ...reply(show(plan)), headers: versionTag(plan) };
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
      async handle({ caller, params, query }) {
        const { id, employeeId } = await find(caller, params.id);
        const lines = await historyOf(database.sql, id);
        const shown = lines.map(({ version, status, at, cause, dates, reason }) => ({
          version,
          status,
          at: toInstant(at),
          ...showCause(cause),
          dates,
          ...(seesPrivate(caller, employeeId) && { reason }),
        }));
        return reply(pageOf(shown, query));
      },
    }),
  ];
}
