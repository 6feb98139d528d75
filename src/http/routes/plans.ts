// Submitting and reading plans. Every kind gets the same routes.
import { z } from 'zod';
import { getPlan } from '../../approvals/commands.js';
import type { Kind, PlanRequest } from '../../approvals/kind.js';
import { historyOf, listPlans } from '../../approvals/plan-queries.js';
import { fullView, fullViewSchema, privateText, publicView } from '../../approvals/plan-view.js';
import { PLAN_STATUSES, type Plan } from '../../approvals/plan.js';
import { submitPlans, type Submission } from '../../approvals/submit.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, externalId, isoDate, optional } from '../../base/fields.js';
import { Problem, sole } from '../../base/problem.js';
import { requireOwn, requireVisible, seesReasons, type Caller } from '../auth/caller.js';
import { sharedCommit } from '../dispatch.js';
import { listOf, offsetFields, pageFields, pageOf, readPage } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

export const collectionOf = (kind: Kind) => `/v1/${kind.name}s`;

function submissionOf(caller: Caller, input: PlanRequest): Submission {
  requireOwn(caller, input.employeeId);
  if (caller.employeeId && input.approvalId) {
    throw new Problem(
      'forbidden',
      "An employee cannot give an approvalId, which could be another's document. Use requestApproval, or leave it out.",
    );
  }
  return { input, cause: caller.name };
}

const planQuery = z
  .strictObject({
    employeeId: optional(externalId),
    approvalId: optional(externalId),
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
  cause: z.string(),
  reason: privateText,
});

export function planRoutes({ database, context }: Services, kind: Kind): Route[] {
  const [path, planSchema] = [collectionOf(kind), fullViewSchema(kind)];
  const showTo = (caller: Caller, plan: Plan) => (seesReasons(caller) ? fullView : publicView)(kind, plan);
  const find = (caller: Caller, id: string) => getPlan(database.sql, { kind, id, employeeId: caller.employeeId });
  const submit = sharedCommit(database, async (tx, submissions: Submission[]) =>
    (await submitPlans(tx, context, kind, submissions)).map((result) =>
      result instanceof Problem
        ? result
        : {
            ...reply(fullView(kind, result.plan), result.created ? 201 : 200),
            headers: { Location: `${path}/${result.plan.id}` },
          },
    ),
  );

  return [
    route({
      method: 'post',
      path,
      summary: 'Submit a plan. A repeat of its approvalId answers 200 with the plan as it stands',
      roles: ['service', 'employee'],
      body: kind.input,
      statuses: [201, 200],
      answer: planSchema,
      handle: (call) => submit(call, submissionOf(call.caller, call.body)),
    }),
    route({
      method: 'post',
      path: `${path}/preview`,
      summary: 'Run the checks of a submission, and store nothing',
      roles: ['service', 'employee'],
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
      roles: ['service', 'reader', 'employee'],
      query: planQuery,
      answer: listOf(planSchema),
      async handle({ caller, query }) {
        requireVisible(caller, query.employeeId);
        const filter = { ...query, employeeId: caller.employeeId ?? query.employeeId, after: query.cursor };
        return reply(
          await readPage(
            query.limit,
            (count) => listPlans(database.sql, kind.name, filter, count),
            ({ id }) => id,
            (plan) => showTo(caller, plan),
          ),
        );
      },
    }),
    route({
      method: 'get',
      path: `${path}/{id}`,
      summary: 'Read a plan',
      roles: ['service', 'reader', 'employee'],
      params: idParams,
      answer: planSchema,
      handle: async ({ caller, params }) => reply(showTo(caller, await find(caller, params.id))),
    }),
    route({
      method: 'get',
      path: `${path}/{id}/history`,
      summary: "List a plan's versions, oldest first, with what caused each",
      roles: ['service', 'reader', 'employee'],
      params: idParams,
      query: z.strictObject(offsetFields),
      answer: listOf(historyLine),
      async handle({ caller, params, query }) {
        const lines = await historyOf(database.sql, (await find(caller, params.id)).id);
        const shown = lines.map(({ version, status, at, cause, reason }) => ({
          version,
          status,
          at: toInstant(at),
          cause,
          ...(seesReasons(caller) && { reason }),
        }));
        return reply(pageOf(shown, query));
      },
    }),
  ];
}
