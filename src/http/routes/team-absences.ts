import { z } from 'zod';
import { MINUTES_A_DAY } from '../../base/dates.js';
import { externalId, isoDate, optional } from '../../base/fields.js';
import { invalidField, notFound } from '../../base/problem.js';
import { absencesOf } from '../../files/feeds/away.js';
import { listEmployees } from '../../people/employees.js';
import type { Caller } from '../auth/caller.js';
import { listOf, offsetFields } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

const MAX_DAYS = 92;

const query = z
  .strictObject({
    from: isoDate,
    to: isoDate,
    team: optional(externalId).describe("By default, the caller's own"),
    ...offsetFields,
  })
  .refine(({ from, to }) => from <= to && Date.parse(to) - Date.parse(from) < MAX_DAYS * MINUTES_A_DAY * 60_000, {
    path: ['to'],
    error: `must be from \`from\` on, for at most ${MAX_DAYS} days`,
  });

const absence = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  startDate: z.iso.date(),
  endDate: z.iso.date(),
  startTime: z.string().nullable().describe('Null for whole days'),
  endTime: z.string().nullable(),
});

export function teamAbsenceRoutes({ database: { sql }, context }: Services): Route[] {
  async function whoseFor({ scope }: Caller, asked: string | null | undefined) {
    if (scope === 'all') {
      if (!asked) throw invalidField('team', 'is required of a caller who is not an employee');
      return { team: asked };
    }
    const [self] = await listEmployees(sql, { scope, employeeId: scope.self }, 1);
    if (asked && asked !== self?.team && !scope.teams.includes(asked)) throw notFound(`team ${asked}`);
    const team = asked ?? self?.team;
    return team ? { team } : { employeeId: scope.self };
  }

  return [
    route({
      method: 'get',
      path: '/v1/team-absences',
      summary: 'Who in a team is away on approved leave or a trip, without type or reason',
      refusals: ['not-found'],
      needs: 'read',
      query,
      answer: listOf(absence),
      async handle({ caller, query: { team, from, to }, page }) {
        return reply(await page(await absencesOf(sql, context, await whoseFor(caller, team), from, to)));
      },
    }),
  ];
}
