import { z } from 'zod';
import { Problem } from '../../base/problem.js';
import { listEmployees } from '../../people/employees.js';
import { apiKeyInput, createApiKey, listApiKeys, revokeApiKey } from '../auth/api-keys.js';
import { PERMISSIONS, RIGHTS, ROLES } from '../auth/roles.js';
import { listOf, pageFields, readPage } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { sessionRoutes } from './access-sessions.js';
import { erasureRoutes } from './erasure.js';
import { teamRoutes } from './team.js';

const holder = { name: z.string(), role: z.enum(ROLES), employeeId: z.string().nullable() };

const keyRoutes = ({ database }: Services): Route[] => [
  route({
    method: 'post',
    path: '/v1/api-keys',
    summary: 'Make an API key. It is shown once, and only its hash is stored',
    needs: 'administer',
    body: apiKeyInput,
    statuses: [201],
    answer: z.object({ id: z.uuid(), key: z.string() }),
    handle: ({ body, commit }) => commit(async (tx) => ({ ...reply(await createApiKey(tx, body), 201), secret: true })),
  }),
  route({
    method: 'get',
    path: '/v1/api-keys',
    summary: 'List the API keys in force',
    needs: 'administer',
    query: z.strictObject(pageFields(z.uuid())),
    answer: listOf(z.object({ id: z.uuid(), ...holder, createdAt: z.iso.datetime() })),
    handle: async ({ query }) =>
      reply(
        await readPage(
          query.limit,
          (count) => listApiKeys(database.sql, query.cursor, count),
          ({ id }) => id,
          (key) => key,
        ),
      ),
  }),
  route({
    method: 'delete',
    path: '/v1/api-keys/{id}',
    summary: 'Revoke an API key. Every process refuses it within 5 s',
    needs: 'administer',
    params: idParams,
    statuses: [204],
    handle: ({ params, commit }) => commit((tx) => revokeApiKey(tx, params.id).then(() => ({ status: 204 }))),
  }),
];

const callerRoutes = ({ database, context, signInCode }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/me',
    summary: 'Who is calling, and the settings that a page needs',
    needs: 'read',
    answer: z.object({
      ...holder,
      may: z.array(z.enum(PERMISSIONS)),
      employeeName: z.string().nullable(),
      team: z.string().nullable(),
      leads: z.array(z.string()).describe('The teams whose records an employee may read'),
      viaSession: z.boolean(),
      today: z.iso.date(),
      region: z.string(),
      timeZone: z.string(),
      canRequestApproval: z.boolean(),
    }),
    async handle({ caller: { via, name, role, employeeId, scope } }) {
      const [employee] = employeeId ? await listEmployees(database.sql, { scope, employeeId }, 1) : [];
      const { clock, region, system } = context;
      return reply({
        name,
        role,
        employeeId,
        may: [...RIGHTS[role].may],
        employeeName: employee?.name ?? null,
        team: employee?.team ?? null,
        leads: scope === 'all' ? [] : scope.teams,
        viaSession: via === 'session',
        today: clock.today(),
        region,
        timeZone: clock.timeZone,
        canRequestApproval: system.createsDocuments,
      });
    },
  }),
  route({
    method: 'post',
    path: '/sign-in',
    summary: "Trade the one-time code in an embedded installation's start message for its admin key",
    refusals: ['unauthenticated'],
    needs: 'nothing',
    maxInFlight: 250,
    body: z.strictObject({ code: z.string() }),
    answer: z.object({ key: z.string() }),
    handle({ body }) {
      const key = signInCode.redeem(body.code);
      if (!key)
        throw new Problem(
          'unauthenticated',
          'That link has been used or has expired. Sign in with the admin key instead.',
        );
      return reply({ key });
    },
  }),
];

export const accessRoutes = (services: Services): Route[] =>
  [keyRoutes, callerRoutes, sessionRoutes, teamRoutes, erasureRoutes].flatMap((routesOf) => routesOf(services));
