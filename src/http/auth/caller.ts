import { notFound, Problem } from '../../base/problem.js';

export const ROLES = ['admin', 'service', 'approval-source', 'reader', 'employee'] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  /** Scopes idempotency keys. */
  id: string;
  /** How history and the ledger name it. */
  name: string;
  role: Role;
  /** Set for the role `employee` only: the one employee that it may act for. */
  employeeId: string | null;
}

/** Gives nothing for a token that it does not know. */
export type Authenticator = (token: string) => Promise<Caller | undefined>;

/** To an employee, another's records do not exist. */
export function requireVisible(caller: Caller, employeeId: string | null | undefined): void {
  if (caller.employeeId && employeeId && caller.employeeId !== employeeId) throw notFound(`employee ${employeeId}`);
}

export function requireOwn(caller: Caller, employeeId: string): void {
  if (caller.employeeId && caller.employeeId !== employeeId)
    throw new Problem('forbidden', `This key acts for ${caller.employeeId} only.`);
}

/** Free text about leave can be medical. */
export const seesReasons = ({ role }: Caller) => role !== 'reader';
