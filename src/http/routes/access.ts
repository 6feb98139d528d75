// API keys, and what a caller may do.
import { z } from 'zod';
import { showBy } from '../../base/callers.js';
import { byCaller } from '../../base/causes.js';
import { listEmployees } from '../../people/employees.js';
import { apiKeyInput, createApiKey, listApiKeys, revokeApiKey } from '../auth/api-keys.js';
import { PERMISSIONS, RIGHTS, ROLES } from '../auth/caller.js';
import { byId, listOf, pageFields } from '../pages.js';
import { idParams, reply, route, type Route, type Services } from '../route.js';

const ROLES_WITH_OWN_PAGES = ['admin', 'hr', 'employee'];

const identityFields = { name: z.string(), role: z.enum(ROLES), employeeId: z.string().nullable() };

export const accessRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'post',
    path: '/v1/api-keys',
    summary: 'Make an API key. It is shown once, and only its hash is stored',
    needs: 'administer',
    body: apiKeyInput,
    statuses: [201],
    answer: z.object({ id: z.uuid(), key: z.string() }),
    handle: ({ caller, body, commit }) =>
      commit(async (tx) => ({ ...reply(await createApiKey(tx, body, byCaller(caller)), 201), secret: true })),
  }),
  route({
    method: 'get',
    path: '/v1/api-keys',
    summary: 'List the API keys in force',
    needs: 'administer',
    query: z.strictObject(pageFields(z.uuid())),
    answer: listOf(z.object({ id: z.uuid(), ...identityFields, createdAt: z.iso.datetime() })),
    handle: async ({ page }) => reply(await page(byId((after, count) => listApiKeys(database.sql, after, count)))),
  }),
  route({
    method: 'delete',
    path: '/v1/api-keys/{id}',
    summary: 'Revoke an API key. Every process refuses it within 5 s',
    needs: 'administer',
    params: idParams,
    statuses: [204],
    handle: ({ caller, params, commit }) =>
      commit((tx) => revokeApiKey(tx, params.id, byCaller(caller)).then(() => ({ status: 204 }))),
  }),
  route({
    method: 'get',
    path: '/v1/me',
    summary: 'Who is calling, and the settings that a page needs',
    needs: 'read',
    answer: z.object({
      ...identityFields,
      employeeId: z.string().nullable().describe('Also of an hr or admin whose employee claim names an employee'),
      person: z
        .string()
        .describe('Equal for callers in one role who are one employee, or else one API key or one account'),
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
    async handle({ caller: { via, name, role, self, scope } }) {
      const employeeId = ROLES_WITH_OWN_PAGES.includes(role) ? self : null;
      const [employee] = employeeId ? await listEmployees(database.sql, { scope, employeeId }, 1) : [];
      const { clock, region, system } = context;
      return reply({
        name,
        role,
        employeeId,
        person: employeeId ? `${role}:employee:${employeeId}` : `${role}:caller:${showBy(name).id}`,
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
];
