CREATE EXTENSION IF NOT EXISTS btree_gist;

CREATE TYPE "PlanStatus" AS ENUM ('Planned', 'Drafting', 'DraftFailed', 'InApproval', 'Approved', 'Rejected', 'Cancelled');
CREATE TYPE "MessageOutcome" AS ENUM ('applied', 'duplicate', 'ignored', 'parked', 'conflict', 'invalid', 'dismissed');
CREATE TYPE "CallAction" AS ENUM ('create', 'recheck', 'withdraw', 'reconcile');
CREATE TYPE "PermitEntryKind" AS ENUM ('grant', 'correction', 'payout', 'lapse', 'carry');

-- Ids collate as "C", so that their order, and with it the lock order, is the same in every locale.
CREATE TABLE employees (
  "employeeId" text COLLATE "C" CONSTRAINT employees_pkey PRIMARY KEY,
  name text,
  team text,
  region text NOT NULL,
  "hiredOn" date,
  "lastWorkingDay" date,
  "workWeek" jsonb,
  accrual text,
  "accrualFrom" date,
  "weekHistory" jsonb,
  CONSTRAINT employees_hired_before_leaving CHECK ("hiredOn" <= "lastWorkingDay")
);
CREATE INDEX employees_team_idx ON employees (team);

CREATE TABLE holiday_changes (
  region text NOT NULL,
  date date NOT NULL,
  name text,
  CONSTRAINT holiday_changes_pkey PRIMARY KEY (region, date)
);

CREATE TABLE imported_years (
  region text NOT NULL,
  year integer NOT NULL,
  CONSTRAINT imported_years_pkey PRIMARY KEY (region, year)
);

CREATE TABLE leave_types (
  name text COLLATE "C" CONSTRAINT leave_types_pkey PRIMARY KEY,
  "needsBalance" boolean NOT NULL,
  counts text NOT NULL
);
INSERT INTO leave_types VALUES
  ('Annual', true, 'working-days'),
  ('Compensatory', true, 'working-days'),
  ('Sick', false, 'working-days'),
  ('Unpaid', false, 'working-days');

CREATE TABLE permits (
  "employeeId" text COLLATE "C" NOT NULL CONSTRAINT "permits_employeeId_fkey" REFERENCES employees ON DELETE RESTRICT ON UPDATE RESTRICT,
  name text COLLATE "C" NOT NULL,
  "leaveType" text COLLATE "C" NOT NULL CONSTRAINT "permits_leaveType_fkey" REFERENCES leave_types ON DELETE RESTRICT ON UPDATE RESTRICT,
  "validFrom" date NOT NULL,
  "validTo" date NOT NULL,
  units integer NOT NULL,
  adjusted integer NOT NULL,
  CONSTRAINT permits_pkey PRIMARY KEY ("employeeId", name),
  CONSTRAINT permits_dates_in_order CHECK ("validFrom" <= "validTo"),
  CONSTRAINT permits_not_negative CHECK (units >= 0 AND units + adjusted >= 0)
);

CREATE TABLE permit_entries (
  entry bigint CONSTRAINT permit_entries_pkey PRIMARY KEY,
  "employeeId" text COLLATE "C" NOT NULL,
  permit text COLLATE "C" NOT NULL,
  "leaveType" text NOT NULL,
  kind "PermitEntryKind" NOT NULL,
  units integer NOT NULL,
  reason text,
  cause text NOT NULL,
  at timestamptz(3) NOT NULL,
  CONSTRAINT "permit_entries_employeeId_permit_fkey" FOREIGN KEY ("employeeId", permit) REFERENCES permits ON DELETE RESTRICT ON UPDATE RESTRICT
);
CREATE INDEX "permit_entries_employeeId_permit_idx" ON permit_entries ("employeeId", permit);

CREATE TABLE plans (
  id uuid CONSTRAINT plans_pkey PRIMARY KEY,
  kind text COLLATE "C" NOT NULL,
  "employeeId" text COLLATE "C" NOT NULL CONSTRAINT "plans_employeeId_fkey" REFERENCES employees ON DELETE RESTRICT ON UPDATE RESTRICT,
  "startDate" date NOT NULL,
  "endDate" date NOT NULL,
  details jsonb NOT NULL,
  reason text,
  status "PlanStatus" NOT NULL,
  version integer NOT NULL,
  "approvalId" text COLLATE "C",
  "approverId" text,
  "approvedTime" timestamptz(3),
  "rejectReason" text,
  "lastApprovalAt" timestamptz(3),
  "cancelAt" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL,
  "statusAt" timestamptz(3) NOT NULL,
  CONSTRAINT plans_dates_in_order CHECK ("startDate" <= "endDate")
);
CREATE UNIQUE INDEX "plans_approvalId_key" ON plans ("approvalId");
CREATE INDEX "plans_employeeId_endDate_idx" ON plans ("employeeId", "endDate");
CREATE INDEX plans_kind_status_id_idx ON plans (kind, status, id);

