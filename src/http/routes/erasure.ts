import { z } from 'zod';
import { externalId } from '../../base/fields.js';
import { erase, lockPerson, requireErasable } from '../../operations/erasure/erase.js';
import { endAccess } from '../auth/end-access.js';
import { route, type Route } from '../route.js';
import type { Services } from '../services.js';

export const erasureRoutes = ({ context }: Services): Route[] => [
  route({
    method: 'delete',
    path: '/v1/employees/{employeeId}',
    summary: 'Erase an employee who has left or has no plans, with all that names them. It cannot be undone',
    refusals: ['wrong-status'],
    needs: 'manage',
    params: z.object({ employeeId: externalId }),
    query: z.strictObject({
      force: z
        .stringbool({ error: 'must be true or false' })
        .optional()
        .describe('Erase them even with an unused-leave notice that is under three years old'),
    }),
    statuses: [204],
    handle: ({ params, query, commit }) =>
      commit(
        async (tx) => {
          const person = await lockPerson(tx, params.employeeId);
          await requireErasable(tx, context, person, query.force);
          await erase(tx, context, person, await endAccess(tx, person));
          return { status: 204 };
        },
        { bulk: true },
      ),
  }),
];
