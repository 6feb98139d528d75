// One message for a chat, from the news that waits for it.
import { yearOf, type IsoDate } from '../../base/dates.js';
import { sumOf } from '../../base/lists.js';
import { describeAttention, type AttentionCounts } from '../../base/sentences/attention.js';
import { describeInChat } from '../../base/sentences/chat.js';
import { FORMATS, readerIn } from '../../base/sentences/formats.js';
import { stretchText, withFurtherDates } from '../../base/sentences/periods.js';
import type { Language } from '../../base/sentences/reader.js';
import type { AbsenceNews, TimeAway } from './absences.rules.js';
import { harmless, MAX_CHARACTERS } from './vendors.rules.js';

const NAMES_A_LINE = 20;
const STRETCHES_A_LINE = 8;
/** A backlog of more lines than this is summed up in one message. A shorter one is told whole, in several. */
const LONGEST_BACKLOG = 500;
/** For the sentence that counts what was left out. */
const CLOSING_CHARACTERS = 120;

export type NamedNews = AbsenceNews & { name: string; team: string | null };

export interface Audience {
  language: Language;
  today: IsoDate;
  /** The chat of one team needs no team beside each name. */
  team: string | null;
}

const say = (language: Language, fact: Parameters<typeof describeInChat>[0]) =>
  describeInChat(fact, readerIn(language));

function dayText(date: IsoDate, { language, today }: Audience): string {
  const formats = FORMATS[language];
  return yearOf(date) === yearOf(today) ? formats.day(date) : formats.date(date);
}

function timeAwayText(away: TimeAway, audience: Audience): string {
  const { language } = audience;
  const startTime = away.startTime === '00:00' ? null : away.startTime;
  const endTime = away.endTime === '24:00' ? null : away.endTime;
  const when = stretchText({ ...away, startTime, endTime }, language, (date) => dayText(date, audience));
  return away.isHalfDay && (startTime ?? endTime) ? say(language, { code: 'half-day', when }) : when;
}

function whenText(stretches: TimeAway[], audience: Audience): string {
  const named = stretches.slice(0, STRETCHES_A_LINE);
  const dates = named.map((stretch) => timeAwayText(stretch, audience)).join(' · ');
  const last = stretches.slice(STRETCHES_A_LINE).at(-1);
  return last ? withFurtherDates(dates, dayText(last.endDate, audience), audience.language) : dates;
}

function whoText(line: Line, audience: Audience): string {
  const { language } = audience;
  const showsTeam = line.length === 1 && !audience.team;
  const names = line
    .slice(0, NAMES_A_LINE)
    .map(({ name, team }) => harmless(name) + (showsTeam && team ? ` (${harmless(team)})` : ''))
    .map((name) => say(language, { code: 'person', name }));
  const count = line.length - NAMES_A_LINE;
  if (count > 0) return say(language, { code: 'others', names: names.join(', '), count });
  return new Intl.ListFormat(language).format(names);
}

/** The same news about one person or, in bulk work, about several. */
type Line = [NamedNews, ...NamedNews[]];

function lineText(line: Line, audience: Audience): string {
  const [{ code, when, before = [] }] = line;
  const isPast = when.every(({ endDate }) => endDate < audience.today);
  return say(audience.language, {
    code: isPast && (code === 'away' || code === 'not-away') ? `was-${code}` : code,
    who: whoText(line, audience),
    when: whenText(when, audience),
    before: whenText(before, audience),
  });
}

/** Bulk news joins the line that says the same, unless that would put it before earlier news about its person. */
function linesOf(news: NamedNews[]): Line[] {
  const lines: Line[] = [];
  const lineOfFact = new Map<string, number>();
  const lineOfPerson = new Map<string, number>();
  for (const each of news) {
    const fact = JSON.stringify([each.code, each.when]);
    let index = each.isBulk ? (lineOfFact.get(fact) ?? -1) : -1;
    if (index > (lineOfPerson.get(each.employeeId) ?? -1)) lines[index]?.push(each);
    else index = lines.push([each]) - 1;
    if (each.isBulk) lineOfFact.set(fact, index);
    lineOfPerson.set(each.employeeId, index);
  }
  return lines;
}

/** The first lines, as many as fit, each with its text. */
function fitting(lines: Line[], room: number, audience: Audience): Map<Line, string> {
  const texts = new Map<Line, string>();
  for (const line of lines) {
    const text = lineText(line, audience);
    room -= text.length + 1;
    if (room < 0) break;
    texts.set(line, text);
  }
  return texts;
}

const isBulk = ([first]: Line) => first.isBulk;

/**
 * Gives the lines of one message, less `reserved` characters, and the first event that is left for the next. Bulk work
 * and a long backlog are never left: what does not fit of them is counted.
 */
export function absenceMessage(news: NamedNews[], audience: Audience, reserved = 0) {
  const room = MAX_CHARACTERS - CLOSING_CHARACTERS - reserved;
  const isLong = news.filter((each) => !each.isBulk).length > LONGEST_BACKLOG;
  const all = linesOf(news);
  const first = fitting(all, room, audience);
  if (first.size === all.length || !(isLong || [...first.keys()].some(isBulk)))
    return { lines: [...first.values()], next: all[first.size]?.[0].events[0] };

  const end = isLong ? news.length : news.findLastIndex((each) => each.isBulk) + 1;
  const lines = linesOf(news.slice(0, end));
  // What happened while the bulk work ran is not crowded out by it.
  const texts = fitting([...lines.filter((line) => !isBulk(line)), ...lines.filter(isBulk)], room, audience);
  const count = sumOf(lines, (line) => (texts.has(line) ? 0 : line.length));
  const closing = count > 0 ? [say(audience.language, { code: 'left-out', count })] : [];
  return { lines: [...lines.flatMap((line) => texts.get(line) ?? []), ...closing], next: news[end]?.events[0] };
}

export const attentionMessage = (counts: AttentionCounts, language: Language): string[] => [
  say(language, { code: 'attention' }),
  ...describeAttention(counts, language).map((line) => `• ${line}`),
];

export const testMessage = (language: Language) => [say(language, { code: 'test' })];
