import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { externalId } from '../../base/fields.js';
import { notFound } from '../../base/problem.js';
import { getEmployee } from '../../people/employees.js';
import { deleteTeamRules, findTeam, getTeam, listTeams, putTeam, teamInput } from '../../people/teams.js';
import { lock } from '../../plans/locks.js';
import { listOf, offsetFields } from '../pages.js';
import { requireExpected, taggedReply } from '../preconditions.js';
import { reply, route, type Route, type Services } from '../route.js';

const onTeam = { path: '/v1/teams/{name}', params: z.object({ name: externalId }) };

const teamSchema = z.object({
  name: z.string(),
  maxAway: z.int().nullable().describe('How many of its people may have live leave on one date'),
  blackouts: z.array(z.object({ from: z.iso.date(), to: z.iso.date(), name: z.string().nullable() })),
});

export const teamRoutes = ({ database: { sql } }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/teams',
    summary: 'List the teams that have employees or rules',
    needs: 'read-all',
    query: z.strictObject(offsetFields),
    answer: listOf(teamSchema),
    handle: async ({ page }) => reply(await page(await listTeams(sql))),
  }),
  route({
    ...onTeam,
    method: 'get',
    summary: "Read a team's rules. An employee may read those of their own team, and of the teams that they lead",
    needs: 'read',
    answer: teamSchema,
    async handle({ caller: { scope }, params: { name } }) {
      const isInScope =
        scope === 'all' || scope.teams.includes(name) || (await getEmployee(sql, scope.self, scope)).team === name;
      if (!isInScope) throw notFound({ why: 'team', name });
      const team = await getTeam(sql, name);
      return taggedReply(team, team);
    },
  }),
  route({
    ...onTeam,
    method: 'put',
    summary: "Set a team's rules. One that is left out stays, and null removes one. Stored plans stay as they are",
    needs: 'manage',
    honoursIfMatch: true,
    body: teamInput,
    statuses: [201, 200],
    answer: teamSchema,
    handle: ({ caller, params, body, header, commit }) =>
      commit(async (tx) => {
        await lock(tx, { calendar: 'exclusive' });
        requireExpected({ header }, params.name, await findTeam(tx, params.name));
        const { team, created } = await putTeam(tx, params.name, body, byCaller(caller));
        return reply(team, created ? 201 : 200);
      }),
  }),
  route({
    ...onTeam,
    method: 'delete',
    summary: "Remove a team's rules. Its people stay in it",
    needs: 'manage',
    honoursIfMatch: true,
    statuses: [204],
    handle: ({ caller, params, header, commit }) =>
      commit(async (tx) => {
        await lock(tx, { calendar: 'exclusive' });
        requireExpected({ header }, params.name, await findTeam(tx, params.name));
        await deleteTeamRules(tx, params.name, byCaller(caller));
        return { status: 204 };
      }),
  }),
];
