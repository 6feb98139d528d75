-- A process of release 0.1 knows neither changes nor hours, so whatever it wrote now could be wrong. It is known by the
-- names of its sessions. It takes SQLSTATE 55000 for an outage: it answers 503 and leaves its messages in the queue.
CREATE FUNCTION refuse_old_release() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The database has been upgraded. Replace this Leavebook process' USING ERRCODE = '55000';
END
$$;
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY[
    'idempotency_keys', 'documents', 'employees', 'plans', 'plan_history', 'bookings', 'approval_messages', 'approval_calls',
    'permits', 'permit_entries', 'leave_types', 'holiday_changes', 'imported_years', 'outbox', 'feed', 'api_keys', 'calendar_feeds'
  ] LOOP
    EXECUTE format(
      'CREATE TRIGGER old_release BEFORE INSERT OR UPDATE OR DELETE ON %I
       WHEN (current_setting(''application_name'') IN (''leavebook'', ''leavebook bulk'')) EXECUTE FUNCTION refuse_old_release()',
      name);
  END LOOP;
END
$$;

-- Causes were English sentences, and become codes with their values.
CREATE FUNCTION coded_cause(cause text) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE
    WHEN cause ~ '^message [0-9a-f-]{36}$' THEN jsonb_build_object('code', 'message', 'ref', substr(cause, 9))
    WHEN cause ~ '^message [0-9a-f-]{36}, applied by ' THEN
      jsonb_build_object('code', 'applied-message', 'ref', substr(cause, 9, 36), 'by', substr(cause, 58))
    WHEN cause = 'approval service' THEN '{"code": "approval-service"}'
    WHEN cause ~ '^approval service refused with \d+$' THEN jsonb_build_object('code', 'draft-refused', 'ref', substr(cause, 31))
    WHEN cause = 'daily accrual' THEN '{"code": "daily-accrual"}'
    ELSE (
      SELECT jsonb_strip_nulls(jsonb_build_object(
        'code', CASE part[1]
          WHEN 'holiday change' THEN 'holiday-change' WHEN 'accrual after a change' THEN 'accrual-after-change'
          WHEN 'accrual run' THEN 'accrual-run' WHEN 'carry-over' THEN 'carry-over' ELSE 'caller' END,
        'imported', part[2] <> '', 'by', part[3]))
      FROM regexp_match(cause, '^(?:(holiday change|accrual after a change|accrual run|carry-over) by )?(import by )?(.*)$') part
    )
  END
$$;
ALTER TABLE plan_history ALTER cause TYPE jsonb USING coded_cause(cause);
ALTER TABLE permit_entries ALTER cause TYPE jsonb USING coded_cause(cause);
DROP FUNCTION coded_cause;
