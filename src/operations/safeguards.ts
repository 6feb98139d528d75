// The constraints, unique indexes and triggers that the migrations make. Without one, the database takes what it must refuse.
import type { Sql } from '../base/database/sql.js';

/** Those that are in force: not disabled, invalid or left unvalidated. */
export const safeguardsInForce = (sql: Sql) => sql.rows<{ table: string; name: string }>`
  SELECT DISTINCT relname AS table, guard.name FROM pg_class, LATERAL (
    SELECT conname FROM pg_constraint WHERE conrelid = pg_class.oid AND contype IN ('c', 'f', 'x') AND convalidated
    UNION ALL SELECT index.relname FROM pg_index JOIN pg_class index ON index.oid = indexrelid
      WHERE indrelid = pg_class.oid AND indisunique AND indisvalid
    UNION ALL SELECT tgname FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal AND tgenabled IN ('O', 'A')
  ) guard (name)
  WHERE relnamespace = quote_ident(current_schema())::regnamespace AND relname <> '_prisma_migrations' ORDER BY 1, 2`;

export async function missingSafeguards(sql: Sql): Promise<string[]> {
  const inForce = await safeguardsInForce(sql);
  return Object.entries(SAFEGUARDS).flatMap(([table, names]) =>
    names
      .filter((name) => !inForce.some((guard) => guard.table === table && guard.name === name))
      .map(
        (name) =>
          `The table ${table} has lost its constraint or trigger ${name}. Make it again as in prisma/migrations`,
      ),
  );
}

/** By table. A migration that adds or drops one changes this list too, and a test compares the two. */
export const SAFEGUARDS: Record<string, string[]> = {
  accrual_states: ['accrual_states_pkey', 'old_release'],
  api_keys: ['api_keys_hash_key', 'api_keys_pkey', 'old_release'],
  approval_messages: ['approval_messages_documentId_identity_key', 'approval_messages_pkey', 'old_release'],
  bookings: ['bookings_no_overlap', 'bookings_pkey', 'bookings_planId_fkey', 'old_release'],
  calendar_feeds: ['calendar_feeds_hash_key', 'calendar_feeds_one_subject', 'calendar_feeds_pkey', 'old_release'],
  counted_years: ['counted_years_pkey', 'old_release'],
  documents: ['documents_pkey', 'old_release'],
  drafts: ['drafts_documentId_key', 'drafts_pkey', 'old_release'],
  employee_names: ['employee_names_employeeId_fkey', 'employee_names_pkey', 'old_release'],
  employees: ['employees_hired_before_leaving', 'employees_pkey', 'old_release'],
  erased_documents: ['erased_documents_pkey', 'old_release'],
  erased_names: ['erased_names_pkey', 'old_release'],
  feed: ['feed_has_one_row', 'feed_pkey', 'old_release'],
  holiday_changes: ['holiday_changes_pkey', 'old_release'],
  idempotency_keys: ['idempotency_keys_pkey', 'old_release'],
  imported_years: ['imported_years_pkey', 'old_release'],
  job_steps: ['job_steps_pkey'],
  jobs: ['jobs_kind_key_key', 'jobs_pkey', 'old_release'],
  leave_notices: ['leave_notices_append_only', 'leave_notices_once', 'leave_notices_pkey', 'old_release'],
  leave_type_sets: ['leave_type_sets_pkey', 'old_release'],
  leave_types: ['leave_types_pkey', 'old_release'],
  notice_receipts: ['notice_receipts_append_only', 'notice_receipts_pkey', 'old_release'],
  outbox: ['old_release', 'outbox_lastPosition_key', 'outbox_pkey'],
  overdrafts: ['old_release', 'overdrafts_pkey'],
  permit_entries: [
    'old_release',
    'permit_entries_append_only',
    'permit_entries_employeeId_permit_fkey',
    'permit_entries_pkey',
  ],
  permits: [
    'old_release',
    'permits_dates_in_order',
    'permits_employeeId_fkey',
    'permits_leaveType_fkey',
    'permits_not_negative',
    'permits_pkey',
  ],
  plan_history: ['old_release', 'plan_history_append_only', 'plan_history_pkey'],
  plans: [
    'old_release',
    'plans_approvalId_key',
    'plans_dates_in_order',
    'plans_employeeId_fkey',
    'plans_one_waiting_request',
    'plans_pkey',
  ],
  sessions: ['old_release', 'sessions_pkey'],
};
