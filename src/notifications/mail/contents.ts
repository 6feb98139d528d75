// What each mail says, from the records as they are when it is sent.
import type { Sql } from '../../base/database/sql.js';
import { isoDate } from '../../base/fields.js';
import { describeAttention } from '../../base/sentences/attention.js';
import { FORMATS } from '../../base/sentences/formats.js';
import { MAIL_TEXTS } from '../../base/sentences/mail.js';
import { MEANINGS } from '../../base/sentences/problem-codes.js';
import { nameIn, Reader, type Language } from '../../base/sentences/reader.js';
import { KINDS } from '../../base/sentences/vocabulary.js';
import type { Context } from '../../context.js';
import { refusedRequestOf } from '../../inbox/refusals.js';
import { getNotice } from '../../year/notices/notices.js';
import { factsIn, mailText, type MailContent } from './layout.rules.js';
import type { AttentionMail, DocumentMail, Mail, NoticeMail } from './mails.js';
import { planMail } from './plan-mail.js';

/** The causes that mean something to an employee. They get only the code's meaning, as its full sentence can name the type. */
const EXPLAINED = [
  'insufficient-balance',
  'overlap',
  'no-working-days',
  'leave-days-mismatch',
  'not-employed',
  'calendar-not-covered',
  'change-pending',
  'weekly-limit',
  'not-overtime',
  'company-rule',
  'type-limit',
  'unknown-leave-type',
];

/** Nothing if the refusal has been resolved. The request was never valid, so only what can be read of it is shown. */
async function documentMail(sql: Sql, { documentId, code }: DocumentMail, language: Language) {
  const request = await refusedRequestOf(sql, documentId, code);
  if (!request) return undefined;
  const formats = FORMATS[language];
  const startDate = isoDate.safeParse(request.startDate ?? request.date).data;
  const endDate = isoDate.safeParse(request.endDate).data;
  const dates = startDate && formats.range(startDate, endDate ?? startDate);
  const title = mailText('documentRefused', language);
  return {
    language,
    subject: dates ? `${title} (${dates})` : title,
    title,
    lead: [mailText('notRecorded', language)],
    facts: factsIn(language, {
      document: documentId,
      type: nameIn(KINDS, String(request.kind), language),
      dates,
      days: typeof request.leaveDays === 'number' && formats.exactDays(request.leaveDays),
      cause: EXPLAINED.includes(code) && nameIn(MEANINGS, code, language),
    }),
    link: { label: mailText('openLeave', language), page: 'me' },
  };
}

/** The letter is in Korean in either language, as it was issued. */
async function noticeMail(sql: Sql, { noticeId }: NoticeMail, language: Language): Promise<MailContent> {
  const { letter } = await getNotice(sql, noticeId, 'all');
  return {
    ...letter,
    language,
    subject: new Reader(language).say(MAIL_TEXTS.notice, letter),
    lead: [mailText('pleaseAcknowledge', language)],
    link: { label: mailText('acknowledge', language), page: `notice?id=${noticeId}` },
  };
}

function attentionMail({ counts }: AttentionMail, language: Language): MailContent {
  const title = mailText('attention', language);
  const lead = describeAttention(counts, language);
  const link = { label: mailText('openAttention', language), page: 'attention' };
  return { language, subject: title, title, lead, facts: [], link };
}

export function testMail(language: Language): MailContent {
  const title = mailText('test', language);
  const link = { label: mailText('open', language), page: '' };
  return { language, subject: title, title, lead: [mailText('testWorks', language)], facts: [], link };
}

/** Nothing if the mail is no longer owed. */
export async function contentOf(sql: Sql, context: Context, mail: Mail, language: Language) {
  switch (mail.topic) {
    case 'plan':
      return planMail(sql, context, mail, language);
    case 'document':
      return documentMail(sql, mail, language);
    case 'notice':
      return noticeMail(sql, mail, language);
    case 'attention':
      return attentionMail(mail, language);
  }
}