-- No foreign key: it would cost a lookup for every decision, plans are never deleted, and the audit compares the two.
CREATE TABLE plan_history (
  "planId" uuid NOT NULL,
  version integer NOT NULL,
  entry bigserial NOT NULL,
  status "PlanStatus" NOT NULL,
  amount integer NOT NULL,
  cause text NOT NULL,
  reason text,
  at timestamptz(3) NOT NULL,
  CONSTRAINT plan_history_pkey PRIMARY KEY ("planId", version)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END
$$;
CREATE TRIGGER plan_history_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON plan_history EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permit_entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON permit_entries EXECUTE FUNCTION refuse_change();

CREATE TABLE bookings (
  "planId" uuid CONSTRAINT bookings_pkey PRIMARY KEY CONSTRAINT "bookings_planId_fkey" REFERENCES plans ON DELETE RESTRICT ON UPDATE RESTRICT,
  "employeeId" text COLLATE "C" NOT NULL,
  lanes int4range NOT NULL,
  minutes int4multirange NOT NULL,
  CONSTRAINT bookings_no_overlap EXCLUDE USING gist ("employeeId" WITH =, minutes WITH &&, lanes WITH &&)
);

CREATE TABLE documents (
  "documentId" text COLLATE "C" CONSTRAINT documents_pkey PRIMARY KEY
);

CREATE TABLE approval_messages (
  id uuid CONSTRAINT approval_messages_pkey PRIMARY KEY,
  "documentId" text COLLATE "C" NOT NULL,
  identity text COLLATE "C" NOT NULL,
  status text,
  "approverId" text,
  "rejectReason" text,
  "occurredAt" timestamptz(3),
  outcome "MessageOutcome" NOT NULL,
  reason text,
  deliveries integer NOT NULL,
  "receivedAt" timestamptz(3) NOT NULL,
  "handledAt" timestamptz(3),
  body bytea NOT NULL
);
CREATE UNIQUE INDEX "approval_messages_documentId_identity_key" ON approval_messages ("documentId", identity);
CREATE INDEX approval_messages_not_applied ON approval_messages (outcome, id) WHERE outcome <> 'applied';

CREATE TABLE approval_calls (
  id uuid CONSTRAINT approval_calls_pkey PRIMARY KEY,
  "planId" uuid NOT NULL CONSTRAINT "approval_calls_planId_fkey" REFERENCES plans ON DELETE RESTRICT ON UPDATE RESTRICT,
  action "CallAction" NOT NULL,
  "documentId" text COLLATE "C" NOT NULL,
  sends integer NOT NULL,
  seen text[],
  attempts integer NOT NULL,
  "lastError" text,
  "nextAttemptAt" timestamptz(3) NOT NULL,
  "leaseHolder" uuid,
  "leaseUntil" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX "approval_calls_planId_action_documentId_key" ON approval_calls ("planId", action, "documentId");
CREATE INDEX approval_calls_drafting ON approval_calls ("nextAttemptAt") WHERE action <> 'reconcile';
CREATE INDEX approval_calls_reconciling ON approval_calls ("nextAttemptAt") WHERE action = 'reconcile';
CREATE INDEX approval_calls_failing ON approval_calls (id) WHERE attempts > 0;

CREATE TABLE outbox (
  id bigserial CONSTRAINT outbox_pkey PRIMARY KEY,
  count integer NOT NULL,
  "lastPosition" bigint,
  "createdAt" timestamptz(3) NOT NULL,
  events text NOT NULL
);
-- Compressing a batch costs more than writing it.
ALTER TABLE outbox ALTER events SET STORAGE EXTERNAL;
CREATE UNIQUE INDEX "outbox_lastPosition_key" ON outbox ("lastPosition");
CREATE INDEX outbox_unplaced ON outbox (id) WHERE "lastPosition" IS NULL;

CREATE TABLE feed (
  id integer CONSTRAINT feed_pkey PRIMARY KEY CONSTRAINT feed_has_one_row CHECK (id = 1),
  head bigint NOT NULL,
  published bigint NOT NULL,
  expired bigint NOT NULL,
  "leaseHolder" text,
  "leaseUntil" timestamptz(3)
);
INSERT INTO feed (id, head, published, expired) VALUES (1, 0, 0, 0);

CREATE TABLE idempotency_keys (
  caller text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  fingerprint text NOT NULL,
  answer text,
  "createdAt" timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller, key)
);
CREATE INDEX "idempotency_keys_createdAt_idx" ON idempotency_keys ("createdAt");

CREATE TABLE api_keys (
  id uuid CONSTRAINT api_keys_pkey PRIMARY KEY,
  name text NOT NULL,
  role text NOT NULL,
  "employeeId" text,
  hash text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "revokedAt" timestamptz(3)
);
CREATE UNIQUE INDEX api_keys_hash_key ON api_keys (hash);

CREATE TABLE calendar_feeds (
  id uuid CONSTRAINT calendar_feeds_pkey PRIMARY KEY,
  hash text NOT NULL,
  "employeeId" text,
  team text,
  "createdAt" timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  CONSTRAINT calendar_feeds_one_subject CHECK (("employeeId" IS NULL) <> (team IS NULL))
);
CREATE UNIQUE INDEX calendar_feeds_hash_key ON calendar_feeds (hash);
