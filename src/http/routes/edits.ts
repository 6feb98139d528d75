// The edit log. It holds private fields unmasked, so only the roles that see them all may read it.
import { z } from 'zod';
import { ORIGINS } from '../../balances/permit.rules.js';
import { bySchema, showBy } from '../../base/callers.js';
import { EDIT_ACTIONS, listEdits, RECORDS } from '../../base/edit-log.js';
import { anyCase, externalId, optional } from '../../base/fields.js';
import { editsExport } from '../../files/exports/edits.js';
import { withSubjects } from '../../operations/edit-subjects.js';
import { exportQuery, exportRoutes } from '../export-routes.js';
import { listOf, pageFields } from '../pages.js';
import { reply, route, type Route, type Services } from '../route.js';

const filterFields = {
  employeeId: optional(externalId).describe('Only this employee, with their permits and keys'),
  record: optional(anyCase(RECORDS)),
  order: optional(anyCase(['oldest', 'newest'])),
};

export const recordEditSchema = z.object({
  action: z.enum(EDIT_ACTIONS),
  record: z.enum(RECORDS),
  key: z.string().describe("The record's id or name. A holiday's is its region and date, such as KR/2027-05-04"),
  employeeId: z.string().nullable().describe('Whose record it is'),
  fields: z.record(z.string(), z.object({ from: z.unknown(), to: z.unknown() })).describe('Those that changed'),
});

const editSchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  by: bySchema,
  imported: z.boolean().describe('It was done by importing a file'),
  ...recordEditSchema.shape,
  permit: z
    .object({
      leaveType: z.string(),
      origin: z.enum(ORIGINS),
      validFrom: z.iso.date(),
      validTo: z.iso.date(),
      policy: z.string().nullable(),
      isNamed: z.boolean().describe('A person chose its key'),
    })
    .optional()
    .describe('Of an entry about a permit: what that is now'),
  host: z.string().optional().describe("Of an entry about a webhook: its URL's last origin"),
});

export const editRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/edits',
    summary: 'List who changed what, oldest first',
    needs: 'manage',
    query: z.strictObject({ ...filterFields, ...pageFields(z.int().min(1)) }),
    answer: listOf(editSchema),
    async handle({ query, page }) {
      const { sql } = services.database;
      const edits = await page({
        read: async (after: number | undefined, count) => withSubjects(sql, await listEdits(sql, query, after, count)),
        keyOf: ({ id }) => id,
        show: (edit) => ({ ...edit, by: showBy(edit.by) }),
      });
      return reply(edits);
    },
  }),
  ...exportRoutes(services, {
    table: editsExport,
    needs: 'manage',
    query: exportQuery.extend(filterFields),
    filter: ({ query }) => query,
  }),
];
