import { z } from 'zod';
import { readSetUp } from '../../operations/set-up.js';
import { reply, route, type Route, type Services } from '../route.js';

const setUpSchema = z.object({
  hasOwnRules: z.boolean().describe("Someone has added or changed a leave type, or a team's rules"),
  knowsPublicHolidays: z.boolean().describe("Those of this year, in the installation's region"),
  holidayChanges: z.int().describe('The holidays that the company has added, changed or removed'),
  employees: z.int(),
  employeesWithEmail: z.int(),
  employeesWithoutLeave: z.int(),
  employeesWithoutOpeningBalance: z
    .int()
    .describe('Those hired before their `accrualFrom` who have no permit of annual leave for today'),
  hasEnteredPermits: z.boolean().describe('A permit was granted by hand or imported'),
  hasPlans: z.boolean().describe('Until it has one, the console takes the installation for a new one'),
  hasApprovalSettings: z.boolean().describe("A connector, the hook, a broker or the approval service's URL is set"),
  hasApprovalMessages: z.boolean().describe('A message that could be read has arrived, and is still kept'),
  hasCompanySignIn: z.boolean(),
  keys: z.int().describe('The API keys in force, besides the admin key'),
  hasMail: z.boolean(),
});

export const setUpRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/set-up',
    summary: 'How far this installation has been set up',
    needs: 'manage',
    answer: setUpSchema,
    handle: async () => reply(await readSetUp(services)),
  }),
];
