import { z } from 'zod';
import { externalId } from '../../base/fields.js';
import { eraseEmployee } from '../../operations/erasure/erase.js';
import { callerName } from '../auth/caller.js';
import { route, type Route } from '../route.js';
import type { Services } from '../services.js';

export const erasureRoutes = (services: Services): Route[] => [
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
    async handle({ params: { employeeId }, query: { force } }) {
      await eraseEmployee(services, { employeeId, force, callerName });
      return { status: 204 };
    },
  }),
];
