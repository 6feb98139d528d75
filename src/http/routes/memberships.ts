// The grant policies that one employee is in.
import { withoutPolicy, withPolicy } from '../../people/employee-changes.rules.js';
import { membershipDates, policyName } from '../../people/memberships.rules.js';
import { getPolicy } from '../../policies/company/policy-queries.js';
import { route, type Route, type Services } from '../route.js';
import { changingEmployees, EMPLOYEE_PATH, employeeParams } from './employees.js';

export function membershipRoutes(services: Services): Route[] {
  const { database } = services;
  const { changing, revise } = changingEmployees(services);
  return [
    route({
      ...changing,
      method: 'put',
      path: `${EMPLOYEE_PATH}/policies/{name}`,
      summary: 'Give an employee the grants of a policy that fall due between two dates',
      refusals: ['not-found', 'unknown-policy', 'permit-in-use'],
      params: employeeParams.extend({ name: policyName }),
      body: membershipDates,
      async handle(call) {
        const { name } = await getPolicy(database.sql, call.params.name);
        return revise(call, (stored) => withPolicy(stored, { name, ...call.body }));
      },
    }),
    route({
      ...changing,
      method: 'delete',
      path: `${EMPLOYEE_PATH}/policies/{name}`,
      summary: 'Take an employee out of a policy, and take back all its grants, unless leave depends on them',
      refusals: ['not-found', 'permit-in-use'],
      params: employeeParams.extend({ name: policyName }),
      handle: (call) => revise(call, (stored) => withoutPolicy(stored, call.params.name)),
    }),
  ];
}
