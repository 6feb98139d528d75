ALTER TABLE jobs ADD work text, ADD done integer, ADD total integer;
CREATE INDEX jobs_long_work ON jobs (id) WHERE work IS NOT NULL;

CREATE TABLE job_steps (
  "jobId" uuid NOT NULL,
  position integer NOT NULL,
  items text NOT NULL,
  results text NOT NULL,
  CONSTRAINT job_steps_pkey PRIMARY KEY ("jobId", position)
);

DROP TABLE progress;

-- A key without an answer belonged to long work that release 0.2 can no longer finish. A repeat starts it again.
DELETE FROM idempotency_keys WHERE answer IS NULL;
ALTER TABLE idempotency_keys ADD "jobId" uuid;
CREATE INDEX idempotency_keys_of_job ON idempotency_keys ("jobId") WHERE "jobId" IS NOT NULL;

-- The calendar has these changes already, and they are no longer undone, so only their recount is left.
UPDATE jobs SET work = 'holiday-change', done = 0, "nextAttemptAt" = least("nextAttemptAt", "createdAt"),
  payload = jsonb_build_object('cause', payload -> 'cause', 'input', jsonb_build_object('changed', jsonb_build_array(
    jsonb_build_object('region', payload -> 'region', 'dates', jsonb_build_array(payload -> 'date'))
  )))
WHERE kind = 'holiday-recount';
