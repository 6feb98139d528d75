// The load: plans whose messages lead to the same end in whatever order they arrive.
import { REFUSED } from '../support/unreliable-approvals.js';

export const DATES = [8, 9, 10, 11, 12, 15, 16, 17, 18, 19].map((day) => `2027-03-${String(day).padStart(2, '0')}`);
const COPIES = 2;
const CREW = 100;

export interface Story {
  /** The statuses that the approval service announces. With any, the caller supplies an approvalId. */
  says: string[];
  ends: string;
  body?: object;
  /** The caller cancels as soon as the submission is answered. */
  cancels?: boolean;
  /** The approval service approves, and its message never comes. */
  silently?: boolean;
}

const ANNOUNCED: Story[] = [
  { says: ['InProgress', 'Approved'], ends: 'Approved' },
  { says: ['Rejected'], ends: 'Rejected' },
  { says: ['Approved', 'Cancel'], ends: 'Cancelled' },
  { says: ['Submitted', 'InProgress', 'Approved'], ends: 'Approved' },
];
const body = { requestApproval: true };
const UNANNOUNCED: Story[] = [
  { says: [], ends: 'Planned' },
  { says: [], ends: 'InApproval', body },
  { says: [], ends: 'Approved', body, silently: true },
  { says: [], ends: 'Cancelled', body, cancels: true },
  { says: [], ends: 'DraftFailed', body: { ...body, reason: REFUSED } },
];
const CYCLE = [...Array<Story[]>(12).fill(ANNOUNCED).flat(), ...UNANNOUNCED];

export interface Case extends Story {
  name: string;
  employeeId: string;
  date: string;
  /** Known once the submission is answered. */
  planId?: string;
}

export function casesFor(messageCount: number): Case[] {
  const cases: Case[] = [];
  for (let index = 0, messages = 0; messages < messageCount; index++) {
    const story = CYCLE[index % CYCLE.length];
    // An employee's plans are near enough in turn to meet on different processes, yet not all at once.
    const [crew, turn] = [Math.floor(index / (CREW * DATES.length)), Math.floor(index / CREW) % DATES.length];
    const [employeeId, date] = [`E${crew * CREW + (index % CREW)}`, DATES[turn]];
    cases.push({ ...story, name: `case-${index}`, employeeId, date });
    messages += story.says.length * COPIES;
  }
  return cases;
}

export const messagesOf = ({ name, says }: Case) =>
  says.map((status, step) => ({ documentId: name, status, occurredAt: `2020-01-01T0${step}:00:00Z` }));
