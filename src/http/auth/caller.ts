import { Problem } from '../../base/problem.js';
import type { Scope } from '../../people/scope.js';
import { RIGHTS, type Role } from './roles.js';

export interface Caller {
  /** Scopes idempotency keys. */
  id: string;
  /** How history and the ledger name it. */
  name: string;
  role: Role;
  /** Set for the role `employee` only: the one employee that it may act for. */
  employeeId: string | null;
  /** Whose records it may read. To the caller, no others exist. */
  scope: Scope;
}

/** Gives nothing for a token that it does not know. */
export type Authenticator = (token: string) => Promise<Caller | undefined>;

export function requireOwn(caller: Caller, employeeId: string): void {
  if (caller.employeeId && caller.employeeId !== employeeId)
    throw new Problem('forbidden', `This key acts for ${caller.employeeId} only.`);
}

/** Reasons, confidential leave types and the like can be medical. */
export function seesPrivate(caller: Caller, employeeId: string): boolean {
  const whose = RIGHTS[caller.role].seesPrivate;
  return whose === 'all' || (whose === 'own' && caller.employeeId === employeeId);
}
