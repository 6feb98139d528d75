// What each role may do and see. A role has only what is listed here.

export const ROLES = ['admin', 'hr', 'service', 'approval-source', 'reader', 'employee'] as const;
export type Role = (typeof ROLES)[number];

export const PERMISSIONS = [
  /** Employees, plans, balances, holidays and leave types, within the caller's scope. */
  'read',
  /** What concerns the whole company: teams, overdrafts and the event feed. */
  'read-all',
  /** Submitting and cancelling. */
  'request',
  /** Writing employees and permits, and naming a plan's document. */
  'keep-records',
  'read-payroll',
  'send-messages',
  /** HR's work: deciding, holidays, leave types, files, held messages and erasure. */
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
  hr: { may: ['read', 'read-all', 'request', 'keep-records', 'read-payroll', 'manage', 'monitor'], seesPrivate: 'all' },
  service: {
    may: ['read', 'read-all', 'request', 'keep-records', 'read-payroll', 'send-messages'],
    seesPrivate: 'all',
  },
  'approval-source': { may: ['send-messages'], seesPrivate: 'none' },
  reader: { may: ['read', 'read-all', 'monitor'], seesPrivate: 'none' },
  employee: { may: ['read', 'request'], seesPrivate: 'own' },
};

export const rolesThatMay = (permission: Permission) => ROLES.filter((role) => RIGHTS[role].may.includes(permission));
