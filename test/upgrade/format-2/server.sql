SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE EXTENSION IF NOT EXISTS btree_gist WITH SCHEMA public;
COMMENT ON EXTENSION btree_gist IS 'support for indexing common datatypes in GiST';
CREATE TYPE public."MessageOutcome" AS ENUM (
    'applied',
    'duplicate',
    'ignored',
    'parked',
    'conflict',
    'invalid',
    'dismissed'
);
CREATE TYPE public."PermitEntryKind" AS ENUM (
    'grant',
    'correction',
    'payout',
    'lapse',
    'carry',
    'use'
);
CREATE TYPE public."PlanStatus" AS ENUM (
    'Planned',
    'Drafting',
    'DraftFailed',
    'InApproval',
    'Approved',
    'Rejected',
    'Cancelled'
);
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF TG_OP = 'TRUNCATE' OR current_setting('leavebook.erasing', true) IS DISTINCT FROM 'on' THEN
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
  END IF;
  -- A trigger on each row must give the row back, or its change is skipped.
  RETURN coalesce(NEW, OLD);
END
$$;
CREATE FUNCTION public.refuse_old_release() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'The database has been upgraded. Replace this Leavebook process' USING ERRCODE = '55000';
END
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.accrual_states (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    "derivedOn" date,
    "nextDue" date,
    through date,
    "keptThrough" date,
    "stoppedOn" date
);
CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    "employeeId" text,
    hash text NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "revokedAt" timestamp(3) with time zone
);
CREATE TABLE public.approval_messages (
    id uuid NOT NULL,
    "documentId" text NOT NULL COLLATE pg_catalog."C",
    identity text NOT NULL COLLATE pg_catalog."C",
    status text,
    "approverId" text,
    "rejectReason" text,
    "occurredAt" timestamp(3) with time zone,
    outcome public."MessageOutcome" NOT NULL,
    deliveries integer NOT NULL,
    "receivedAt" timestamp(3) with time zone NOT NULL,
    "handledAt" timestamp(3) with time zone,
    body bytea NOT NULL,
    finding jsonb,
    "lastProblem" jsonb,
    request text,
    "requestFor" text COLLATE pg_catalog."C",
    original text COLLATE pg_catalog."C",
    arrival bigint NOT NULL
);
CREATE SEQUENCE public.approval_messages_arrival_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.approval_messages_arrival_seq OWNED BY public.approval_messages.arrival;
CREATE TABLE public.bookings (
    "planId" uuid NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    lanes int4range NOT NULL,
    minutes int4multirange NOT NULL,
    holder uuid NOT NULL
);
CREATE TABLE public.calendar_feeds (
    id uuid NOT NULL,
    hash text NOT NULL,
    "employeeId" text,
    team text,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    CONSTRAINT calendar_feeds_one_subject CHECK ((("employeeId" IS NULL) <> (team IS NULL)))
);
CREATE TABLE public.counted_years (
    region text NOT NULL,
    year integer NOT NULL,
    dates text[]
);
CREATE TABLE public.documents (
    "documentId" text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.drafts (
    "tokenHash" text NOT NULL COLLATE pg_catalog."C",
    "planId" uuid NOT NULL,
    "documentId" text COLLATE pg_catalog."C",
    locator text
);
CREATE TABLE public.employee_names (
    name text NOT NULL COLLATE pg_catalog."C",
    "employeeId" text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.employees (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    name text,
    team text,
    "hiredOn" date,
    "lastWorkingDay" date,
    accrual text,
    "accrualFrom" date,
    aliases text[] DEFAULT ARRAY[]::text[],
    leads text[] DEFAULT ARRAY[]::text[],
    "earlierEmployments" jsonb DEFAULT '[]'::jsonb NOT NULL,
    schedules jsonb NOT NULL,
    CONSTRAINT employees_hired_before_leaving CHECK (("hiredOn" <= "lastWorkingDay"))
);
CREATE TABLE public.erased_documents (
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.erased_names (
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.feed (
    id integer NOT NULL,
    head bigint NOT NULL,
    published bigint NOT NULL,
    expired bigint NOT NULL,
    "leaseHolder" text,
    "leaseUntil" timestamp(3) with time zone,
    "expiredMark" uuid,
    "hasBroker" boolean DEFAULT false NOT NULL,
    "clockSeen" timestamp(3) with time zone NOT NULL,
    "clockTrusted" timestamp(3) with time zone NOT NULL,
    CONSTRAINT feed_has_one_row CHECK ((id = 1))
);
CREATE TABLE public.holiday_changes (
    region text NOT NULL,
    date date NOT NULL,
    name text,
    part text,
    "hidesPublic" boolean DEFAULT false NOT NULL
);
CREATE TABLE public.idempotency_keys (
    caller text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL,
    answer text,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.imported_years (
    region text NOT NULL,
    year integer NOT NULL
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    "planId" uuid,
    payload jsonb NOT NULL,
    requests integer NOT NULL,
    attempts integer NOT NULL,
    failure jsonb,
    "nextAttemptAt" timestamp(3) with time zone NOT NULL,
    "leaseHolder" uuid,
    "leaseUntil" timestamp(3) with time zone,
    "createdAt" timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.leave_notices (
    id uuid NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    "validTo" date NOT NULL,
    covers text NOT NULL,
    step text NOT NULL,
    "issuedOn" date NOT NULL,
    "issuedAt" timestamp(3) with time zone NOT NULL,
    "issuedBy" text NOT NULL,
    figures jsonb NOT NULL,
    letter jsonb NOT NULL
);
CREATE TABLE public.leave_type_sets (
    region text NOT NULL
);
CREATE TABLE public.leave_types (
    name text NOT NULL COLLATE pg_catalog."C",
    "needsBalance" boolean NOT NULL,
    counts text NOT NULL,
    labels jsonb DEFAULT '[]'::jsonb NOT NULL,
    attendance text DEFAULT 'attended'::text NOT NULL,
    "pastAttendance" jsonb DEFAULT '[]'::jsonb NOT NULL,
    confidential boolean DEFAULT false NOT NULL,
    "advanceDays" double precision DEFAULT 0 NOT NULL,
    "mostAdvanceDays" double precision DEFAULT 0 NOT NULL,
    limits jsonb DEFAULT '[]'::jsonb NOT NULL
);
CREATE TABLE public.notice_receipts (
    "noticeId" uuid NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    at timestamp(3) with time zone NOT NULL,
    "recordedBy" text
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    count integer NOT NULL,
    "lastPosition" bigint,
    "createdAt" timestamp(3) with time zone NOT NULL,
    events text NOT NULL,
    mark uuid
);
ALTER TABLE ONLY public.outbox ALTER COLUMN events SET STORAGE EXTERNAL;
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.overdrafts (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    "leaveType" text NOT NULL COLLATE pg_catalog."C",
    worth bigint NOT NULL
);
CREATE TABLE public.permit_entries (
    entry bigint NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    permit text NOT NULL COLLATE pg_catalog."C",
    "leaveType" text NOT NULL,
    kind public."PermitEntryKind" NOT NULL,
    units integer NOT NULL,
    reason text,
    cause jsonb NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    worth bigint NOT NULL,
    note jsonb
);
CREATE TABLE public.permits (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    "leaveType" text NOT NULL COLLATE pg_catalog."C",
    "validFrom" date NOT NULL,
    "validTo" date NOT NULL,
    units integer NOT NULL,
    "dayLength" integer NOT NULL,
    worth bigint NOT NULL,
    adjustments jsonb DEFAULT '{}'::jsonb NOT NULL,
    origin text DEFAULT 'manual'::text NOT NULL,
    imported boolean DEFAULT false NOT NULL,
    "usedThrough" date,
    "endedOn" date,
    basis jsonb,
    kept boolean DEFAULT false NOT NULL,
    withdrawn boolean DEFAULT false NOT NULL,
    CONSTRAINT permits_dates_in_order CHECK (("validFrom" <= "validTo")),
    CONSTRAINT permits_not_negative CHECK (((units >= 0) AND (worth >= 0)))
);
CREATE TABLE public.plan_history (
    "planId" uuid NOT NULL,
    version integer NOT NULL,
    entry bigint NOT NULL,
    status public."PlanStatus" NOT NULL,
    amount integer NOT NULL,
    cause jsonb NOT NULL,
    reason text,
    at timestamp(3) with time zone NOT NULL,
    dates jsonb
);
CREATE SEQUENCE public.plan_history_entry_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.plan_history_entry_seq OWNED BY public.plan_history.entry;
CREATE TABLE public.plans (
    id uuid NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    "startDate" date NOT NULL,
    "endDate" date NOT NULL,
    details jsonb NOT NULL,
    reason text,
    status public."PlanStatus" NOT NULL,
    version integer NOT NULL,
    "approvalId" text COLLATE pg_catalog."C",
    "approverId" text,
    "approvedTime" timestamp(3) with time zone,
    "rejectReason" text,
    "lastApprovalAt" timestamp(3) with time zone,
    "cancelAt" timestamp(3) with time zone,
    "createdAt" timestamp(3) with time zone NOT NULL,
    "statusAt" timestamp(3) with time zone NOT NULL,
    "targetId" uuid,
    "replacedBy" uuid,
    "draftUrl" text,
    CONSTRAINT plans_dates_in_order CHECK (("startDate" <= "endDate"))
);
CREATE TABLE public.progress (
    id uuid NOT NULL,
    work text NOT NULL,
    done integer NOT NULL,
    total integer NOT NULL,
    "startedAt" timestamp(3) with time zone NOT NULL,
    "steppedAt" timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.sessions (
    hash text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    "employeeId" text COLLATE pg_catalog."C",
    "expiresAt" timestamp(3) with time zone NOT NULL
);
ALTER TABLE ONLY public.approval_messages ALTER COLUMN arrival SET DEFAULT nextval('public.approval_messages_arrival_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.plan_history ALTER COLUMN entry SET DEFAULT nextval('public.plan_history_entry_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('7bf6c0b4-6c99-4f76-97a3-593f9c09bb02', 'bcb274782d9fca36b6838055907eab7107c5867839fca2c146683ad8178e76ad', '2026-12-31 09:11:48.474405+00', '20261231000000_init', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('678cc285-860d-4803-812a-dfbd43a08359', '6ca2fdd6a82c5adedbd72d1f65b24747333219fbaec392fe336554e7006d36ca', '2026-12-31 09:11:48.474405+00', '20270101000000_fence_and_causes', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('79de6dcd-7b0a-48cf-95de-da0d05f35548', '738b97f13b9e7cec32368cf0397f8b8bdba488112e2279938d204910dccd6873', '2026-12-31 09:11:48.474405+00', '20270101000100_jobs', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('e337c956-6fa7-4d84-a90b-d0edae2f66e2', 'fce4aadb5ec5b7da51d786e0c08ea842d03f1a6f6b2e9113f6bba2a9e08f98db', '2026-12-31 09:11:48.474405+00', '20270101000200_second_documents', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('dd452feb-03cc-49dd-8479-a699c3d194b5', 'f1c8b9d8ec03078ded1896c848566b8a0db3e60044fc1b34128526a2f9a5d3d3', '2026-12-31 09:11:48.474405+00', '20270101000300_calls_as_jobs', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('013b3071-ace8-4874-beaf-778f88120855', '9030927d0d334d207584ddc7f61ed5b848f43a096c65bd37b804f735610ff7a9', '2026-12-31 09:11:48.474405+00', '20270101000400_leave_type_rules', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('978b4c15-00c7-4825-bbc9-09d62c773cbe', 'be5ee4e396e3ff10b797a65d8880eeda9f006e0f1102d723b50ae1cf1dd061ef', '2026-12-31 09:11:48.474405+00', '20270101000500_schedules', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('6716e41b-ab05-4dd7-b628-fba01efe5b28', '31779aab8540c28559ce0b1a30c06c4eab954803ac0c5f492fff680083fcb310', '2026-12-31 09:11:48.474405+00', '20270101000600_permits_in_hours', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('70f2b61e-9b86-4d3e-a29f-480eb0356253', '21b6ede22f3bf9fe25fca27b0d7de823e8bd2b15f15a591032edf1bbeb2264cc', '2026-12-31 09:11:48.474405+00', '20270101000700_leave_notices', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('03bd6851-7129-44ae-913b-b07f7175d8f6', 'f5836514ea08892d8ffbd8d1eee771a8a23b095f9abf5cdbf39d7f02407a2ce4', '2026-12-31 09:11:48.474405+00', '20270101000800_feed_marks', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public._prisma_migrations VALUES ('dd6bf86d-7484-416a-bf6e-5473b7a55cc1', '642b8494041d818482ea39e5117c4039cf71a2da4e35fb8ff59e8a4f8e187b89', '2026-12-31 09:11:48.474405+00', '20270101000900_sessions_and_erasure', NULL, NULL, '2026-12-31 09:11:48.474405+00', 1);
INSERT INTO public.accrual_states VALUES ('Accruing', '2027-01-04', '2028-01-01', NULL, NULL, NULL);
INSERT INTO public.accrual_states VALUES ('Waiting', '2027-01-04', '2028-01-01', NULL, NULL, NULL);
INSERT INTO public.api_keys VALUES ('01a2cb5e-afb6-777d-bde1-fcbedbe84132', 'reader', 'reader', NULL, 'dA5SzwxkfD5RIKU5PeziUNnw9s0dyICuj8PfeTuZEzQ=', '2026-12-31 09:11:49.943+00', NULL);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ac4d-757a-9ee3-b6b24709ac1f', 'UNEVEN', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22554e4556454e222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 1);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ac66-756e-943a-2a900a3e5c0a', 'SHORTENED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a2253484f5254454e4544222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 2);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-acc5-7322-bef5-67b9636ad758', 'CONFLICT', 'sjggeWqD+P6GBgFuoSsnlrY+V8BgK9uw2wy2pX6iB3A=', 'Rejected', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22434f4e464c494354222c22737461747573223a2252656a6563746564227d', NULL, NULL, NULL, NULL, NULL, 3);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-accc-713a-bcac-4224c57d15c4', 'OVERRULED', 'sjggeWqD+P6GBgFuoSsnlrY+V8BgK9uw2wy2pX6iB3A=', 'Rejected', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224f56455252554c4544222c22737461747573223a2252656a6563746564227d', NULL, NULL, NULL, NULL, NULL, 4);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-acd6-71b2-b080-22f2e0b6612c', 'CONFLICT', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'conflict', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22434f4e464c494354222c22737461747573223a22417070726f766564227d', '{"code": "plan-status", "status": "Approved", "planStatus": "Rejected"}', NULL, NULL, NULL, NULL, 5);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ace0-7581-8b7a-a4f7c8da35ab', 'OVERRULED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', '\x7b22646f63756d656e744964223a224f56455252554c4544222c22737461747573223a22417070726f766564227d', '{"by": "admin key", "code": "applied-by"}', NULL, NULL, NULL, NULL, 6);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad08-7141-a543-2ebb50e042a9', 'EARLY', '8sYrJo1nIM8IHqG5Mwv1cgNFbVMwWN38j1/jo3lGyOw=', 'InProgress', NULL, NULL, NULL, 'ignored', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22496e50726f6772657373227d', '{"code": "passing-state"}', NULL, NULL, NULL, NULL, 7);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad1a-7654-80a5-2e3a86290254', 'EARLY', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'parked', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22417070726f766564227d', '{"code": "no-plan"}', NULL, NULL, NULL, NULL, 8);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad24-7002-b0f1-2ec1180907b5', 'EARLY', '9ZQqGTyob56lHcu5hEv47dAGdSePFJQYXdgTlaDHyBQ=', 'Escalated', NULL, NULL, NULL, 'invalid', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22457363616c61746564227d', '{"code": "unknown-status", "status": "Escalated"}', NULL, NULL, NULL, NULL, 9);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad30-74cc-9862-f889f55068fb', 'DISMISSED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'dismissed', 1, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', '\x7b22646f63756d656e744964223a224449534d4953534544222c22737461747573223a22417070726f766564227d', '{"by": "admin key", "was": "parked", "code": "dismissed", "reason": "Not ours (yet)"}', NULL, NULL, NULL, NULL, 10);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad65-74a6-93f2-e8c3e1e996a6', 'CHANGED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224348414e474544222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 11);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ad86-70b8-8a34-bb926b47674a', 'CARRIED', 'OUXfLL/0W/Xk0GbE7+5Z0w8PEf2b/cOZbsx5jdN9yO4=', 'Approved', NULL, NULL, NULL, 'conflict', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a2243415252494544222c22737461747573223a22417070726f766564222c22706c616e223a7b226b696e64223a226c656176652d706c616e222c22656d706c6f7965654964223a22556e6576656e222c226c6561766554797065223a22416e6e75616c222c22737461727444617465223a22323032372d31302d3138222c22656e6444617465223a22323032372d31302d3138227d7d', '{"code": "refused", "problem": {"code": "insufficient-balance", "date": "2027-10-18", "detail": "Uneven needs 1.6 days of Annual, and the permits valid on those dates leave 0. No permit is valid on 2027-10-18. Shorten the leave, or grant more.", "runsOut": null, "available": 0, "leaveType": "Annual", "requested": 1.6, "advanceDays": 0, "availableHours": 0, "requestedHours": 8}}', NULL, '{"employeeId":"Uneven","endDate":"2027-10-18","kind":"leave-plan","leaveType":"Annual","startDate":"2027-10-18"}', 'Uneven', NULL, 12);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-add9-7306-a5e7-0a6394f46f84', 'ABSENT', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22414253454e54222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 13);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-adef-70a5-9c87-9f3f288fec0f', 'OVERTIME', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224f56455254494d45222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 14);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-ae27-7248-bef5-5a435b0d2da4', 'ADVANCE', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22414456414e4345222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 15);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-af2f-7109-af96-5d0e9afc8682', 'GAINS-A-HOLIDAY', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224741494e532d412d484f4c49444159222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 16);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-af45-76f9-8204-9c281d736b92', 'LOSES-A-HOLIDAY', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224c4f5345532d412d484f4c49444159222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 17);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-af58-7467-8b98-c54c2a77d5dd', 'ABSENT-WAITING', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a22414253454e542d57414954494e47222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 18);
INSERT INTO public.approval_messages VALUES ('01a2cb5e-af68-73e8-bb12-a29f77cddf6d', 'OVERTIME-WAITING', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 1, '2027-01-04 03:00:00+00', NULL, '\x7b22646f63756d656e744964223a224f56455254494d452d57414954494e47222c22737461747573223a22417070726f766564227d', NULL, NULL, NULL, NULL, NULL, 19);
INSERT INTO public.bookings VALUES ('01a2cb5e-ac3f-77cb-af46-ffcec4254abc', 'Uneven', '(,)', '{[29590560,29592000),[29593440,29594880)}', '01a2cb5e-ac3f-77cb-af46-ffcec4254abc');
INSERT INTO public.bookings VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 'Office', '(,)', '{[30211200,30212640),[30218400,30219840)}', '01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4');
INSERT INTO public.bookings VALUES ('01a2cb5e-acbd-772a-9e16-ddb279f2a2ee', 'Office', '(,)', '{[30075840,30077280)}', '01a2cb5e-acbd-772a-9e16-ddb279f2a2ee');
INSERT INTO public.bookings VALUES ('01a2cb5e-ad55-7270-af88-9d095913fd64', 'Office', '(,)', '{[30336480,30339360)}', '01a2cb5e-ad55-7270-af88-9d095913fd64');
INSERT INTO public.bookings VALUES ('01a2cb5e-ad77-729e-a4ec-b9ebb3aa37b7', 'Office', '(,)', '{[30337920,30342240)}', '01a2cb5e-ad55-7270-af88-9d095913fd64');
INSERT INTO public.bookings VALUES ('01a2cb5e-adcf-71fc-ae73-79577bc76bb8', 'Accruing', '(,)', '{[29541600,29547360),[29550240,29557440),[29560320,29567520),[29570400,29577600),[29580480,29587680),[29590560,29597760),[29600640,29607840),[29610720,29617920),[29620800,29626560),[29630880,29632320),[29633760,29638080),[29640960,29648160),[29651040,29658240),[29662560,29668320)}', '01a2cb5e-adcf-71fc-ae73-79577bc76bb8');
INSERT INTO public.bookings VALUES ('01a2cb5e-ade8-733d-a640-e49e06355f60', 'Office', '[2,3)', '{[30125880,30126120)}', '01a2cb5e-ade8-733d-a640-e49e06355f60');
INSERT INTO public.bookings VALUES ('01a2cb5e-ae1e-7159-a6db-54fca53a5b88', 'Leaver', '(,)', '{[30074400,30077280)}', '01a2cb5e-ae1e-7159-a6db-54fca53a5b88');
INSERT INTO public.bookings VALUES ('01a2cb5e-ae3c-746e-8ed3-825ec6974121', 'Office', '[1,2)', '{[30114720,30117600)}', '01a2cb5e-ae3c-746e-8ed3-825ec6974121');
INSERT INTO public.bookings VALUES ('01a2cb5e-ae4d-760d-8ee4-65fd94687dd3', 'Departed', '(,)', '{[29671200,29672640)}', '01a2cb5e-ae4d-760d-8ee4-65fd94687dd3');
INSERT INTO public.bookings VALUES ('01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec', 'Office', '(,)', '{[29671200,29672640)}', '01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec');
INSERT INTO public.bookings VALUES ('01a2cb5e-af23-7328-b1f2-0fb1f9b136ea', 'Waiting', '(,)', '{[30427200,30431520)}', '01a2cb5e-af23-7328-b1f2-0fb1f9b136ea');
INSERT INTO public.bookings VALUES ('01a2cb5e-af3a-731d-9a9b-6d197d8d60b5', 'Waiting', '(,)', '{[30438720,30440160)}', '01a2cb5e-af3a-731d-9a9b-6d197d8d60b5');
INSERT INTO public.bookings VALUES ('01a2cb5e-af50-7580-8375-edbbbd509122', 'Waiting', '(,)', '{[29541600,29547360),[29550240,29557440),[29560320,29567520),[29570400,29577600),[29580480,29587680),[29590560,29597760),[29600640,29607840),[29610720,29617920),[29620800,29626560),[29630880,29632320),[29633760,29638080),[29640960,29648160),[29651040,29658240),[29662560,29668320)}', '01a2cb5e-af50-7580-8375-edbbbd509122');
INSERT INTO public.bookings VALUES ('01a2cb5e-af61-759a-9fd8-37c5c72b6345', 'Waiting', '[2,3)', '{[30125880,30126120)}', '01a2cb5e-af61-759a-9fd8-37c5c72b6345');
INSERT INTO public.calendar_feeds VALUES ('01a2cb5e-afa1-737e-ac7c-134c56fc41c8', 'YGulhIlLtTGeP3PwoxmJ+JPKZ49LI1l5HZY5zUl7juM=', NULL, '영업', '2026-12-31 09:11:49.929+00');
INSERT INTO public.counted_years VALUES ('KR', 2026, '{2026-05-01,2026-01-01,2026-02-16,2026-02-17,2026-02-18,2026-03-01,2026-03-02,2026-05-05,2026-05-24,2026-05-25,2026-06-03,2026-06-06,2026-07-17,2026-08-15,2026-08-17,2026-09-24,2026-09-25,2026-09-26,2026-10-03,2026-10-05,2026-10-09,2026-12-25}');
INSERT INTO public.counted_years VALUES ('KR', 2027, '{2027-05-01,2027-01-01,2027-02-06,2027-02-07,2027-02-08,2027-02-09,2027-03-01,2027-05-03,2027-05-05,2027-05-13,2027-06-06,2027-07-17,2027-07-19,2027-08-15,2027-08-16,2027-09-14,2027-09-15,2027-09-16,2027-10-03,2027-10-04,2027-10-09,2027-10-11,2027-12-25,2027-12-27}');
INSERT INTO public.counted_years VALUES ('KR', 2028, '{2028-05-01,2028-01-01,2028-01-26,2028-01-27,2028-01-28,2028-03-01,2028-05-02,2028-05-05,2028-06-06,2028-07-17,2028-08-15,2028-10-02,2028-10-03,2028-10-04,2028-10-09,2028-12-25,2028-10-05,2028-04-12}');
INSERT INTO public.counted_years VALUES ('KR', 2029, '{2029-05-01,2029-01-01,2029-02-12,2029-02-13,2029-02-14,2029-03-01,2029-05-05,2029-05-20,2029-06-06,2029-07-17,2029-08-15,2029-09-21,2029-09-22,2029-09-23,2029-10-03,2029-10-09,2029-12-25,2029-05-07,2029-05-21,2029-09-24}');
INSERT INTO public.documents VALUES ('GAINS-A-HOLIDAY');
INSERT INTO public.documents VALUES ('LOSES-A-HOLIDAY');
INSERT INTO public.documents VALUES ('ABSENT-WAITING');
INSERT INTO public.documents VALUES ('OVERTIME-WAITING');
INSERT INTO public.employee_names VALUES ('Closed', 'Closed');
INSERT INTO public.employee_names VALUES ('Office', 'Office');
INSERT INTO public.employee_names VALUES ('Uneven', 'Uneven');
INSERT INTO public.employee_names VALUES ('Accruing', 'Accruing');
INSERT INTO public.employee_names VALUES ('Leaver', 'Leaver');
INSERT INTO public.employee_names VALUES ('Departed', 'Departed');
INSERT INTO public.employee_names VALUES ('Waiting', 'Waiting');
INSERT INTO public.employees VALUES ('Closed', NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Office', '사무직', '영업', NULL, NULL, NULL, NULL, '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Uneven', NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": {"mon": ["09:00-17:00"], "wed": ["09:00-11:00"]}, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Accruing', NULL, NULL, '2020-01-01', NULL, 'kr-fiscal-year', '2026-01-01', '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Leaver', NULL, NULL, NULL, '2027-03-31', NULL, NULL, '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Departed', '퇴사자', NULL, NULL, '2026-06-30', NULL, NULL, '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.employees VALUES ('Waiting', NULL, NULL, '2020-01-01', NULL, 'kr-fiscal-year', '2026-01-01', '{}', '{}', '[]', '[{"from": null, "region": "KR", "workWeek": null, "reducedHours": false, "fullTimeHours": 40}]');
INSERT INTO public.feed VALUES (1, 32, 1, 1, NULL, NULL, 'c96c0ab4-66f5-4ef7-8823-7b074284e903', false, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00');
INSERT INTO public.holiday_changes VALUES ('KR', '2027-06-14', '창립기념일', NULL, false);
INSERT INTO public.holiday_changes VALUES ('KR', '2027-11-09', 'Added', NULL, false);
INSERT INTO public.idempotency_keys VALUES ('admin', 'correction', 'EI/Z0vGIFpqbYej/Cxn/J95qkAHaAZzokYrwXVKH/0g=', '{"status":201,"body":{"employeeId":"Accruing","name":"accrued-2026-01-01","leaveType":"Annual","validFrom":"2026-01-01","validTo":"2026-12-31","origin":"yearly","endedOn":null,"imported":false,"usedThrough":null,"basis":{"hours":{"parts":[{"to":"2025-12-31","from":"2025-01-01","hoursADay":8,"weeklyHours":40}],"total":136,"roundedUp":false},"earnedTo":"2025-12-31","seniority":{"days":17,"years":6},"attendance":{"days":17,"rule":"full","absent":0,"excluded":0,"scheduled":null},"earnedFrom":"2025-01-01"},"kept":false,"days":17,"granted":15,"grantedHours":120,"used":null}}', '2026-12-31 09:11:49.419+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'trip', 'lujbTOO2U4qVExkW7X5f4mHz6Z21w9Hij72DG0I86uQ=', '{"status":201,"body":{"id":"01a2cb5e-ae3c-746e-8ed3-825ec6974121","employeeId":"Office","startDate":"2027-04-05","endDate":"2027-04-06","destination":"부산","tripDays":2,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","rejectReason":null,"reason":null,"draftUrl":null},"headers":{"Location":"/v1/trip-plans/01a2cb5e-ae3c-746e-8ed3-825ec6974121"}}', '2026-12-31 09:11:49.561+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'company day', 'AG8xGaj9QOQHybqyyhT36xUWEoSDXPhNrlJexMgJtVU=', '{"status":200,"body":{"items":[{"employeeId":"Departed","name":"퇴사자","team":null,"outcome":"done","planId":"01a2cb5e-ae4d-760d-8ee4-65fd94687dd3"},{"employeeId":"Office","name":"사무직","team":"영업","outcome":"done","planId":"01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec"}],"next":null}}', '2026-12-31 09:11:49.57+00');
INSERT INTO public.jobs VALUES ('92366704-c8ee-444f-9cdf-71136391e7f8', 'attendance', 'Waiting', NULL, '{}', 1, 0, NULL, '2027-01-04 03:00:00+00', NULL, NULL, '2027-01-04 03:00:00+00');
INSERT INTO public.jobs VALUES ('01a2cb5e-af69-713a-996f-76df351a5fb9', 'overtime-leave', '01a2cb5e-af61-759a-9fd8-37c5c72b6345', '01a2cb5e-af61-759a-9fd8-37c5c72b6345', '{}', 1, 0, NULL, '2027-01-04 03:00:00+00', NULL, NULL, '2027-01-04 03:00:00+00');
INSERT INTO public.jobs VALUES ('01a2cb5e-af78-711e-ba6e-158e8df6b923', 'holiday-recount', 'KR 2027-11-09', NULL, '{"date": "2027-11-09", "cause": {"by": "admin key", "code": "holiday-change"}, "region": "KR", "undoTo": {"date": "2027-11-09", "name": null, "part": null, "region": "KR", "hidesPublic": false}}', 1, 0, NULL, '2027-01-04 03:00:05+00', NULL, NULL, '2027-01-04 03:00:00+00');
INSERT INTO public.jobs VALUES ('01a2cb5e-af97-7164-8616-80dbe36e7bf4', 'holiday-recount', 'KR 2027-11-17', NULL, '{"date": "2027-11-17", "cause": {"by": "admin key", "code": "holiday-change"}, "region": "KR", "undoTo": {"date": "2027-11-17", "name": "Removed", "part": null, "region": "KR", "hidesPublic": false}}', 1, 0, NULL, '2027-01-04 03:00:05+00', NULL, NULL, '2027-01-04 03:00:00+00');
INSERT INTO public.leave_notices VALUES ('01a2cb5e-ab0e-741c-a9b7-462ab3b55bc1', 'Closed', '2026-12-31', 'ordinary', 'first', '2026-07-02', '2026-07-02 03:00:00+00', 'admin key', '{"days": 10, "used": 0, "dates": [], "hours": 80, "worth": 20160000000, "granted": 10, "replyBy": "2026-07-12", "reserved": 0, "validFrom": "2026-01-01"}', '{"facts": [{"label": "사번", "value": "Closed"}, {"label": "사용 기간", "value": "2026년 1월 1일 ~ 2026년 12월 31일"}, {"label": "발생 일수", "value": "10일"}, {"label": "사용·승인 일수", "value": "0일"}, {"label": "미사용 일수", "value": "10일 (80시간)"}], "title": "연차 유급휴가 사용 촉구서 (1차)", "closing": ["2026년 7월 2일"], "paragraphs": ["근로기준법 제61조 제1항 제1호에 따라, 귀하가 사용하지 않은 연차 유급휴가가 10일임을 알려 드립니다.", "이 통지를 받은 날부터 10일 이내(2026년 7월 12일까지)에 남은 휴가의 사용 시기를 정하여 회사에 통보해 주시기 바랍니다.", "기한까지 사용 시기를 통보하지 않으면 회사가 사용 시기를 정하여 서면으로 통보합니다.", "2026년 12월 31일까지 사용하지 않은 휴가는 소멸하며, 회사가 사용 촉진 절차를 모두 마친 경우에는 미사용 수당이 지급되지 않습니다."]}');
INSERT INTO public.leave_type_sets VALUES ('KR');
INSERT INTO public.leave_types VALUES ('Compensatory', true, 'working-days', '["보상휴가"]', 'attended', '[]', false, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Sick', false, 'working-days', '["병가"]', 'excluded', '[]', true, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Unpaid', false, 'working-days', '["무급휴가"]', 'excluded', '[]', false, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('WorkInjury', false, 'working-days', '["업무상 재해"]', 'attended', '[]', true, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Absent', false, 'working-days', '["결근"]', 'absent', '[]', false, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Menstrual', false, 'working-days', '["생리휴가"]', 'attended', '[]', true, 0, 0, '[{"per": "month", "days": 1}]');
INSERT INTO public.leave_types VALUES ('Fertility', false, 'working-days', '["난임치료휴가"]', 'attended', '[]', true, 0, 0, '[{"per": "year", "days": 6}]');
INSERT INTO public.leave_types VALUES ('FamilyCare', false, 'working-days', '["가족돌봄휴가"]', 'attended', '[]', false, 0, 0, '[{"per": "year", "days": 10}]');
INSERT INTO public.leave_types VALUES ('Paternity', false, 'working-days', '["배우자 출산휴가"]', 'attended', '[]', false, 0, 0, '[{"per": "event", "days": 20, "pieces": 4}]');
INSERT INTO public.leave_types VALUES ('Maternity', false, 'calendar-days', '["출산전후휴가"]', 'attended', '[]', false, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Parental', false, 'calendar-days', '["육아휴직"]', 'attended', '[]', false, 0, 0, '[]');
INSERT INTO public.leave_types VALUES ('Annual', true, 'working-days', '["연차"]', 'attended', '[]', false, 2, 2, '[]');
INSERT INTO public.outbox VALUES (16, 1, 16, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"b470e943-24e7-408c-897e-efd236145843","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-adcf-71fc-ae73-79577bc76bb8","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-adcf-71fc-ae73-79577bc76bb8","employeeId":"Accruing","leaveType":"Absent","startDate":"2026-03-01","endDate":"2026-05-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":61,"leaveHours":488,"days":[{"date":"2026-03-03","days":1},{"date":"2026-03-04","days":1},{"date":"2026-03-05","days":1},{"date":"2026-03-06","days":1},{"date":"2026-03-09","days":1},{"date":"2026-03-10","days":1},{"date":"2026-03-11","days":1},{"date":"2026-03-12","days":1},{"date":"2026-03-13","days":1},{"date":"2026-03-16","days":1},{"date":"2026-03-17","days":1},{"date":"2026-03-18","days":1},{"date":"2026-03-19","days":1},{"date":"2026-03-20","days":1},{"date":"2026-03-23","days":1},{"date":"2026-03-24","days":1},{"date":"2026-03-25","days":1},{"date":"2026-03-26","days":1},{"date":"2026-03-27","days":1},{"date":"2026-03-30","days":1},{"date":"2026-03-31","days":1},{"date":"2026-04-01","days":1},{"date":"2026-04-02","days":1},{"date":"2026-04-03","days":1},{"date":"2026-04-06","days":1},{"date":"2026-04-07","days":1},{"date":"2026-04-08","days":1},{"date":"2026-04-09","days":1},{"date":"2026-04-10","days":1},{"date":"2026-04-13","days":1},{"date":"2026-04-14","days":1},{"date":"2026-04-15","days":1},{"date":"2026-04-16","days":1},{"date":"2026-04-17","days":1},{"date":"2026-04-20","days":1},{"date":"2026-04-21","days":1},{"date":"2026-04-22","days":1},{"date":"2026-04-23","days":1},{"date":"2026-04-24","days":1},{"date":"2026-04-27","days":1},{"date":"2026-04-28","days":1},{"date":"2026-04-29","days":1},{"date":"2026-04-30","days":1},{"date":"2026-05-04","days":1},{"date":"2026-05-06","days":1},{"date":"2026-05-07","days":1},{"date":"2026-05-08","days":1},{"date":"2026-05-11","days":1},{"date":"2026-05-12","days":1},{"date":"2026-05-13","days":1},{"date":"2026-05-14","days":1},{"date":"2026-05-15","days":1},{"date":"2026-05-18","days":1},{"date":"2026-05-19","days":1},{"date":"2026-05-20","days":1},{"date":"2026-05-21","days":1},{"date":"2026-05-22","days":1},{"date":"2026-05-26","days":1},{"date":"2026-05-27","days":1},{"date":"2026-05-28","days":1},{"date":"2026-05-29","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"ABSENT","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', 'ca6b7d89-4e3a-4d9f-a463-e77a865535ed');
INSERT INTO public.outbox VALUES (29, 1, 30, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"f4ecf67f-97f2-49d7-8ef7-dc94e1bcb387","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-af50-7580-8375-edbbbd509122","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af50-7580-8375-edbbbd509122","employeeId":"Waiting","leaveType":"Absent","startDate":"2026-03-01","endDate":"2026-05-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":61,"leaveHours":488,"days":[{"date":"2026-03-03","days":1},{"date":"2026-03-04","days":1},{"date":"2026-03-05","days":1},{"date":"2026-03-06","days":1},{"date":"2026-03-09","days":1},{"date":"2026-03-10","days":1},{"date":"2026-03-11","days":1},{"date":"2026-03-12","days":1},{"date":"2026-03-13","days":1},{"date":"2026-03-16","days":1},{"date":"2026-03-17","days":1},{"date":"2026-03-18","days":1},{"date":"2026-03-19","days":1},{"date":"2026-03-20","days":1},{"date":"2026-03-23","days":1},{"date":"2026-03-24","days":1},{"date":"2026-03-25","days":1},{"date":"2026-03-26","days":1},{"date":"2026-03-27","days":1},{"date":"2026-03-30","days":1},{"date":"2026-03-31","days":1},{"date":"2026-04-01","days":1},{"date":"2026-04-02","days":1},{"date":"2026-04-03","days":1},{"date":"2026-04-06","days":1},{"date":"2026-04-07","days":1},{"date":"2026-04-08","days":1},{"date":"2026-04-09","days":1},{"date":"2026-04-10","days":1},{"date":"2026-04-13","days":1},{"date":"2026-04-14","days":1},{"date":"2026-04-15","days":1},{"date":"2026-04-16","days":1},{"date":"2026-04-17","days":1},{"date":"2026-04-20","days":1},{"date":"2026-04-21","days":1},{"date":"2026-04-22","days":1},{"date":"2026-04-23","days":1},{"date":"2026-04-24","days":1},{"date":"2026-04-27","days":1},{"date":"2026-04-28","days":1},{"date":"2026-04-29","days":1},{"date":"2026-04-30","days":1},{"date":"2026-05-04","days":1},{"date":"2026-05-06","days":1},{"date":"2026-05-07","days":1},{"date":"2026-05-08","days":1},{"date":"2026-05-11","days":1},{"date":"2026-05-12","days":1},{"date":"2026-05-13","days":1},{"date":"2026-05-14","days":1},{"date":"2026-05-15","days":1},{"date":"2026-05-18","days":1},{"date":"2026-05-19","days":1},{"date":"2026-05-20","days":1},{"date":"2026-05-21","days":1},{"date":"2026-05-22","days":1},{"date":"2026-05-26","days":1},{"date":"2026-05-27","days":1},{"date":"2026-05-28","days":1},{"date":"2026-05-29","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"ABSENT-WAITING","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-af58-7467-8b98-c54c2a77d5dd"}}', 'c468bfb0-3509-4cb2-9b95-f5b619f1e882');
INSERT INTO public.outbox VALUES (30, 1, 31, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"ede36331-d1d3-4691-9fc3-f51e5be9603a","source":"leavebook","type":"overtime-plan.in-approval","subject":"01a2cb5e-af61-759a-9fd8-37c5c72b6345","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af61-759a-9fd8-37c5c72b6345","employeeId":"Waiting","date":"2027-04-12","startTime":"18:00","endTime":"22:00","breakMinutes":0,"compensation":"leave","hours":4,"status":"InApproval","version":1,"approvalId":"OVERTIME-WAITING","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '6b55a48c-c99a-47ee-82ab-b17140cad9b5');
INSERT INTO public.outbox VALUES (31, 1, 32, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"1260450c-30e8-4958-9e55-1890ff856822","source":"leavebook","type":"overtime-plan.approved","subject":"01a2cb5e-af61-759a-9fd8-37c5c72b6345","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af61-759a-9fd8-37c5c72b6345","employeeId":"Waiting","date":"2027-04-12","startTime":"18:00","endTime":"22:00","breakMinutes":0,"compensation":"leave","hours":4,"status":"Approved","version":2,"approvalId":"OVERTIME-WAITING","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-af68-73e8-bb12-a29f77cddf6d"}}', '9348228c-03f5-4ca0-9b43-76aa75715158');
INSERT INTO public.outbox VALUES (24, 1, 25, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"7141dee9-8667-42cd-9069-131b5b2cc2ae","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-af23-7328-b1f2-0fb1f9b136ea","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af23-7328-b1f2-0fb1f9b136ea","employeeId":"Waiting","leaveType":"Annual","startDate":"2027-11-08","endDate":"2027-11-10","startTime":null,"endTime":null,"skipDates":[],"leaveDays":3,"leaveHours":24,"days":[{"date":"2027-11-08","days":1},{"date":"2027-11-09","days":1},{"date":"2027-11-10","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"GAINS-A-HOLIDAY","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '306d8654-3103-4b22-80a4-38b65a8e78e5');
INSERT INTO public.outbox VALUES (25, 1, 26, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"37bd36d3-bced-4d36-9c65-2a042b594918","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-af23-7328-b1f2-0fb1f9b136ea","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af23-7328-b1f2-0fb1f9b136ea","employeeId":"Waiting","leaveType":"Annual","startDate":"2027-11-08","endDate":"2027-11-10","startTime":null,"endTime":null,"skipDates":[],"leaveDays":3,"leaveHours":24,"days":[{"date":"2027-11-08","days":1},{"date":"2027-11-09","days":1},{"date":"2027-11-10","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"GAINS-A-HOLIDAY","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-af2f-7109-af96-5d0e9afc8682"}}', 'fdbe584c-36f7-4022-b7ba-85df84a2acfb');
INSERT INTO public.outbox VALUES (26, 1, 27, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"8bc79ef5-7a1d-4f1f-b6a0-138eb02b3527","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-af3a-731d-9a9b-6d197d8d60b5","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af3a-731d-9a9b-6d197d8d60b5","employeeId":"Waiting","leaveType":"Annual","startDate":"2027-11-16","endDate":"2027-11-17","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-11-16","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"LOSES-A-HOLIDAY","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', 'da461d75-1528-4095-afb0-59f10674ddbd');
INSERT INTO public.outbox VALUES (27, 1, 28, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"0dbd607f-0f6a-4590-a10d-62c88fc97551","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-af3a-731d-9a9b-6d197d8d60b5","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af3a-731d-9a9b-6d197d8d60b5","employeeId":"Waiting","leaveType":"Annual","startDate":"2027-11-16","endDate":"2027-11-17","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-11-16","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"LOSES-A-HOLIDAY","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-af45-76f9-8204-9c281d736b92"}}', '708d9347-c51a-4aa9-aaa2-32bbf20cc3dd');
INSERT INTO public.outbox VALUES (28, 1, 29, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"72bc0528-cefb-4670-a558-cab436d25921","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-af50-7580-8375-edbbbd509122","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-af50-7580-8375-edbbbd509122","employeeId":"Waiting","leaveType":"Absent","startDate":"2026-03-01","endDate":"2026-05-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":61,"leaveHours":488,"days":[{"date":"2026-03-03","days":1},{"date":"2026-03-04","days":1},{"date":"2026-03-05","days":1},{"date":"2026-03-06","days":1},{"date":"2026-03-09","days":1},{"date":"2026-03-10","days":1},{"date":"2026-03-11","days":1},{"date":"2026-03-12","days":1},{"date":"2026-03-13","days":1},{"date":"2026-03-16","days":1},{"date":"2026-03-17","days":1},{"date":"2026-03-18","days":1},{"date":"2026-03-19","days":1},{"date":"2026-03-20","days":1},{"date":"2026-03-23","days":1},{"date":"2026-03-24","days":1},{"date":"2026-03-25","days":1},{"date":"2026-03-26","days":1},{"date":"2026-03-27","days":1},{"date":"2026-03-30","days":1},{"date":"2026-03-31","days":1},{"date":"2026-04-01","days":1},{"date":"2026-04-02","days":1},{"date":"2026-04-03","days":1},{"date":"2026-04-06","days":1},{"date":"2026-04-07","days":1},{"date":"2026-04-08","days":1},{"date":"2026-04-09","days":1},{"date":"2026-04-10","days":1},{"date":"2026-04-13","days":1},{"date":"2026-04-14","days":1},{"date":"2026-04-15","days":1},{"date":"2026-04-16","days":1},{"date":"2026-04-17","days":1},{"date":"2026-04-20","days":1},{"date":"2026-04-21","days":1},{"date":"2026-04-22","days":1},{"date":"2026-04-23","days":1},{"date":"2026-04-24","days":1},{"date":"2026-04-27","days":1},{"date":"2026-04-28","days":1},{"date":"2026-04-29","days":1},{"date":"2026-04-30","days":1},{"date":"2026-05-04","days":1},{"date":"2026-05-06","days":1},{"date":"2026-05-07","days":1},{"date":"2026-05-08","days":1},{"date":"2026-05-11","days":1},{"date":"2026-05-12","days":1},{"date":"2026-05-13","days":1},{"date":"2026-05-14","days":1},{"date":"2026-05-15","days":1},{"date":"2026-05-18","days":1},{"date":"2026-05-19","days":1},{"date":"2026-05-20","days":1},{"date":"2026-05-21","days":1},{"date":"2026-05-22","days":1},{"date":"2026-05-26","days":1},{"date":"2026-05-27","days":1},{"date":"2026-05-28","days":1},{"date":"2026-05-29","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"ABSENT-WAITING","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', 'e5fdcafd-fe24-4685-9407-38eb189bf1ed');
INSERT INTO public.outbox VALUES (2, 1, 2, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"a36bfe93-2231-4d5b-9612-aeb5afec7cc4","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-ac3f-77cb-af46-ffcec4254abc","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac3f-77cb-af46-ffcec4254abc","employeeId":"Uneven","leaveType":"Annual","startDate":"2026-04-06","endDate":"2026-04-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":10,"days":[{"date":"2026-04-06","days":1},{"date":"2026-04-08","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"UNEVEN","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '8ae2f45b-e7ec-4bcc-a0ad-fa74417436a7');
INSERT INTO public.outbox VALUES (3, 1, 3, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"c487ea21-4ad4-457f-8154-abd505a47ab2","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ac3f-77cb-af46-ffcec4254abc","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac3f-77cb-af46-ffcec4254abc","employeeId":"Uneven","leaveType":"Annual","startDate":"2026-04-06","endDate":"2026-04-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":10,"days":[{"date":"2026-04-06","days":1},{"date":"2026-04-08","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"UNEVEN","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-ac4d-757a-9ee3-b6b24709ac1f"}}', 'c55a4a36-6aaa-4baf-8563-9381cdf49dde');
INSERT INTO public.outbox VALUES (4, 1, 4, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"78b68d26-9068-44c0-beff-94b9c62dbdf7","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":[],"leaveDays":4,"leaveHours":32,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-15","days":1},{"date":"2027-06-16","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"SHORTENED","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '88b7a22d-497a-4d64-ad4c-5ba7dc92d60f');
INSERT INTO public.outbox VALUES (5, 1, 5, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"37a4f93e-dcd9-4fa8-ac97-49a73d0e0699","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":[],"leaveDays":4,"leaveHours":32,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-15","days":1},{"date":"2027-06-16","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-ac66-756e-943a-2a900a3e5c0a"}}', '25851abf-75ac-42de-870e-c918b0f4e987');
INSERT INTO public.outbox VALUES (6, 1, 6, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"27c6cc9e-4263-48b1-b484-0fa10fe945b8","source":"leavebook","type":"leave-plan.recounted","subject":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":["2027-06-15"],"leaveDays":3,"leaveHours":24,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-16","days":1}],"replaces":null,"status":"Approved","version":3,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"Approved","cause":"admin key"}}', 'ff28b012-50f3-47cb-96e0-d22aefc5734b');
INSERT INTO public.outbox VALUES (7, 1, 7, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"79a7469d-82ad-4491-961a-a61cee29362e","source":"leavebook","type":"leave-plan.recounted","subject":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":["2027-06-15"],"leaveDays":2,"leaveHours":16,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-16","days":1}],"replaces":null,"status":"Approved","version":4,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"Approved","cause":"holiday change by admin key"}}', 'b331755f-b25a-4b19-ada1-9fc78ad34f1c');
INSERT INTO public.outbox VALUES (8, 1, 8, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"bff6e60c-e264-4121-bc56-da7374d838e4","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-acad-730f-a585-65c54f8b39e5","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-acad-730f-a585-65c54f8b39e5","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-03-08","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"CONFLICT","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', 'ebfd3795-bea6-47de-bb14-d026b74fc791');
INSERT INTO public.outbox VALUES (9, 1, 9, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"b13266c4-0a58-44f8-9379-522c29644b4b","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-03-09","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"OVERRULED","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '20f59aac-7f6b-40ba-815e-419875d8fedd');
INSERT INTO public.outbox VALUES (10, 1, 10, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"91794ca2-b3d3-47ec-be04-4a45a007ddd0","source":"leavebook","type":"leave-plan.rejected","subject":"01a2cb5e-acad-730f-a585-65c54f8b39e5","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-acad-730f-a585-65c54f8b39e5","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-03-08","days":1}],"replaces":null,"status":"Rejected","version":2,"approvalId":"CONFLICT","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-acc5-7322-bef5-67b9636ad758"}}', '7254d638-6c9d-452b-ac2c-e869576ccc82');
INSERT INTO public.outbox VALUES (11, 1, 11, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"d0116e90-7b04-4be2-b850-c2bc08109d7f","source":"leavebook","type":"leave-plan.rejected","subject":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-03-09","days":1}],"replaces":null,"status":"Rejected","version":2,"approvalId":"OVERRULED","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-accc-713a-bcac-4224c57d15c4"}}', 'f2720b1a-e747-4507-9ce1-ad34790a989d');
INSERT INTO public.outbox VALUES (12, 1, 12, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"b78ece08-ae31-40ce-b67a-7359a905074c","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-acbd-772a-9e16-ddb279f2a2ee","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2027-03-09","days":1}],"replaces":null,"status":"Approved","version":3,"approvalId":"OVERRULED","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"Rejected","cause":"message 01a2cb5e-ace0-7581-8b7a-a4f7c8da35ab, applied by admin key"}}', 'b3457de9-c2e0-4f6a-b943-ec7501038876');
INSERT INTO public.outbox VALUES (13, 1, 13, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"0e5793f0-2a11-4c96-89bb-db403a7fca0e","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-ad55-7270-af88-9d095913fd64","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ad55-7270-af88-9d095913fd64","employeeId":"Office","leaveType":"Annual","startDate":"2027-09-06","endDate":"2027-09-07","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":16,"days":[{"date":"2027-09-06","days":1},{"date":"2027-09-07","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"CHANGED","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '9f634485-ce5f-45d7-8d92-dc7c3ffb6f42');
INSERT INTO public.outbox VALUES (14, 1, 14, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"2e0892d9-6d81-41cc-b405-58d9648ee265","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ad55-7270-af88-9d095913fd64","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ad55-7270-af88-9d095913fd64","employeeId":"Office","leaveType":"Annual","startDate":"2027-09-06","endDate":"2027-09-07","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":16,"days":[{"date":"2027-09-06","days":1},{"date":"2027-09-07","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"CHANGED","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-ad65-74a6-93f2-e8c3e1e996a6"}}', 'd8d7788b-99bb-4f9e-b11d-c3c2a59c6ce1');
INSERT INTO public.outbox VALUES (15, 1, 15, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"a3e6cbe9-0a93-4e2a-bf3e-cbd6a65d33f7","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-ad77-729e-a4ec-b9ebb3aa37b7","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ad77-729e-a4ec-b9ebb3aa37b7","employeeId":"Office","leaveType":"Annual","startDate":"2027-09-07","endDate":"2027-09-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":3,"leaveHours":24,"days":[{"date":"2027-09-07","days":1},{"date":"2027-09-08","days":1},{"date":"2027-09-09","days":1}],"replaces":"01a2cb5e-ad55-7270-af88-9d095913fd64","status":"InApproval","version":1,"approvalId":"CHANGE","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '900fb267-e417-4962-b269-9e37d8d68df4');
INSERT INTO public.outbox VALUES (17, 1, 17, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"adf2f74c-68aa-4aac-b2b7-01e4bc0ea808","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-adcf-71fc-ae73-79577bc76bb8","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-adcf-71fc-ae73-79577bc76bb8","employeeId":"Accruing","leaveType":"Absent","startDate":"2026-03-01","endDate":"2026-05-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":61,"leaveHours":488,"days":[{"date":"2026-03-03","days":1},{"date":"2026-03-04","days":1},{"date":"2026-03-05","days":1},{"date":"2026-03-06","days":1},{"date":"2026-03-09","days":1},{"date":"2026-03-10","days":1},{"date":"2026-03-11","days":1},{"date":"2026-03-12","days":1},{"date":"2026-03-13","days":1},{"date":"2026-03-16","days":1},{"date":"2026-03-17","days":1},{"date":"2026-03-18","days":1},{"date":"2026-03-19","days":1},{"date":"2026-03-20","days":1},{"date":"2026-03-23","days":1},{"date":"2026-03-24","days":1},{"date":"2026-03-25","days":1},{"date":"2026-03-26","days":1},{"date":"2026-03-27","days":1},{"date":"2026-03-30","days":1},{"date":"2026-03-31","days":1},{"date":"2026-04-01","days":1},{"date":"2026-04-02","days":1},{"date":"2026-04-03","days":1},{"date":"2026-04-06","days":1},{"date":"2026-04-07","days":1},{"date":"2026-04-08","days":1},{"date":"2026-04-09","days":1},{"date":"2026-04-10","days":1},{"date":"2026-04-13","days":1},{"date":"2026-04-14","days":1},{"date":"2026-04-15","days":1},{"date":"2026-04-16","days":1},{"date":"2026-04-17","days":1},{"date":"2026-04-20","days":1},{"date":"2026-04-21","days":1},{"date":"2026-04-22","days":1},{"date":"2026-04-23","days":1},{"date":"2026-04-24","days":1},{"date":"2026-04-27","days":1},{"date":"2026-04-28","days":1},{"date":"2026-04-29","days":1},{"date":"2026-04-30","days":1},{"date":"2026-05-04","days":1},{"date":"2026-05-06","days":1},{"date":"2026-05-07","days":1},{"date":"2026-05-08","days":1},{"date":"2026-05-11","days":1},{"date":"2026-05-12","days":1},{"date":"2026-05-13","days":1},{"date":"2026-05-14","days":1},{"date":"2026-05-15","days":1},{"date":"2026-05-18","days":1},{"date":"2026-05-19","days":1},{"date":"2026-05-20","days":1},{"date":"2026-05-21","days":1},{"date":"2026-05-22","days":1},{"date":"2026-05-26","days":1},{"date":"2026-05-27","days":1},{"date":"2026-05-28","days":1},{"date":"2026-05-29","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"ABSENT","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-add9-7306-a5e7-0a6394f46f84"}}', 'fb36348d-4826-411d-b354-8fb8382a54df');
INSERT INTO public.outbox VALUES (18, 1, 18, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"7476b41d-e45e-452b-a02d-d4e2aec15ab6","source":"leavebook","type":"overtime-plan.in-approval","subject":"01a2cb5e-ade8-733d-a640-e49e06355f60","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ade8-733d-a640-e49e06355f60","employeeId":"Office","date":"2027-04-12","startTime":"18:00","endTime":"22:00","breakMinutes":0,"compensation":"leave","hours":4,"status":"InApproval","version":1,"approvalId":"OVERTIME","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', 'fa598587-9817-4062-b250-20bcaaf209ca');
INSERT INTO public.outbox VALUES (19, 1, 19, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"d54dd864-c926-453a-9695-4a9602062106","source":"leavebook","type":"overtime-plan.approved","subject":"01a2cb5e-ade8-733d-a640-e49e06355f60","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ade8-733d-a640-e49e06355f60","employeeId":"Office","date":"2027-04-12","startTime":"18:00","endTime":"22:00","breakMinutes":0,"compensation":"leave","hours":4,"status":"Approved","version":2,"approvalId":"OVERTIME","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-adef-70a5-9c87-9f3f288fec0f"}}', '717d49d3-d623-4fdb-9e97-74da5958f6f8');
INSERT INTO public.outbox VALUES (20, 1, 20, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"1f999672-5ae8-4313-bf9f-118e136f7a1d","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2cb5e-ae1e-7159-a6db-54fca53a5b88","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ae1e-7159-a6db-54fca53a5b88","employeeId":"Leaver","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":16,"days":[{"date":"2027-03-08","days":1},{"date":"2027-03-09","days":1}],"replaces":null,"status":"InApproval","version":1,"approvalId":"ADVANCE","approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '6830dea6-63d7-4100-ae31-ca2cd76f121d');
INSERT INTO public.outbox VALUES (21, 1, 21, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"397dba78-9831-464c-852e-5a0533a2f19c","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ae1e-7159-a6db-54fca53a5b88","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ae1e-7159-a6db-54fca53a5b88","employeeId":"Leaver","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"leaveHours":16,"days":[{"date":"2027-03-08","days":1},{"date":"2027-03-09","days":1}],"replaces":null,"status":"Approved","version":2,"approvalId":"ADVANCE","approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":"InApproval","cause":"message 01a2cb5e-ae27-7248-bef5-5a435b0d2da4"}}', 'b3afae2e-b3c4-4fad-998e-c110161d9c1f');
INSERT INTO public.outbox VALUES (22, 1, 22, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"1499066d-9087-4f45-8e8a-4937d9c8655f","source":"leavebook","type":"trip-plan.planned","subject":"01a2cb5e-ae3c-746e-8ed3-825ec6974121","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ae3c-746e-8ed3-825ec6974121","employeeId":"Office","startDate":"2027-04-05","endDate":"2027-04-06","destination":"부산","tripDays":2,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"admin key"}}', '75ef271b-1fcc-48c6-968f-e806870d2166');
INSERT INTO public.outbox VALUES (23, 2, 24, '2027-01-04 03:00:00+00', '{"specversion":"1.0","id":"dd5c867b-cb9b-4d25-b9d3-8ed43c4c2a96","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ae4d-760d-8ee4-65fd94687dd3","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ae4d-760d-8ee4-65fd94687dd3","employeeId":"Departed","leaveType":"Unpaid","startDate":"2026-06-01","endDate":"2026-06-01","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2026-06-01","days":1}],"replaces":null,"status":"Approved","version":1,"approvalId":null,"approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"company-wide booking by admin key"}}
{"specversion":"1.0","id":"8531eb94-6531-496d-809e-007ce7db3c54","source":"leavebook","type":"leave-plan.approved","subject":"01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec","time":"2027-01-04T03:00:00.000Z","datacontenttype":"application/json","data":{"id":"01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec","employeeId":"Office","leaveType":"Unpaid","startDate":"2026-06-01","endDate":"2026-06-01","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"leaveHours":8,"days":[{"date":"2026-06-01","days":1}],"replaces":null,"status":"Approved","version":1,"approvalId":null,"approverId":null,"approvedTime":"2027-01-04T03:00:00.000Z","replacedBy":null,"createdAt":"2027-01-04T03:00:00.000Z","previousStatus":null,"cause":"company-wide booking by admin key"}}', 'f778ac2b-412c-479a-a713-7cba4b3350df');
INSERT INTO public.permit_entries VALUES (1, 'Closed', '2026', 'Annual', 'grant', 100000, NULL, '{"by": "admin key", "code": "caller"}', '2026-07-02 03:00:00+00', 20160000000, '{"to": "2026-12-31", "code": "valid", "from": "2026-01-01"}');
INSERT INTO public.permit_entries VALUES (2, 'Closed', '2026', 'Annual', 'carry', -30000, NULL, '{"by": "admin key", "code": "year-end"}', '2027-01-04 03:00:00+00', -6048000000, '{"code": "carried-to", "permit": "carried-Annual-2026-12-31"}');
INSERT INTO public.permit_entries VALUES (3, 'Closed', 'carried-Annual-2026-12-31', 'Annual', 'grant', 0, NULL, '{"by": "admin key", "code": "year-end"}', '2027-01-04 03:00:00+00', 0, '{"to": "2027-06-30", "code": "valid", "from": "2027-01-01"}');
INSERT INTO public.permit_entries VALUES (4, 'Closed', 'carried-Annual-2026-12-31', 'Annual', 'carry', 30000, NULL, '{"by": "admin key", "code": "year-end"}', '2027-01-04 03:00:00+00', 6048000000, '{"code": "carried-from", "permit": "2026"}');
INSERT INTO public.permit_entries VALUES (5, 'Closed', '2026', 'Annual', 'payout', -70000, NULL, '{"by": "admin key", "code": "year-end"}', '2027-01-04 03:00:00+00', -14112000000, NULL);
INSERT INTO public.permit_entries VALUES (6, 'Office', '2026', 'Annual', 'grant', 75000, NULL, '{"by": "admin key", "code": "caller"}', '2027-01-04 03:00:00+00', 15120000000, '{"to": "2026-11-30", "code": "valid", "from": "2026-01-01"}');
INSERT INTO public.permit_entries VALUES (7, 'Office', '2027', 'Annual', 'grant', 150000, NULL, '{"by": "admin key", "code": "caller"}', '2027-01-04 03:00:00+00', 30240000000, '{"to": "2027-12-31", "code": "valid", "from": "2027-01-01"}');
INSERT INTO public.permit_entries VALUES (8, 'Uneven', 'Annual-2026', 'Annual', 'grant', 50000, NULL, '{"by": "admin key", "code": "caller", "imported": true}', '2027-01-04 03:00:00+00', 6300000000, '{"to": "2026-12-31", "code": "valid", "from": "2026-01-01"}');
INSERT INTO public.permit_entries VALUES (9, 'Uneven', 'Annual-2026', 'Annual', 'use', -20000, NULL, '{"by": "admin key", "code": "caller", "imported": true}', '2027-01-04 03:00:00+00', -2520000000, '{"code": "used-before", "through": "2027-01-03"}');
INSERT INTO public.permit_entries VALUES (10, 'Office', '2026', 'Annual', 'carry', -50000, NULL, '{"by": "admin key", "code": "carry-over"}', '2027-01-04 03:00:00+00', -10080000000, '{"code": "carried-to", "permit": "carried-Annual-2026-11-30"}');
INSERT INTO public.permit_entries VALUES (11, 'Office', 'carried-Annual-2026-11-30', 'Annual', 'grant', 0, NULL, '{"by": "admin key", "code": "carry-over"}', '2027-01-04 03:00:00+00', 0, '{"to": "2027-05-31", "code": "valid", "from": "2026-12-01"}');
INSERT INTO public.permit_entries VALUES (12, 'Office', 'carried-Annual-2026-11-30', 'Annual', 'carry', 50000, NULL, '{"by": "admin key", "code": "carry-over"}', '2027-01-04 03:00:00+00', 10080000000, '{"code": "carried-from", "permit": "2026"}');
INSERT INTO public.permit_entries VALUES (27, 'Accruing', 'accrued-2026-01-01', 'Annual', 'grant', 170000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 34272000000, '{"to": "2026-12-31", "code": "valid", "from": "2026-01-01"}');
INSERT INTO public.permit_entries VALUES (28, 'Accruing', 'accrued-2027-01-01', 'Annual', 'grant', 180000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 36288000000, '{"to": "2027-12-31", "code": "valid", "from": "2027-01-01"}');
INSERT INTO public.permit_entries VALUES (29, 'Accruing', 'accrued-2028-01-01', 'Annual', 'grant', 180000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 36288000000, '{"to": "2028-12-31", "code": "valid", "from": "2028-01-01"}');
INSERT INTO public.permit_entries VALUES (30, 'Accruing', 'accrued-2026-01-01', 'Annual', 'correction', -20000, 'Agreed', '{"by": "admin key", "code": "caller"}', '2027-01-04 03:00:00+00', -4032000000, NULL);
INSERT INTO public.permit_entries VALUES (35, 'Leaver', '2028', 'Annual', 'grant', 150000, NULL, '{"by": "admin key", "code": "caller"}', '2027-01-04 03:00:00+00', 30240000000, '{"to": "2028-12-31", "code": "valid", "from": "2028-01-01"}');
INSERT INTO public.permit_entries VALUES (41, 'Accruing', 'accrued-2027-01-01', 'Annual', 'grant', -90000, NULL, '{"code": "attendance"}', '2027-01-04 03:00:00+00', -18144000000, '{"to": "2027-12-31", "code": "valid", "from": "2027-01-01"}');
INSERT INTO public.permit_entries VALUES (42, 'Office', 'overtime-01a2cb5e-ade8-733d-a640-e49e06355f60', 'Compensatory', 'grant', 7500, NULL, '{"ref": "01a2cb5e-ade8-733d-a640-e49e06355f60", "code": "overtime"}', '2027-01-04 03:00:00+00', 1512000000, '{"to": "2028-04-11", "code": "valid", "from": "2027-04-12"}');
INSERT INTO public.permit_entries VALUES (43, 'Waiting', 'accrued-2026-01-01', 'Annual', 'grant', 170000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 34272000000, '{"to": "2026-12-31", "code": "valid", "from": "2026-01-01"}');
INSERT INTO public.permit_entries VALUES (44, 'Waiting', 'accrued-2027-01-01', 'Annual', 'grant', 180000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 36288000000, '{"to": "2027-12-31", "code": "valid", "from": "2027-01-01"}');
INSERT INTO public.permit_entries VALUES (45, 'Waiting', 'accrued-2028-01-01', 'Annual', 'grant', 180000, NULL, '{"by": "admin key", "code": "accrual-after-change"}', '2027-01-04 03:00:00+00', 36288000000, '{"to": "2028-12-31", "code": "valid", "from": "2028-01-01"}');
INSERT INTO public.permits VALUES ('Closed', 'carried-Annual-2026-12-31', 'Annual', '2027-01-01', '2027-06-30', 0, 201600, 0, '{"carry": 6048000000}', 'carry-over', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Closed', '2026', 'Annual', '2026-01-01', '2026-12-31', 100000, 201600, 20160000000, '{"carry": -6048000000, "payout": -14112000000}', 'manual', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Office', '2027', 'Annual', '2027-01-01', '2027-12-31', 150000, 201600, 30240000000, '{}', 'manual', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Uneven', 'Annual-2026', 'Annual', '2026-01-01', '2026-12-31', 50000, 126000, 6300000000, '{"use": -2520000000}', 'manual', true, '2027-01-03', NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Office', '2026', 'Annual', '2026-01-01', '2026-11-30', 75000, 201600, 15120000000, '{"carry": -10080000000}', 'manual', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Office', 'carried-Annual-2026-11-30', 'Annual', '2026-12-01', '2027-05-31', 0, 201600, 0, '{"carry": 10080000000}', 'carry-over', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Accruing', 'accrued-2028-01-01', 'Annual', '2028-01-01', '2028-12-31', 180000, 201600, 36288000000, '{}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2027-12-31", "from": "2027-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 144, "roundedUp": false}, "earnedTo": "2027-12-31", "seniority": {"days": 18, "years": 8}, "attendance": {"days": 18, "rule": "full", "absent": 0, "excluded": 0, "scheduled": null}, "earnedFrom": "2027-01-01"}', false, false);
INSERT INTO public.permits VALUES ('Accruing', 'accrued-2026-01-01', 'Annual', '2026-01-01', '2026-12-31', 170000, 201600, 34272000000, '{"correction": -4032000000}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2025-12-31", "from": "2025-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 136, "roundedUp": false}, "earnedTo": "2025-12-31", "seniority": {"days": 17, "years": 6}, "attendance": {"days": 17, "rule": "full", "absent": 0, "excluded": 0, "scheduled": null}, "earnedFrom": "2025-01-01"}', false, false);
INSERT INTO public.permits VALUES ('Leaver', '2028', 'Annual', '2028-01-01', '2028-12-31', 150000, 201600, 30240000000, '{}', 'manual', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Accruing', 'accrued-2027-01-01', 'Annual', '2027-01-01', '2027-12-31', 90000, 201600, 18144000000, '{}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2026-12-31", "from": "2026-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 72, "roundedUp": false}, "earnedTo": "2026-12-31", "seniority": {"days": 18, "years": 7}, "attendance": {"days": 9, "rule": "by-month", "absent": 61, "excluded": 0, "scheduled": 245}, "earnedFrom": "2026-01-01"}', false, false);
INSERT INTO public.permits VALUES ('Office', 'overtime-01a2cb5e-ade8-733d-a640-e49e06355f60', 'Compensatory', '2027-04-12', '2028-04-11', 7500, 201600, 1512000000, '{}', 'overtime', false, NULL, NULL, NULL, false, false);
INSERT INTO public.permits VALUES ('Waiting', 'accrued-2026-01-01', 'Annual', '2026-01-01', '2026-12-31', 170000, 201600, 34272000000, '{}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2025-12-31", "from": "2025-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 136, "roundedUp": false}, "earnedTo": "2025-12-31", "seniority": {"days": 17, "years": 6}, "attendance": {"days": 17, "rule": "full", "absent": 0, "excluded": 0, "scheduled": null}, "earnedFrom": "2025-01-01"}', false, false);
INSERT INTO public.permits VALUES ('Waiting', 'accrued-2027-01-01', 'Annual', '2027-01-01', '2027-12-31', 180000, 201600, 36288000000, '{}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2026-12-31", "from": "2026-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 144, "roundedUp": false}, "earnedTo": "2026-12-31", "seniority": {"days": 18, "years": 7}, "attendance": {"days": 18, "rule": "full", "absent": 0, "excluded": 0, "scheduled": null}, "earnedFrom": "2026-01-01"}', false, false);
INSERT INTO public.permits VALUES ('Waiting', 'accrued-2028-01-01', 'Annual', '2028-01-01', '2028-12-31', 180000, 201600, 36288000000, '{}', 'yearly', false, NULL, NULL, '{"hours": {"parts": [{"to": "2027-12-31", "from": "2027-01-01", "hoursADay": 8, "weeklyHours": 40}], "total": 144, "roundedUp": false}, "earnedTo": "2027-12-31", "seniority": {"days": 18, "years": 8}, "attendance": {"days": 18, "rule": "full", "absent": 0, "excluded": 0, "scheduled": null}, "earnedFrom": "2027-01-01"}', false, false);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac3f-77cb-af46-ffcec4254abc', 1, 13, 'InApproval', 20000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac3f-77cb-af46-ffcec4254abc', 2, 14, 'Approved', 20000, '{"ref": "01a2cb5e-ac4d-757a-9ee3-b6b24709ac1f", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 1, 15, 'InApproval', 40000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 2, 16, 'Approved', 40000, '{"ref": "01a2cb5e-ac66-756e-943a-2a900a3e5c0a", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 3, 17, 'Approved', 30000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', '["2027-06-15"]');
INSERT INTO public.plan_history VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 4, 18, 'Approved', 20000, '{"by": "admin key", "code": "holiday-change"}', NULL, '2027-01-04 03:00:00+00', '["2027-06-14"]');
INSERT INTO public.plan_history VALUES ('01a2cb5e-acad-730f-a585-65c54f8b39e5', 1, 19, 'InApproval', 10000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-acbd-772a-9e16-ddb279f2a2ee', 1, 20, 'InApproval', 10000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-acad-730f-a585-65c54f8b39e5', 2, 21, 'Rejected', 10000, '{"ref": "01a2cb5e-acc5-7322-bef5-67b9636ad758", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-acbd-772a-9e16-ddb279f2a2ee', 2, 22, 'Rejected', 10000, '{"ref": "01a2cb5e-accc-713a-bcac-4224c57d15c4", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-acbd-772a-9e16-ddb279f2a2ee', 3, 23, 'Approved', 10000, '{"by": "admin key", "ref": "01a2cb5e-ace0-7581-8b7a-a4f7c8da35ab", "code": "applied-message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ad55-7270-af88-9d095913fd64', 1, 24, 'InApproval', 20000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ad55-7270-af88-9d095913fd64', 2, 25, 'Approved', 20000, '{"ref": "01a2cb5e-ad65-74a6-93f2-e8c3e1e996a6", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ad77-729e-a4ec-b9ebb3aa37b7', 1, 26, 'InApproval', 30000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-adcf-71fc-ae73-79577bc76bb8', 1, 31, 'InApproval', 610000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-adcf-71fc-ae73-79577bc76bb8', 2, 32, 'Approved', 610000, '{"ref": "01a2cb5e-add9-7306-a5e7-0a6394f46f84", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ade8-733d-a640-e49e06355f60', 1, 33, 'InApproval', 240, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ade8-733d-a640-e49e06355f60', 2, 34, 'Approved', 240, '{"ref": "01a2cb5e-adef-70a5-9c87-9f3f288fec0f", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ae1e-7159-a6db-54fca53a5b88', 1, 36, 'InApproval', 20000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ae1e-7159-a6db-54fca53a5b88', 2, 37, 'Approved', 20000, '{"ref": "01a2cb5e-ae27-7248-bef5-5a435b0d2da4", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ae3c-746e-8ed3-825ec6974121', 1, 38, 'Planned', 2, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ae4d-760d-8ee4-65fd94687dd3', 1, 39, 'Approved', 10000, '{"by": "admin key", "code": "company-day"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec', 1, 40, 'Approved', 10000, '{"by": "admin key", "code": "company-day"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af23-7328-b1f2-0fb1f9b136ea', 1, 46, 'InApproval', 30000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af23-7328-b1f2-0fb1f9b136ea', 2, 47, 'Approved', 30000, '{"ref": "01a2cb5e-af2f-7109-af96-5d0e9afc8682", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af3a-731d-9a9b-6d197d8d60b5', 1, 48, 'InApproval', 10000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af3a-731d-9a9b-6d197d8d60b5', 2, 49, 'Approved', 10000, '{"ref": "01a2cb5e-af45-76f9-8204-9c281d736b92", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af50-7580-8375-edbbbd509122', 1, 50, 'InApproval', 610000, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af50-7580-8375-edbbbd509122', 2, 51, 'Approved', 610000, '{"ref": "01a2cb5e-af58-7467-8b98-c54c2a77d5dd", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af61-759a-9fd8-37c5c72b6345', 1, 52, 'InApproval', 240, '{"by": "admin key", "code": "caller"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plan_history VALUES ('01a2cb5e-af61-759a-9fd8-37c5c72b6345', 2, 53, 'Approved', 240, '{"ref": "01a2cb5e-af68-73e8-bb12-a29f77cddf6d", "code": "message"}', NULL, '2027-01-04 03:00:00+00', NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ac3f-77cb-af46-ffcec4254abc', 'leave-plan', 'Uneven', '2026-04-06', '2026-04-08', '{"days": [{"date": "2026-04-06", "units": 10000, "worth": 2016000000}, {"date": "2026-04-08", "units": 10000, "worth": 504000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'UNEVEN', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ae1e-7159-a6db-54fca53a5b88', 'leave-plan', 'Leaver', '2027-03-08', '2027-03-09', '{"days": [{"date": "2027-03-08", "units": 10000, "worth": 2016000000}, {"date": "2027-03-09", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'ADVANCE', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ac5f-745a-b94a-2edd13b6bfa4', 'leave-plan', 'Office', '2027-06-11', '2027-06-16', '{"days": [{"date": "2027-06-11", "units": 10000, "worth": 2016000000}, {"date": "2027-06-16", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": ["2027-06-15"], "startTime": null, "returnedDates": ["2027-06-15"]}', '여행', 'Approved', 4, 'SHORTENED', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-acad-730f-a585-65c54f8b39e5', 'leave-plan', 'Office', '2027-03-08', '2027-03-08', '{"days": [{"date": "2027-03-08", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Rejected', 2, 'CONFLICT', NULL, NULL, NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-acbd-772a-9e16-ddb279f2a2ee', 'leave-plan', 'Office', '2027-03-09', '2027-03-09', '{"days": [{"date": "2027-03-09", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 3, 'OVERRULED', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ad55-7270-af88-9d095913fd64', 'leave-plan', 'Office', '2027-09-06', '2027-09-07', '{"days": [{"date": "2027-09-06", "units": 10000, "worth": 2016000000}, {"date": "2027-09-07", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'CHANGED', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ad77-729e-a4ec-b9ebb3aa37b7', 'leave-plan', 'Office', '2027-09-07', '2027-09-09', '{"days": [{"date": "2027-09-07", "units": 10000, "worth": 2016000000}, {"date": "2027-09-08", "units": 10000, "worth": 2016000000}, {"date": "2027-09-09", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'InApproval', 1, 'CHANGE', NULL, NULL, NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', '01a2cb5e-ad55-7270-af88-9d095913fd64', NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-adcf-71fc-ae73-79577bc76bb8', 'leave-plan', 'Accruing', '2026-03-01', '2026-05-31', '{"days": [{"date": "2026-03-03", "units": 10000, "worth": 2016000000}, {"date": "2026-03-04", "units": 10000, "worth": 2016000000}, {"date": "2026-03-05", "units": 10000, "worth": 2016000000}, {"date": "2026-03-06", "units": 10000, "worth": 2016000000}, {"date": "2026-03-09", "units": 10000, "worth": 2016000000}, {"date": "2026-03-10", "units": 10000, "worth": 2016000000}, {"date": "2026-03-11", "units": 10000, "worth": 2016000000}, {"date": "2026-03-12", "units": 10000, "worth": 2016000000}, {"date": "2026-03-13", "units": 10000, "worth": 2016000000}, {"date": "2026-03-16", "units": 10000, "worth": 2016000000}, {"date": "2026-03-17", "units": 10000, "worth": 2016000000}, {"date": "2026-03-18", "units": 10000, "worth": 2016000000}, {"date": "2026-03-19", "units": 10000, "worth": 2016000000}, {"date": "2026-03-20", "units": 10000, "worth": 2016000000}, {"date": "2026-03-23", "units": 10000, "worth": 2016000000}, {"date": "2026-03-24", "units": 10000, "worth": 2016000000}, {"date": "2026-03-25", "units": 10000, "worth": 2016000000}, {"date": "2026-03-26", "units": 10000, "worth": 2016000000}, {"date": "2026-03-27", "units": 10000, "worth": 2016000000}, {"date": "2026-03-30", "units": 10000, "worth": 2016000000}, {"date": "2026-03-31", "units": 10000, "worth": 2016000000}, {"date": "2026-04-01", "units": 10000, "worth": 2016000000}, {"date": "2026-04-02", "units": 10000, "worth": 2016000000}, {"date": "2026-04-03", "units": 10000, "worth": 2016000000}, {"date": "2026-04-06", "units": 10000, "worth": 2016000000}, {"date": "2026-04-07", "units": 10000, "worth": 2016000000}, {"date": "2026-04-08", "units": 10000, "worth": 2016000000}, {"date": "2026-04-09", "units": 10000, "worth": 2016000000}, {"date": "2026-04-10", "units": 10000, "worth": 2016000000}, {"date": "2026-04-13", "units": 10000, "worth": 2016000000}, {"date": "2026-04-14", "units": 10000, "worth": 2016000000}, {"date": "2026-04-15", "units": 10000, "worth": 2016000000}, {"date": "2026-04-16", "units": 10000, "worth": 2016000000}, {"date": "2026-04-17", "units": 10000, "worth": 2016000000}, {"date": "2026-04-20", "units": 10000, "worth": 2016000000}, {"date": "2026-04-21", "units": 10000, "worth": 2016000000}, {"date": "2026-04-22", "units": 10000, "worth": 2016000000}, {"date": "2026-04-23", "units": 10000, "worth": 2016000000}, {"date": "2026-04-24", "units": 10000, "worth": 2016000000}, {"date": "2026-04-27", "units": 10000, "worth": 2016000000}, {"date": "2026-04-28", "units": 10000, "worth": 2016000000}, {"date": "2026-04-29", "units": 10000, "worth": 2016000000}, {"date": "2026-04-30", "units": 10000, "worth": 2016000000}, {"date": "2026-05-04", "units": 10000, "worth": 2016000000}, {"date": "2026-05-06", "units": 10000, "worth": 2016000000}, {"date": "2026-05-07", "units": 10000, "worth": 2016000000}, {"date": "2026-05-08", "units": 10000, "worth": 2016000000}, {"date": "2026-05-11", "units": 10000, "worth": 2016000000}, {"date": "2026-05-12", "units": 10000, "worth": 2016000000}, {"date": "2026-05-13", "units": 10000, "worth": 2016000000}, {"date": "2026-05-14", "units": 10000, "worth": 2016000000}, {"date": "2026-05-15", "units": 10000, "worth": 2016000000}, {"date": "2026-05-18", "units": 10000, "worth": 2016000000}, {"date": "2026-05-19", "units": 10000, "worth": 2016000000}, {"date": "2026-05-20", "units": 10000, "worth": 2016000000}, {"date": "2026-05-21", "units": 10000, "worth": 2016000000}, {"date": "2026-05-22", "units": 10000, "worth": 2016000000}, {"date": "2026-05-26", "units": 10000, "worth": 2016000000}, {"date": "2026-05-27", "units": 10000, "worth": 2016000000}, {"date": "2026-05-28", "units": 10000, "worth": 2016000000}, {"date": "2026-05-29", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Absent", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'ABSENT', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ade8-733d-a640-e49e06355f60', 'overtime-plan', 'Office', '2027-04-12', '2027-04-12', '{"rates": "kr", "endTime": "22:00", "outside": [[1080, 1320]], "startTime": "18:00", "breakMinutes": 0, "compensation": "leave"}', NULL, 'Approved', 2, 'OVERTIME', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ae3c-746e-8ed3-825ec6974121', 'trip-plan', 'Office', '2027-04-05', '2027-04-06', '{"destination": "부산"}', NULL, 'Planned', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ae4d-760d-8ee4-65fd94687dd3', 'leave-plan', 'Departed', '2026-06-01', '2026-06-01', '{"days": [{"date": "2026-06-01", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Unpaid", "skipDates": [], "startTime": null}', NULL, 'Approved', 1, NULL, NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-ae4d-760d-8ee4-6ac5e22bc1ec', 'leave-plan', 'Office', '2026-06-01', '2026-06-01', '{"days": [{"date": "2026-06-01", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Unpaid", "skipDates": [], "startTime": null}', NULL, 'Approved', 1, NULL, NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-af23-7328-b1f2-0fb1f9b136ea', 'leave-plan', 'Waiting', '2027-11-08', '2027-11-10', '{"days": [{"date": "2027-11-08", "units": 10000, "worth": 2016000000}, {"date": "2027-11-09", "units": 10000, "worth": 2016000000}, {"date": "2027-11-10", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'GAINS-A-HOLIDAY', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-af3a-731d-9a9b-6d197d8d60b5', 'leave-plan', 'Waiting', '2027-11-16', '2027-11-17', '{"days": [{"date": "2027-11-16", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'LOSES-A-HOLIDAY', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-af50-7580-8375-edbbbd509122', 'leave-plan', 'Waiting', '2026-03-01', '2026-05-31', '{"days": [{"date": "2026-03-03", "units": 10000, "worth": 2016000000}, {"date": "2026-03-04", "units": 10000, "worth": 2016000000}, {"date": "2026-03-05", "units": 10000, "worth": 2016000000}, {"date": "2026-03-06", "units": 10000, "worth": 2016000000}, {"date": "2026-03-09", "units": 10000, "worth": 2016000000}, {"date": "2026-03-10", "units": 10000, "worth": 2016000000}, {"date": "2026-03-11", "units": 10000, "worth": 2016000000}, {"date": "2026-03-12", "units": 10000, "worth": 2016000000}, {"date": "2026-03-13", "units": 10000, "worth": 2016000000}, {"date": "2026-03-16", "units": 10000, "worth": 2016000000}, {"date": "2026-03-17", "units": 10000, "worth": 2016000000}, {"date": "2026-03-18", "units": 10000, "worth": 2016000000}, {"date": "2026-03-19", "units": 10000, "worth": 2016000000}, {"date": "2026-03-20", "units": 10000, "worth": 2016000000}, {"date": "2026-03-23", "units": 10000, "worth": 2016000000}, {"date": "2026-03-24", "units": 10000, "worth": 2016000000}, {"date": "2026-03-25", "units": 10000, "worth": 2016000000}, {"date": "2026-03-26", "units": 10000, "worth": 2016000000}, {"date": "2026-03-27", "units": 10000, "worth": 2016000000}, {"date": "2026-03-30", "units": 10000, "worth": 2016000000}, {"date": "2026-03-31", "units": 10000, "worth": 2016000000}, {"date": "2026-04-01", "units": 10000, "worth": 2016000000}, {"date": "2026-04-02", "units": 10000, "worth": 2016000000}, {"date": "2026-04-03", "units": 10000, "worth": 2016000000}, {"date": "2026-04-06", "units": 10000, "worth": 2016000000}, {"date": "2026-04-07", "units": 10000, "worth": 2016000000}, {"date": "2026-04-08", "units": 10000, "worth": 2016000000}, {"date": "2026-04-09", "units": 10000, "worth": 2016000000}, {"date": "2026-04-10", "units": 10000, "worth": 2016000000}, {"date": "2026-04-13", "units": 10000, "worth": 2016000000}, {"date": "2026-04-14", "units": 10000, "worth": 2016000000}, {"date": "2026-04-15", "units": 10000, "worth": 2016000000}, {"date": "2026-04-16", "units": 10000, "worth": 2016000000}, {"date": "2026-04-17", "units": 10000, "worth": 2016000000}, {"date": "2026-04-20", "units": 10000, "worth": 2016000000}, {"date": "2026-04-21", "units": 10000, "worth": 2016000000}, {"date": "2026-04-22", "units": 10000, "worth": 2016000000}, {"date": "2026-04-23", "units": 10000, "worth": 2016000000}, {"date": "2026-04-24", "units": 10000, "worth": 2016000000}, {"date": "2026-04-27", "units": 10000, "worth": 2016000000}, {"date": "2026-04-28", "units": 10000, "worth": 2016000000}, {"date": "2026-04-29", "units": 10000, "worth": 2016000000}, {"date": "2026-04-30", "units": 10000, "worth": 2016000000}, {"date": "2026-05-04", "units": 10000, "worth": 2016000000}, {"date": "2026-05-06", "units": 10000, "worth": 2016000000}, {"date": "2026-05-07", "units": 10000, "worth": 2016000000}, {"date": "2026-05-08", "units": 10000, "worth": 2016000000}, {"date": "2026-05-11", "units": 10000, "worth": 2016000000}, {"date": "2026-05-12", "units": 10000, "worth": 2016000000}, {"date": "2026-05-13", "units": 10000, "worth": 2016000000}, {"date": "2026-05-14", "units": 10000, "worth": 2016000000}, {"date": "2026-05-15", "units": 10000, "worth": 2016000000}, {"date": "2026-05-18", "units": 10000, "worth": 2016000000}, {"date": "2026-05-19", "units": 10000, "worth": 2016000000}, {"date": "2026-05-20", "units": 10000, "worth": 2016000000}, {"date": "2026-05-21", "units": 10000, "worth": 2016000000}, {"date": "2026-05-22", "units": 10000, "worth": 2016000000}, {"date": "2026-05-26", "units": 10000, "worth": 2016000000}, {"date": "2026-05-27", "units": 10000, "worth": 2016000000}, {"date": "2026-05-28", "units": 10000, "worth": 2016000000}, {"date": "2026-05-29", "units": 10000, "worth": 2016000000}], "endTime": null, "leaveType": "Absent", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'ABSENT-WAITING', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
INSERT INTO public.plans VALUES ('01a2cb5e-af61-759a-9fd8-37c5c72b6345', 'overtime-plan', 'Waiting', '2027-04-12', '2027-04-12', '{"rates": "kr", "endTime": "22:00", "outside": [[1080, 1320]], "startTime": "18:00", "breakMinutes": 0, "compensation": "leave"}', NULL, 'Approved', 2, 'OVERTIME-WAITING', NULL, '2027-01-04 03:00:00+00', NULL, NULL, NULL, '2027-01-04 03:00:00+00', '2027-01-04 03:00:00+00', NULL, NULL, NULL);
SELECT pg_catalog.setval('public.approval_messages_arrival_seq', 19, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 31, true);
SELECT pg_catalog.setval('public.plan_history_entry_seq', 53, true);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accrual_states
    ADD CONSTRAINT accrual_states_pkey PRIMARY KEY ("employeeId");
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approval_messages
    ADD CONSTRAINT approval_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT bookings_no_overlap EXCLUDE USING gist ("employeeId" WITH =, minutes WITH &&, lanes WITH &&, holder WITH <>);
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY ("planId");
ALTER TABLE ONLY public.calendar_feeds
    ADD CONSTRAINT calendar_feeds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.counted_years
    ADD CONSTRAINT counted_years_pkey PRIMARY KEY (region, year);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY ("documentId");
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY ("tokenHash");
ALTER TABLE ONLY public.employee_names
    ADD CONSTRAINT employee_names_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.employees
    ADD CONSTRAINT employees_pkey PRIMARY KEY ("employeeId");
ALTER TABLE ONLY public.erased_documents
    ADD CONSTRAINT erased_documents_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.erased_names
    ADD CONSTRAINT erased_names_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.holiday_changes
    ADD CONSTRAINT holiday_changes_pkey PRIMARY KEY (region, date);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller, key);
ALTER TABLE ONLY public.imported_years
    ADD CONSTRAINT imported_years_pkey PRIMARY KEY (region, year);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leave_notices
    ADD CONSTRAINT leave_notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leave_type_sets
    ADD CONSTRAINT leave_type_sets_pkey PRIMARY KEY (region);
ALTER TABLE ONLY public.leave_types
    ADD CONSTRAINT leave_types_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.notice_receipts
    ADD CONSTRAINT notice_receipts_pkey PRIMARY KEY ("noticeId");
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.overdrafts
    ADD CONSTRAINT overdrafts_pkey PRIMARY KEY ("employeeId", "leaveType");
ALTER TABLE ONLY public.permit_entries
    ADD CONSTRAINT permit_entries_pkey PRIMARY KEY (entry);
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY ("employeeId", name);
ALTER TABLE ONLY public.plan_history
    ADD CONSTRAINT plan_history_pkey PRIMARY KEY ("planId", version);
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);
CREATE INDEX "accrual_states_derivedOn_idx" ON public.accrual_states USING btree ("derivedOn");
CREATE INDEX "accrual_states_nextDue_idx" ON public.accrual_states USING btree ("nextDue");
CREATE UNIQUE INDEX api_keys_hash_key ON public.api_keys USING btree (hash);
CREATE INDEX approval_messages_awaiting_original ON public.approval_messages USING btree (original) WHERE ((original IS NOT NULL) AND (outcome = 'conflict'::public."MessageOutcome"));
CREATE INDEX approval_messages_by_arrival ON public.approval_messages USING btree ("documentId", arrival) WHERE (outcome <> 'applied'::public."MessageOutcome");
CREATE INDEX approval_messages_carrying ON public.approval_messages USING btree ("documentId") WHERE ((request IS NOT NULL) AND (outcome <> 'applied'::public."MessageOutcome"));
CREATE UNIQUE INDEX "approval_messages_documentId_identity_key" ON public.approval_messages USING btree ("documentId", identity);
CREATE INDEX approval_messages_not_applied ON public.approval_messages USING btree (outcome, id) WHERE (outcome <> 'applied'::public."MessageOutcome");
CREATE UNIQUE INDEX calendar_feeds_hash_key ON public.calendar_feeds USING btree (hash);
CREATE UNIQUE INDEX "drafts_documentId_key" ON public.drafts USING btree ("documentId");
CREATE INDEX "drafts_planId_idx" ON public.drafts USING btree ("planId");
CREATE INDEX "employee_names_employeeId_idx" ON public.employee_names USING btree ("employeeId");
CREATE INDEX employees_team_idx ON public.employees USING btree (team);
CREATE INDEX "idempotency_keys_createdAt_idx" ON public.idempotency_keys USING btree ("createdAt");
CREATE INDEX jobs_failing ON public.jobs USING btree (id) WHERE (attempts > 0);
CREATE UNIQUE INDEX jobs_kind_key_key ON public.jobs USING btree (kind, key);
CREATE INDEX "jobs_kind_nextAttemptAt_idx" ON public.jobs USING btree (kind, "nextAttemptAt");
CREATE INDEX jobs_of_plan ON public.jobs USING btree ("planId") WHERE ("planId" IS NOT NULL);
CREATE UNIQUE INDEX leave_notices_once ON public.leave_notices USING btree ("employeeId", "validTo", covers, step);
CREATE UNIQUE INDEX "outbox_lastPosition_key" ON public.outbox USING btree ("lastPosition");
CREATE INDEX outbox_unplaced ON public.outbox USING btree (id) WHERE ("lastPosition" IS NULL);
CREATE INDEX "permit_entries_employeeId_permit_idx" ON public.permit_entries USING btree ("employeeId", permit);
CREATE UNIQUE INDEX "plans_approvalId_key" ON public.plans USING btree ("approvalId");
CREATE INDEX plans_by_target ON public.plans USING btree ("targetId") WHERE ("targetId" IS NOT NULL);
CREATE INDEX "plans_employeeId_endDate_idx" ON public.plans USING btree ("employeeId", "endDate");
CREATE INDEX plans_kind_status_id_idx ON public.plans USING btree (kind, status, id);
CREATE UNIQUE INDEX plans_one_waiting_request ON public.plans USING btree ("targetId") WHERE (("targetId" IS NOT NULL) AND (status = ANY (ARRAY['Planned'::public."PlanStatus", 'Drafting'::public."PlanStatus", 'InApproval'::public."PlanStatus"])));
CREATE INDEX plans_targeting_by_document ON public.plans USING btree ("approvalId") WHERE ("targetId" IS NOT NULL);
CREATE INDEX "sessions_expiresAt_idx" ON public.sessions USING btree ("expiresAt");
CREATE TRIGGER leave_notices_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.leave_notices FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER notice_receipts_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.notice_receipts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.api_keys FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.approval_messages FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.bookings FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.calendar_feeds FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.documents FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.employees FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.feed FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.holiday_changes FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.idempotency_keys FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.imported_years FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.leave_types FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.outbox FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.permit_entries FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.permits FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.plan_history FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER old_release BEFORE INSERT OR DELETE OR UPDATE ON public.plans FOR EACH STATEMENT WHEN ((current_setting('application_name'::text) = ANY (ARRAY['leavebook'::text, 'leavebook bulk'::text]))) EXECUTE FUNCTION public.refuse_old_release();
CREATE TRIGGER permit_entries_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.permit_entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER plan_history_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.plan_history FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT "bookings_planId_fkey" FOREIGN KEY ("planId") REFERENCES public.plans(id) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.employee_names
    ADD CONSTRAINT "employee_names_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES public.employees("employeeId") ON UPDATE RESTRICT ON DELETE CASCADE;
ALTER TABLE ONLY public.permit_entries
    ADD CONSTRAINT "permit_entries_employeeId_permit_fkey" FOREIGN KEY ("employeeId", permit) REFERENCES public.permits("employeeId", name) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT "permits_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES public.employees("employeeId") ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT "permits_leaveType_fkey" FOREIGN KEY ("leaveType") REFERENCES public.leave_types(name) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT "plans_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES public.employees("employeeId") ON UPDATE RESTRICT ON DELETE RESTRICT;
