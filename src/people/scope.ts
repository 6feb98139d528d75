// Whose records a query may give.
import { fragment, type Fragment } from '../base/database/sql.js';

/** Everyone's, or one employee's own and those of the teams that they lead. */
export type Scope = 'all' | { self: string; teams: string[] };

/** A condition on the column `employeeId`. */
export function inScope(scope: Scope): Fragment {
  if (scope === 'all') return fragment`true`;
  if (scope.teams.length === 0) return fragment`"employeeId" = ${scope.self}`;
  return fragment`"employeeId" IN (
    SELECT "employeeId" FROM employees WHERE "employeeId" = ${scope.self} OR team = ANY (${scope.teams}::text[]))`;
}
