import type { Child } from '../rig/child.js';
import type { Site } from '../rig/site.js';
import type { Plan } from '../workload.js';

export interface Running {
  site: Site;
  child: Child;
  /** Each with a permit for the year. */
  addEmployees(employees: string[]): Promise<void>;
  /** As InApproval. */
  addPlans(plans: Plan[]): Promise<void>;
  /** Fails unless exactly that many plans are stored with that status. */
  verify(status: 'InApproval' | 'Approved', count: number): Promise<void>;
  /** Wraps the part of a round that counts. */
  timed<T>(label: string, work: () => Promise<T>): Promise<T>;
}

export interface Contender {
  name: string;
  /** The values of its concurrency that are worth trying, if it has such a setting. */
  concurrencies?: number[];
  start(site: Site, concurrency?: number, settings?: Record<string, string>): Promise<Running>;
}

export const NAMES = {
  leavebook: 'Leavebook',
  usual: 'Usual design',
  library: 'pg-transactional-outbox',
  broker: 'Broker alone',
  express: 'Express and zod alone',
} as const;
