CREATE TABLE jobs (
  id uuid CONSTRAINT jobs_pkey PRIMARY KEY,
  kind text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  "planId" uuid,
  payload jsonb NOT NULL,
  requests integer NOT NULL,
  attempts integer NOT NULL,
  failure jsonb,
  "nextAttemptAt" timestamptz(3) NOT NULL,
  "leaseHolder" uuid,
  "leaseUntil" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX jobs_kind_key_key ON jobs (kind, key);
CREATE INDEX "jobs_kind_nextAttemptAt_idx" ON jobs (kind, "nextAttemptAt");
CREATE INDEX jobs_of_plan ON jobs ("planId") WHERE "planId" IS NOT NULL;
CREATE INDEX jobs_failing ON jobs (id) WHERE attempts > 0;

CREATE TABLE progress (
  id uuid CONSTRAINT progress_pkey PRIMARY KEY,
  work text NOT NULL,
  done integer NOT NULL,
  total integer NOT NULL,
  "startedAt" timestamptz(3) NOT NULL,
  "steppedAt" timestamptz(3) NOT NULL
);
