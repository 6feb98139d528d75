-- A process of release 0.2 marks nobody as due, so a grant could go stale behind it. Like one of release 0.1, it is known
-- by the names of its sessions, and takes the refusal for an outage: it answers 503 and leaves its messages in the queue.
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY[
    'accrual_states', 'api_keys', 'approval_messages', 'bookings', 'calendar_feeds', 'counted_years', 'documents', 'drafts',
    'employee_names', 'employees', 'erased_documents', 'erased_names', 'feed', 'holiday_changes', 'idempotency_keys',
    'imported_years', 'jobs', 'leave_notices', 'leave_type_sets', 'leave_types', 'notice_receipts', 'outbox', 'overdrafts',
    'permit_entries', 'permits', 'plan_history', 'plans', 'progress', 'sessions'
  ] LOOP
    EXECUTE format(
      'CREATE OR REPLACE TRIGGER old_release BEFORE INSERT OR UPDATE OR DELETE ON %I
       WHEN (current_setting(''application_name'') IN (''leavebook'', ''leavebook bulk'', ''leavebook 2'', ''leavebook 2 bulk''))
       EXECUTE FUNCTION refuse_old_release()',
      name);
  END LOOP;
END
$$;
