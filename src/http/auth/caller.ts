// What each role may do and see. A role has only what is listed here.
import { callerName, type NamedCaller } from '../../base/callers.js';
import type { IsoDate } from '../../base/dates.js';
import { Problem } from '../../base/problem.js';
import type { Scope } from '../../people/employees.js';
import { leftOn, type Employed } from '../../people/employments.rules.js';

export const ROLES = ['admin', 'hr', 'service', 'approval-source', 'reader', 'employee'] as const;
export type Role = (typeof ROLES)[number];

export const PERMISSIONS = [
  /** Employees, plans, balances, holidays and leave types, within the caller's scope. */
  'read',
  /** What concerns the whole company: teams, overdrafts and the event feed. */
  'read-all',
  /** Submitting and cancelling. */
  'request',
  /** Making and ending calendar feeds. An employee can only for themselves. */
  'subscribe',
  /** Writing employees and permits, and naming a plan's document. */
  'keep-records',
  'read-payroll',
  'send-messages',
  /** HR's work: deciding, holidays, leave types, files, held messages, the edit log and erasure. */
  'manage',
  'monitor',
  /** Keys, replays and backups. */
  'administer',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

interface Rights {
  may: readonly Permission[];
  /** Whose reasons, confidential leave types and other private fields it sees. */
  seesPrivate: 'all' | 'own' | 'none';
}

export const RIGHTS: Record<Role, Rights> = {
  admin: { may: PERMISSIONS, seesPrivate: 'all' },
  hr: {
    may: ['read', 'read-all', 'request', 'subscribe', 'keep-records', 'read-payroll', 'manage', 'monitor'],
    seesPrivate: 'all',
  },
  service: {
    may: ['read', 'read-all', 'request', 'keep-records', 'read-payroll', 'send-messages'],
    seesPrivate: 'all',
  },
  'approval-source': { may: ['send-messages'], seesPrivate: 'none' },
  reader: { may: ['read', 'read-all', 'monitor'], seesPrivate: 'none' },
  employee: { may: ['read', 'request', 'subscribe'], seesPrivate: 'own' },
};

export const rolesThatMay = (permission: Permission) => ROLES.filter((role) => RIGHTS[role].may.includes(permission));

/** What a credential says of who shows it. */
export interface Identity extends NamedCaller {
  role: Role;
  /** An id or alias. From the company's issuer, also an e-mail address. */
  employee: string | null;
  /** The issuer does not vouch for that address. It makes nobody an employee, but still refuses a leaver. */
  isUnverified?: boolean;
}

/** What an employee's rights follow from. */
export interface EmployeeAccess extends Employed {
  employeeId: string;
  leads: string[];
}

export interface Caller {
  via: Identity['via'];
  /** Scopes idempotency keys. */
  id: string;
  /** How history and the ledger name it. */
  name: string;
  role: Role;
  /** The employee who this is, whatever the role. It gives no rights. */
  self: string | null;
  /** Set for the role `employee` only: the one employee that it may act for. */
  employeeId: string | null;
  /** Whose records it may read. To the caller, no others exist. */
  scope: Scope;
}

export type Credential = { bearer: string } | { session: string };

/** Gives nothing for a credential that it does not know. */
export type Authenticator = (credential: Credential) => Promise<Caller | undefined>;

/** `named` are the employees whom the identity fits. A leaver is refused in every role. */
function employeeAmong(named: EmployeeAccess[], role: Role, today: () => IsoDate): EmployeeAccess | undefined {
  const lastWorkingDay = named.map((employee) => leftOn(employee, today())).find(Boolean);
  if (named.length > 1) {
    // Other roles need no employee, but this could be the one who has left.
    if (role === 'employee' || lastWorkingDay) throw new Problem('forbidden', { why: 'shared-address' });
    return undefined;
  }
  if (lastWorkingDay) throw new Problem('forbidden', { why: 'left', lastWorkingDay });
  return named[0];
}

function scopeOf({ via, employee }: Identity, access: EmployeeAccess | undefined) {
  // A key or token may be made before its employee is, and sees nothing until then.
  if (!employee || (!access && via === 'session'))
    throw new Problem('forbidden', { why: 'no-employee', employee: employee ?? '' });
  return { self: access?.employeeId ?? employee, teams: access?.leads ?? [] };
}

export function callerOf(identity: Identity, named: EmployeeAccess[], today: () => IsoDate): Caller {
  const { via, subject, role } = identity;
  const found = employeeAmong(named, role, today);
  const access = identity.isUnverified ? undefined : found;
  const scope = role === 'employee' ? scopeOf(identity, access) : 'all';
  const employeeId = scope === 'all' ? null : scope.self;
  // A key's rights are fixed. A person's can change, and an answer remembered under the old ones must not reach them.
  const isPerson = via === 'token' || via === 'session';
  const id = isPerson ? [via, role, encodeURIComponent(employeeId ?? ''), subject].join(':') : subject;
  return { via, id, name: callerName(identity), role, self: access?.employeeId ?? employeeId, employeeId, scope };
}

export function requireOwn(caller: Caller, employeeId: string): void {
  if (caller.employeeId && caller.employeeId !== employeeId)
    throw new Problem('forbidden', { why: 'not-own', employeeId: caller.employeeId });
}

/** Reasons, confidential leave types and the like can be medical. Without an employee: whether it sees everyone's. */
export function seesPrivate(caller: Caller, employeeId?: string): boolean {
  const whose = RIGHTS[caller.role].seesPrivate;
  return whose === 'all' || (whose === 'own' && caller.employeeId === employeeId);
}
