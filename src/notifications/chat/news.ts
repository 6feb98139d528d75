// Which events are news to a chat.
import type { Sql } from '../../base/database/sql.js';
import { distinct, indexBy } from '../../base/lists.js';
import { invalidField } from '../../base/problem.js';
import { CHAT_TYPES } from '../../base/sentences/chat.js';
import { isWanted } from '../../messaging/event-types.rules.js';
import type { CloudEvent } from '../../messaging/outbox.js';
import { ATTENTION_RAISED } from '../event-types.js';
import { readPlanNews } from '../plan-news.js';
import { absenceNewsOf, isAboutAbsence } from './absences.rules.js';
import type { NamedNews } from './message.rules.js';

/** A chat with none of them would stay silent for ever. */
export function requireChatTypes(types: string[] | null): void {
  if (!CHAT_TYPES.some((type) => isWanted(types, type)))
    throw invalidField('types', {
      code: 'malformed',
      why: 'no-chat-event',
      message: `must include a type that a chat is told of: ${CHAT_TYPES.join(', ')}`,
    });
}

interface Chat {
  types: string[] | null;
  team: string | null;
}

export interface ChatNews {
  absences: NamedNews[];
  attention: CloudEvent[];
  /** Those of both, in the feed's order. */
  events: CloudEvent[];
}

async function readAbsences(sql: Sql, { types, team }: Chat, events: CloudEvent[]): Promise<NamedNews[]> {
  const planNews = await readPlanNews(sql, events.filter(isAboutAbsence));
  // `types` applies after a change's two events have been joined, since either alone would say something untrue.
  const wanted = absenceNewsOf(planNews).filter((news) => news.events.some(({ type }) => isWanted(types, type)));
  if (wanted.length === 0) return [];
  const rows = await sql.rows<{ employeeId: string; name: string; team: string | null }>`
    SELECT "employeeId", coalesce(name, "employeeId") AS name, team FROM employees
    WHERE "employeeId" = ANY (${distinct(wanted.map(({ employeeId }) => employeeId))}::text[])`;
  const people = indexBy(rows, ({ employeeId }) => employeeId);
  return wanted.flatMap((news) => {
    const person = people.get(news.employeeId);
    return person && (team === null || person.team === team) ? { ...news, ...person } : [];
  });
}

export async function readChatNews(sql: Sql, chat: Chat, events: CloudEvent[]): Promise<ChatNews> {
  // The counts are those of the whole company, and HR's to deal with, so a team's chat must ask for them.
  const wantsAttention = chat.types ? isWanted(chat.types, ATTENTION_RAISED) : chat.team === null;
  const attention = wantsAttention ? events.filter(({ type }) => type === ATTENTION_RAISED) : [];
  const absences = await readAbsences(sql, chat, events);
  const told = new Set([...attention, ...absences.flatMap((news) => news.events)]);
  return { absences, attention, events: events.filter((event) => told.has(event)) };
}

/** The events that a skip passes over: both of a change, or all of bulk work up to other news. */
export function eventsOfFirstNews({ absences, events }: ChatNews): CloudEvent[] {
  const bulk = new Set(absences.flatMap((news) => (news.isBulk ? news.events : [])));
  const end = events.findIndex((event) => !bulk.has(event));
  if (end !== 0) return end > 0 ? events.slice(0, end) : events;
  const [first] = absences;
  return first && first.events[0] === events[0] ? first.events : events.slice(0, 1);
}
