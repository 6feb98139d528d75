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
CREATE TYPE public."CallAction" AS ENUM (
    'create',
    'recheck',
    'withdraw',
    'reconcile'
);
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
    'carry'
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
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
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
CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    "employeeId" text,
    hash text NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "revokedAt" timestamp(3) with time zone
);
CREATE TABLE public.approval_calls (
    id uuid NOT NULL,
    "planId" uuid NOT NULL,
    action public."CallAction" NOT NULL,
    "documentId" text NOT NULL COLLATE pg_catalog."C",
    sends integer NOT NULL,
    seen text[],
    attempts integer NOT NULL,
    "lastError" text,
    "nextAttemptAt" timestamp(3) with time zone NOT NULL,
    "leaseHolder" uuid,
    "leaseUntil" timestamp(3) with time zone,
    "createdAt" timestamp(3) with time zone NOT NULL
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
    reason text,
    deliveries integer NOT NULL,
    "receivedAt" timestamp(3) with time zone NOT NULL,
    "handledAt" timestamp(3) with time zone,
    body bytea NOT NULL
);
CREATE TABLE public.bookings (
    "planId" uuid NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    lanes int4range NOT NULL,
    minutes int4multirange NOT NULL
);
CREATE TABLE public.calendar_feeds (
    id uuid NOT NULL,
    hash text NOT NULL,
    "employeeId" text,
    team text,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    CONSTRAINT calendar_feeds_one_subject CHECK ((("employeeId" IS NULL) <> (team IS NULL)))
);
CREATE TABLE public.documents (
    "documentId" text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.employees (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    name text,
    team text,
    region text NOT NULL,
    "hiredOn" date,
    "lastWorkingDay" date,
    "workWeek" jsonb,
    accrual text,
    "accrualFrom" date,
    "weekHistory" jsonb,
    CONSTRAINT employees_hired_before_leaving CHECK (("hiredOn" <= "lastWorkingDay"))
);
CREATE TABLE public.feed (
    id integer NOT NULL,
    head bigint NOT NULL,
    published bigint NOT NULL,
    expired bigint NOT NULL,
    "leaseHolder" text,
    "leaseUntil" timestamp(3) with time zone,
    CONSTRAINT feed_has_one_row CHECK ((id = 1))
);
CREATE TABLE public.holiday_changes (
    region text NOT NULL,
    date date NOT NULL,
    name text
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
CREATE TABLE public.leave_types (
    name text NOT NULL COLLATE pg_catalog."C",
    "needsBalance" boolean NOT NULL,
    counts text NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    count integer NOT NULL,
    "lastPosition" bigint,
    "createdAt" timestamp(3) with time zone NOT NULL,
    events text NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN events SET STORAGE EXTERNAL;
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.permit_entries (
    entry bigint NOT NULL,
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    permit text NOT NULL COLLATE pg_catalog."C",
    "leaveType" text NOT NULL,
    kind public."PermitEntryKind" NOT NULL,
    units integer NOT NULL,
    reason text,
    cause text NOT NULL,
    at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.permits (
    "employeeId" text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    "leaveType" text NOT NULL COLLATE pg_catalog."C",
    "validFrom" date NOT NULL,
    "validTo" date NOT NULL,
    units integer NOT NULL,
    adjusted integer NOT NULL,
    CONSTRAINT permits_dates_in_order CHECK (("validFrom" <= "validTo")),
    CONSTRAINT permits_not_negative CHECK (((units >= 0) AND ((units + adjusted) >= 0)))
);
CREATE TABLE public.plan_history (
    "planId" uuid NOT NULL,
    version integer NOT NULL,
    entry bigint NOT NULL,
    status public."PlanStatus" NOT NULL,
    amount integer NOT NULL,
    cause text NOT NULL,
    reason text,
    at timestamp(3) with time zone NOT NULL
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
    CONSTRAINT plans_dates_in_order CHECK (("startDate" <= "endDate"))
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.plan_history ALTER COLUMN entry SET DEFAULT nextval('public.plan_history_entry_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('7aa37ee9-34d4-4226-b40a-90b2f6e96d22', 'bcb274782d9fca36b6838055907eab7107c5867839fca2c146683ad8178e76ad', '2026-12-31 04:22:15.861642+00', '20261231000000_init', NULL, NULL, '2026-12-31 04:22:15.861642+00', 1);
INSERT INTO public.api_keys VALUES ('01a2ca55-97f2-709b-b6e1-a7e00a7c5c99', 'reader', 'reader', NULL, 'eATyvWMuJ6Evxc3cNR5w7V9IHPYE52V+qOYS7GUWge4=', '2026-12-31 04:22:16.877+00', NULL);
INSERT INTO public.approval_messages VALUES ('01a2ca55-96cf-719c-aa74-fb7c40bde04c', 'UNEVEN', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', NULL, 1, '2026-12-31 04:22:16.526+00', NULL, '\x7b22646f63756d656e744964223a22554e4556454e222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-96d8-7517-ad27-cd511e9e6f40', 'UNPAID', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', NULL, 1, '2026-12-31 04:22:16.536+00', NULL, '\x7b22646f63756d656e744964223a22554e50414944222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-96e0-767f-b319-479ead18f166', 'SHORTENED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', NULL, 1, '2026-12-31 04:22:16.544+00', NULL, '\x7b22646f63756d656e744964223a2253484f5254454e4544222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-9741-7638-a12c-cce7c7baa4da', 'CONFLICT', 'sjggeWqD+P6GBgFuoSsnlrY+V8BgK9uw2wy2pX6iB3A=', 'Rejected', NULL, NULL, NULL, 'applied', NULL, 1, '2026-12-31 04:22:16.641+00', NULL, '\x7b22646f63756d656e744964223a22434f4e464c494354222c22737461747573223a2252656a6563746564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-974f-72da-b207-5b17e3cd173d', 'OVERRULED', 'sjggeWqD+P6GBgFuoSsnlrY+V8BgK9uw2wy2pX6iB3A=', 'Rejected', NULL, NULL, NULL, 'applied', NULL, 1, '2026-12-31 04:22:16.655+00', NULL, '\x7b22646f63756d656e744964223a224f56455252554c4544222c22737461747573223a2252656a6563746564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-9776-74a7-a7f2-b540fdc7fa00', 'CONFLICT', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'conflict', 'Approved came for a plan that is Rejected', 1, '2026-12-31 04:22:16.694+00', NULL, '\x7b22646f63756d656e744964223a22434f4e464c494354222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-9791-72df-8400-6b5f2ba04c8d', 'OVERRULED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'applied', 'Applied by admin key', 1, '2026-12-31 04:22:16.721+00', '2026-12-31 04:22:16.736+00', '\x7b22646f63756d656e744964223a224f56455252554c4544222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-97b6-735c-972b-d8ab02f7d394', 'EARLY', '8sYrJo1nIM8IHqG5Mwv1cgNFbVMwWN38j1/jo3lGyOw=', 'InProgress', NULL, NULL, NULL, 'ignored', 'A passing state, not a decision', 1, '2026-12-31 04:22:16.758+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22496e50726f6772657373227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-97be-72f9-81d0-143084f54345', 'EARLY', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'parked', 'No plan has this approvalId yet', 1, '2026-12-31 04:22:16.766+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22417070726f766564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-97c9-779a-bf18-5fce006f0f05', 'EARLY', '9ZQqGTyob56lHcu5hEv47dAGdSePFJQYXdgTlaDHyBQ=', 'Escalated', NULL, NULL, NULL, 'invalid', 'The status "Escalated" is not known. Add it to the mapping file and retry, or dismiss the message', 1, '2026-12-31 04:22:16.777+00', NULL, '\x7b22646f63756d656e744964223a224541524c59222c22737461747573223a22457363616c61746564227d');
INSERT INTO public.approval_messages VALUES ('01a2ca55-97d1-74ff-95ca-8392bba5da6b', 'DISMISSED', 'RIgn1/DvDz17PJUri59I1rVU2TKzykjqTtYNFgR6Puk=', 'Approved', NULL, NULL, NULL, 'dismissed', 'Not ours (yet) (parked, dismissed by admin key)', 1, '2026-12-31 04:22:16.785+00', '2026-12-31 04:22:16.802+00', '\x7b22646f63756d656e744964223a224449534d4953534544222c22737461747573223a22417070726f766564227d');
INSERT INTO public.bookings VALUES ('01a2ca55-96a1-763b-af69-8e727de99338', 'Uneven', '(,)', '{[29590560,29592000),[29593440,29594880)}');
INSERT INTO public.bookings VALUES ('01a2ca55-96b0-721d-b457-ddf89016ceaa', 'Accruing', '(,)', '{[29017440,29023200),[29026080,29033280),[29036160,29043360),[29046240,29053440),[29056320,29063520),[29066400,29073600),[29076480,29083680),[29086560,29093760),[29096640,29103840),[29109600,29113920),[29116800,29124000),[29126880,29134080),[29136960,29144160),[29147040,29148480),[29149920,29152800),[29157120,29164320),[29167200,29174400),[29177280,29184480),[29187360,29194560),[29197440,29204640),[29207520,29214720),[29217600,29224800),[29227680,29234880),[29237760,29244960),[29247840,29253600),[29257920,29265120),[29268000,29275200),[29278080,29285280),[29288160,29295360),[29298240,29305440),[29308320,29315520),[29318400,29324160),[29334240,29335680),[29338560,29345760),[29348640,29355840),[29358720,29365920)}');
INSERT INTO public.bookings VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 'Office', '(,)', '{[30211200,30212640),[30218400,30219840)}');
INSERT INTO public.bookings VALUES ('01a2ca55-9709-730a-bc10-98a48472e5f7', 'Office', '[2,3)', '{[30125820,30126060)}');
INSERT INTO public.bookings VALUES ('01a2ca55-9719-77a9-84f6-1bc63d0518f2', 'Office', '[1,2)', '{[30114720,30117600)}');
INSERT INTO public.bookings VALUES ('01a2ca55-9737-76bf-9d02-55db5eb02fb7', 'Office', '(,)', '{[30075840,30077280)}');
INSERT INTO public.calendar_feeds VALUES ('01a2ca55-983c-7462-b80f-c9e2fbb15d0f', 'lTNFeyYIOPH6fG5kUVN8KPzcISZ87v8i6wc+S7iSswA=', NULL, '영업', '2026-12-31 04:22:16.893+00');
INSERT INTO public.documents VALUES ('UNEVEN');
INSERT INTO public.documents VALUES ('UNPAID');
INSERT INTO public.documents VALUES ('SHORTENED');
INSERT INTO public.documents VALUES ('CONFLICT');
INSERT INTO public.documents VALUES ('OVERRULED');
INSERT INTO public.documents VALUES ('EARLY');
INSERT INTO public.documents VALUES ('DISMISSED');
INSERT INTO public.employees VALUES ('Office', '사무직', '영업', 'KR', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.employees VALUES ('Uneven', NULL, NULL, 'KR', NULL, NULL, '{"mon": ["09:00-17:00"], "wed": ["09:00-11:00"]}', NULL, NULL, NULL);
INSERT INTO public.employees VALUES ('Accruing', NULL, NULL, 'KR', '2020-01-01', NULL, NULL, 'kr-fiscal-year', '2026-01-01', '[{"from": "2026-12-31", "week": {"fri": ["09:00-12:00", "13:00-18:00"], "mon": ["09:00-12:00", "13:00-18:00"], "thu": ["09:00-12:00", "13:00-18:00"], "tue": ["09:00-12:00", "13:00-18:00"], "wed": ["09:00-12:00", "13:00-18:00"]}}]');
INSERT INTO public.feed VALUES (1, 15, 0, 0, NULL, NULL);
INSERT INTO public.holiday_changes VALUES ('KR', '2027-06-14', '창립기념일');
INSERT INTO public.idempotency_keys VALUES ('admin', 'employees/Accruing/permits/accrued-2026-01-01/adjustments', 'AH5GXpVE/K4MLYiayLsOKTx9ahkpbToGtpr1BxGBNCc=', '{"status":201,"body":{"employeeId":"Accruing","name":"accrued-2026-01-01","leaveType":"Annual","validFrom":"2026-01-01","validTo":"2026-12-31","days":17,"granted":15}}', '2026-12-31 04:22:16.426+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'carry-overs', '9I4jgWcyCkjSomJxTOZYTI+r20jTt4ggdhfhQ6tAuoM=', '{"status":200,"body":{"items":[{"employeeId":"Office","days":5}],"next":null}}', '2026-12-31 04:22:16.45+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'leave-plans/01a2ca55-96c0-73b5-a903-d6e787d489de/cancel', 'n3NnuehoWPrwMEi/KaigUBbm/2apXecQeAlyv/Wsr5Q=', '{"status":200,"body":{"id":"01a2ca55-96c0-73b5-a903-d6e787d489de","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":["2027-06-15"],"leaveDays":3,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-16","days":1}],"status":"Approved","version":3,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2026-12-31T04:22:16.544Z","createdAt":"2026-12-31T04:22:16.508Z","rejectReason":null,"reason":"여행"}}', '2026-12-31 04:22:16.551+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'overtime-plans', '9ijMc2inxa786iJHIzhw6+brPPykJDawpzhmS2lmquc=', '{"status":201,"body":{"id":"01a2ca55-9709-730a-bc10-98a48472e5f7","employeeId":"Office","date":"2027-04-12","startTime":"17:00","endTime":"21:00","hours":4,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.584Z","rejectReason":null,"reason":null},"headers":{"Location":"/v1/overtime-plans/01a2ca55-9709-730a-bc10-98a48472e5f7"}}', '2026-12-31 04:22:16.582+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'trip', 'lujbTOO2U4qVExkW7X5f4mHz6Z21w9Hij72DG0I86uQ=', '{"status":201,"body":{"id":"01a2ca55-9719-77a9-84f6-1bc63d0518f2","employeeId":"Office","startDate":"2027-04-05","endDate":"2027-04-06","destination":"부산","tripDays":2,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.600Z","rejectReason":null,"reason":null},"headers":{"Location":"/v1/trip-plans/01a2ca55-9719-77a9-84f6-1bc63d0518f2"}}', '2026-12-31 04:22:16.598+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'approval-events/01a2ca55-9791-72df-8400-6b5f2ba04c8d/apply', 'BLcEeLtoUpp1pltJuHEmfRl7TLOTf6Ip3Lo0bB2+HPw=', '{"status":200,"body":{"id":"01a2ca55-9791-72df-8400-6b5f2ba04c8d","documentId":"OVERRULED","status":"Approved","outcome":"applied","reason":"Applied by admin key","deliveries":1,"receivedAt":"2026-12-31T04:22:16.721Z","planId":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","planKind":"leave-plan","body":"{\"documentId\":\"OVERRULED\",\"status\":\"Approved\"}","bodyBytes":46}}', '2026-12-31 04:22:16.727+00');
INSERT INTO public.idempotency_keys VALUES ('admin', 'approval-events/01a2ca55-97d1-74ff-95ca-8392bba5da6b/dismiss', 'lDbI/ju5KCxK5NHSbF196iW/f3B8Q/NKt80KhNciQdU=', '{"status":200,"body":{"id":"01a2ca55-97d1-74ff-95ca-8392bba5da6b","documentId":"DISMISSED","status":"Approved","outcome":"dismissed","reason":"Not ours (yet) (parked, dismissed by admin key)","deliveries":1,"receivedAt":"2026-12-31T04:22:16.785Z","planId":null,"planKind":null,"body":"{\"documentId\":\"DISMISSED\",\"status\":\"Approved\"}","bodyBytes":46}}', '2026-12-31 04:22:16.795+00');
INSERT INTO public.leave_types VALUES ('Annual', true, 'working-days');
INSERT INTO public.leave_types VALUES ('Compensatory', true, 'working-days');
INSERT INTO public.leave_types VALUES ('Sick', false, 'working-days');
INSERT INTO public.leave_types VALUES ('Unpaid', false, 'working-days');
INSERT INTO public.outbox VALUES (2, 1, 2, '2026-12-31 04:22:16.493+00', '{"specversion":"1.0","id":"d1fd7872-eccd-4d66-9933-049210d0363b","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2ca55-96b0-721d-b457-ddf89016ceaa","time":"2026-12-31T04:22:16.493Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96b0-721d-b457-ddf89016ceaa","employeeId":"Accruing","leaveType":"Unpaid","startDate":"2025-03-01","endDate":"2025-10-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":164,"days":[{"date":"2025-03-04","days":1},{"date":"2025-03-05","days":1},{"date":"2025-03-06","days":1},{"date":"2025-03-07","days":1},{"date":"2025-03-10","days":1},{"date":"2025-03-11","days":1},{"date":"2025-03-12","days":1},{"date":"2025-03-13","days":1},{"date":"2025-03-14","days":1},{"date":"2025-03-17","days":1},{"date":"2025-03-18","days":1},{"date":"2025-03-19","days":1},{"date":"2025-03-20","days":1},{"date":"2025-03-21","days":1},{"date":"2025-03-24","days":1},{"date":"2025-03-25","days":1},{"date":"2025-03-26","days":1},{"date":"2025-03-27","days":1},{"date":"2025-03-28","days":1},{"date":"2025-03-31","days":1},{"date":"2025-04-01","days":1},{"date":"2025-04-02","days":1},{"date":"2025-04-03","days":1},{"date":"2025-04-04","days":1},{"date":"2025-04-07","days":1},{"date":"2025-04-08","days":1},{"date":"2025-04-09","days":1},{"date":"2025-04-10","days":1},{"date":"2025-04-11","days":1},{"date":"2025-04-14","days":1},{"date":"2025-04-15","days":1},{"date":"2025-04-16","days":1},{"date":"2025-04-17","days":1},{"date":"2025-04-18","days":1},{"date":"2025-04-21","days":1},{"date":"2025-04-22","days":1},{"date":"2025-04-23","days":1},{"date":"2025-04-24","days":1},{"date":"2025-04-25","days":1},{"date":"2025-04-28","days":1},{"date":"2025-04-29","days":1},{"date":"2025-04-30","days":1},{"date":"2025-05-01","days":1},{"date":"2025-05-02","days":1},{"date":"2025-05-07","days":1},{"date":"2025-05-08","days":1},{"date":"2025-05-09","days":1},{"date":"2025-05-12","days":1},{"date":"2025-05-13","days":1},{"date":"2025-05-14","days":1},{"date":"2025-05-15","days":1},{"date":"2025-05-16","days":1},{"date":"2025-05-19","days":1},{"date":"2025-05-20","days":1},{"date":"2025-05-21","days":1},{"date":"2025-05-22","days":1},{"date":"2025-05-23","days":1},{"date":"2025-05-26","days":1},{"date":"2025-05-27","days":1},{"date":"2025-05-28","days":1},{"date":"2025-05-29","days":1},{"date":"2025-05-30","days":1},{"date":"2025-06-02","days":1},{"date":"2025-06-04","days":1},{"date":"2025-06-05","days":1},{"date":"2025-06-09","days":1},{"date":"2025-06-10","days":1},{"date":"2025-06-11","days":1},{"date":"2025-06-12","days":1},{"date":"2025-06-13","days":1},{"date":"2025-06-16","days":1},{"date":"2025-06-17","days":1},{"date":"2025-06-18","days":1},{"date":"2025-06-19","days":1},{"date":"2025-06-20","days":1},{"date":"2025-06-23","days":1},{"date":"2025-06-24","days":1},{"date":"2025-06-25","days":1},{"date":"2025-06-26","days":1},{"date":"2025-06-27","days":1},{"date":"2025-06-30","days":1},{"date":"2025-07-01","days":1},{"date":"2025-07-02","days":1},{"date":"2025-07-03","days":1},{"date":"2025-07-04","days":1},{"date":"2025-07-07","days":1},{"date":"2025-07-08","days":1},{"date":"2025-07-09","days":1},{"date":"2025-07-10","days":1},{"date":"2025-07-11","days":1},{"date":"2025-07-14","days":1},{"date":"2025-07-15","days":1},{"date":"2025-07-16","days":1},{"date":"2025-07-17","days":1},{"date":"2025-07-18","days":1},{"date":"2025-07-21","days":1},{"date":"2025-07-22","days":1},{"date":"2025-07-23","days":1},{"date":"2025-07-24","days":1},{"date":"2025-07-25","days":1},{"date":"2025-07-28","days":1},{"date":"2025-07-29","days":1},{"date":"2025-07-30","days":1},{"date":"2025-07-31","days":1},{"date":"2025-08-01","days":1},{"date":"2025-08-04","days":1},{"date":"2025-08-05","days":1},{"date":"2025-08-06","days":1},{"date":"2025-08-07","days":1},{"date":"2025-08-08","days":1},{"date":"2025-08-11","days":1},{"date":"2025-08-12","days":1},{"date":"2025-08-13","days":1},{"date":"2025-08-14","days":1},{"date":"2025-08-18","days":1},{"date":"2025-08-19","days":1},{"date":"2025-08-20","days":1},{"date":"2025-08-21","days":1},{"date":"2025-08-22","days":1},{"date":"2025-08-25","days":1},{"date":"2025-08-26","days":1},{"date":"2025-08-27","days":1},{"date":"2025-08-28","days":1},{"date":"2025-08-29","days":1},{"date":"2025-09-01","days":1},{"date":"2025-09-02","days":1},{"date":"2025-09-03","days":1},{"date":"2025-09-04","days":1},{"date":"2025-09-05","days":1},{"date":"2025-09-08","days":1},{"date":"2025-09-09","days":1},{"date":"2025-09-10","days":1},{"date":"2025-09-11","days":1},{"date":"2025-09-12","days":1},{"date":"2025-09-15","days":1},{"date":"2025-09-16","days":1},{"date":"2025-09-17","days":1},{"date":"2025-09-18","days":1},{"date":"2025-09-19","days":1},{"date":"2025-09-22","days":1},{"date":"2025-09-23","days":1},{"date":"2025-09-24","days":1},{"date":"2025-09-25","days":1},{"date":"2025-09-26","days":1},{"date":"2025-09-29","days":1},{"date":"2025-09-30","days":1},{"date":"2025-10-01","days":1},{"date":"2025-10-02","days":1},{"date":"2025-10-10","days":1},{"date":"2025-10-13","days":1},{"date":"2025-10-14","days":1},{"date":"2025-10-15","days":1},{"date":"2025-10-16","days":1},{"date":"2025-10-17","days":1},{"date":"2025-10-20","days":1},{"date":"2025-10-21","days":1},{"date":"2025-10-22","days":1},{"date":"2025-10-23","days":1},{"date":"2025-10-24","days":1},{"date":"2025-10-27","days":1},{"date":"2025-10-28","days":1},{"date":"2025-10-29","days":1},{"date":"2025-10-30","days":1},{"date":"2025-10-31","days":1}],"status":"InApproval","version":1,"approvalId":"UNPAID","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.493Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (5, 1, 5, '2026-12-31 04:22:16.536+00', '{"specversion":"1.0","id":"ced48374-9820-4f90-b977-bb6afd902cc2","source":"leavebook","type":"leave-plan.approved","subject":"01a2ca55-96b0-721d-b457-ddf89016ceaa","time":"2026-12-31T04:22:16.536Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96b0-721d-b457-ddf89016ceaa","employeeId":"Accruing","leaveType":"Unpaid","startDate":"2025-03-01","endDate":"2025-10-31","startTime":null,"endTime":null,"skipDates":[],"leaveDays":164,"days":[{"date":"2025-03-04","days":1},{"date":"2025-03-05","days":1},{"date":"2025-03-06","days":1},{"date":"2025-03-07","days":1},{"date":"2025-03-10","days":1},{"date":"2025-03-11","days":1},{"date":"2025-03-12","days":1},{"date":"2025-03-13","days":1},{"date":"2025-03-14","days":1},{"date":"2025-03-17","days":1},{"date":"2025-03-18","days":1},{"date":"2025-03-19","days":1},{"date":"2025-03-20","days":1},{"date":"2025-03-21","days":1},{"date":"2025-03-24","days":1},{"date":"2025-03-25","days":1},{"date":"2025-03-26","days":1},{"date":"2025-03-27","days":1},{"date":"2025-03-28","days":1},{"date":"2025-03-31","days":1},{"date":"2025-04-01","days":1},{"date":"2025-04-02","days":1},{"date":"2025-04-03","days":1},{"date":"2025-04-04","days":1},{"date":"2025-04-07","days":1},{"date":"2025-04-08","days":1},{"date":"2025-04-09","days":1},{"date":"2025-04-10","days":1},{"date":"2025-04-11","days":1},{"date":"2025-04-14","days":1},{"date":"2025-04-15","days":1},{"date":"2025-04-16","days":1},{"date":"2025-04-17","days":1},{"date":"2025-04-18","days":1},{"date":"2025-04-21","days":1},{"date":"2025-04-22","days":1},{"date":"2025-04-23","days":1},{"date":"2025-04-24","days":1},{"date":"2025-04-25","days":1},{"date":"2025-04-28","days":1},{"date":"2025-04-29","days":1},{"date":"2025-04-30","days":1},{"date":"2025-05-01","days":1},{"date":"2025-05-02","days":1},{"date":"2025-05-07","days":1},{"date":"2025-05-08","days":1},{"date":"2025-05-09","days":1},{"date":"2025-05-12","days":1},{"date":"2025-05-13","days":1},{"date":"2025-05-14","days":1},{"date":"2025-05-15","days":1},{"date":"2025-05-16","days":1},{"date":"2025-05-19","days":1},{"date":"2025-05-20","days":1},{"date":"2025-05-21","days":1},{"date":"2025-05-22","days":1},{"date":"2025-05-23","days":1},{"date":"2025-05-26","days":1},{"date":"2025-05-27","days":1},{"date":"2025-05-28","days":1},{"date":"2025-05-29","days":1},{"date":"2025-05-30","days":1},{"date":"2025-06-02","days":1},{"date":"2025-06-04","days":1},{"date":"2025-06-05","days":1},{"date":"2025-06-09","days":1},{"date":"2025-06-10","days":1},{"date":"2025-06-11","days":1},{"date":"2025-06-12","days":1},{"date":"2025-06-13","days":1},{"date":"2025-06-16","days":1},{"date":"2025-06-17","days":1},{"date":"2025-06-18","days":1},{"date":"2025-06-19","days":1},{"date":"2025-06-20","days":1},{"date":"2025-06-23","days":1},{"date":"2025-06-24","days":1},{"date":"2025-06-25","days":1},{"date":"2025-06-26","days":1},{"date":"2025-06-27","days":1},{"date":"2025-06-30","days":1},{"date":"2025-07-01","days":1},{"date":"2025-07-02","days":1},{"date":"2025-07-03","days":1},{"date":"2025-07-04","days":1},{"date":"2025-07-07","days":1},{"date":"2025-07-08","days":1},{"date":"2025-07-09","days":1},{"date":"2025-07-10","days":1},{"date":"2025-07-11","days":1},{"date":"2025-07-14","days":1},{"date":"2025-07-15","days":1},{"date":"2025-07-16","days":1},{"date":"2025-07-17","days":1},{"date":"2025-07-18","days":1},{"date":"2025-07-21","days":1},{"date":"2025-07-22","days":1},{"date":"2025-07-23","days":1},{"date":"2025-07-24","days":1},{"date":"2025-07-25","days":1},{"date":"2025-07-28","days":1},{"date":"2025-07-29","days":1},{"date":"2025-07-30","days":1},{"date":"2025-07-31","days":1},{"date":"2025-08-01","days":1},{"date":"2025-08-04","days":1},{"date":"2025-08-05","days":1},{"date":"2025-08-06","days":1},{"date":"2025-08-07","days":1},{"date":"2025-08-08","days":1},{"date":"2025-08-11","days":1},{"date":"2025-08-12","days":1},{"date":"2025-08-13","days":1},{"date":"2025-08-14","days":1},{"date":"2025-08-18","days":1},{"date":"2025-08-19","days":1},{"date":"2025-08-20","days":1},{"date":"2025-08-21","days":1},{"date":"2025-08-22","days":1},{"date":"2025-08-25","days":1},{"date":"2025-08-26","days":1},{"date":"2025-08-27","days":1},{"date":"2025-08-28","days":1},{"date":"2025-08-29","days":1},{"date":"2025-09-01","days":1},{"date":"2025-09-02","days":1},{"date":"2025-09-03","days":1},{"date":"2025-09-04","days":1},{"date":"2025-09-05","days":1},{"date":"2025-09-08","days":1},{"date":"2025-09-09","days":1},{"date":"2025-09-10","days":1},{"date":"2025-09-11","days":1},{"date":"2025-09-12","days":1},{"date":"2025-09-15","days":1},{"date":"2025-09-16","days":1},{"date":"2025-09-17","days":1},{"date":"2025-09-18","days":1},{"date":"2025-09-19","days":1},{"date":"2025-09-22","days":1},{"date":"2025-09-23","days":1},{"date":"2025-09-24","days":1},{"date":"2025-09-25","days":1},{"date":"2025-09-26","days":1},{"date":"2025-09-29","days":1},{"date":"2025-09-30","days":1},{"date":"2025-10-01","days":1},{"date":"2025-10-02","days":1},{"date":"2025-10-10","days":1},{"date":"2025-10-13","days":1},{"date":"2025-10-14","days":1},{"date":"2025-10-15","days":1},{"date":"2025-10-16","days":1},{"date":"2025-10-17","days":1},{"date":"2025-10-20","days":1},{"date":"2025-10-21","days":1},{"date":"2025-10-22","days":1},{"date":"2025-10-23","days":1},{"date":"2025-10-24","days":1},{"date":"2025-10-27","days":1},{"date":"2025-10-28","days":1},{"date":"2025-10-29","days":1},{"date":"2025-10-30","days":1},{"date":"2025-10-31","days":1}],"status":"Approved","version":2,"approvalId":"UNPAID","approverId":null,"approvedTime":"2026-12-31T04:22:16.536Z","createdAt":"2026-12-31T04:22:16.493Z","previousStatus":"InApproval","cause":"message 01a2ca55-96d8-7517-ad27-cd511e9e6f40"}}');
INSERT INTO public.outbox VALUES (1, 1, 1, '2026-12-31 04:22:16.477+00', '{"specversion":"1.0","id":"cf1d0d10-c822-436f-abff-79b1bcb6dfe6","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2ca55-96a1-763b-af69-8e727de99338","time":"2026-12-31T04:22:16.477Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96a1-763b-af69-8e727de99338","employeeId":"Uneven","leaveType":"Annual","startDate":"2026-04-06","endDate":"2026-04-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"days":[{"date":"2026-04-06","days":1},{"date":"2026-04-08","days":1}],"status":"InApproval","version":1,"approvalId":"UNEVEN","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.477Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (3, 1, 3, '2026-12-31 04:22:16.508+00', '{"specversion":"1.0","id":"9d372d40-4bdc-4170-af1b-25037c951d36","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2ca55-96c0-73b5-a903-d6e787d489de","time":"2026-12-31T04:22:16.508Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96c0-73b5-a903-d6e787d489de","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":[],"leaveDays":4,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-15","days":1},{"date":"2027-06-16","days":1}],"status":"InApproval","version":1,"approvalId":"SHORTENED","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.508Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (4, 1, 4, '2026-12-31 04:22:16.526+00', '{"specversion":"1.0","id":"e7b73321-fbe3-4259-9e18-ba11cedc0c9e","source":"leavebook","type":"leave-plan.approved","subject":"01a2ca55-96a1-763b-af69-8e727de99338","time":"2026-12-31T04:22:16.526Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96a1-763b-af69-8e727de99338","employeeId":"Uneven","leaveType":"Annual","startDate":"2026-04-06","endDate":"2026-04-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":2,"days":[{"date":"2026-04-06","days":1},{"date":"2026-04-08","days":1}],"status":"Approved","version":2,"approvalId":"UNEVEN","approverId":null,"approvedTime":"2026-12-31T04:22:16.526Z","createdAt":"2026-12-31T04:22:16.477Z","previousStatus":"InApproval","cause":"message 01a2ca55-96cf-719c-aa74-fb7c40bde04c"}}');
INSERT INTO public.outbox VALUES (6, 1, 6, '2026-12-31 04:22:16.544+00', '{"specversion":"1.0","id":"e7f62a04-95e9-4a48-bce9-adb495b3fcd5","source":"leavebook","type":"leave-plan.approved","subject":"01a2ca55-96c0-73b5-a903-d6e787d489de","time":"2026-12-31T04:22:16.544Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96c0-73b5-a903-d6e787d489de","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":[],"leaveDays":4,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-15","days":1},{"date":"2027-06-16","days":1}],"status":"Approved","version":2,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2026-12-31T04:22:16.544Z","createdAt":"2026-12-31T04:22:16.508Z","previousStatus":"InApproval","cause":"message 01a2ca55-96e0-767f-b319-479ead18f166"}}');
INSERT INTO public.outbox VALUES (7, 1, 7, '2026-12-31 04:22:16.554+00', '{"specversion":"1.0","id":"9e38644f-d125-4cd5-ac66-eea90606235d","source":"leavebook","type":"leave-plan.recounted","subject":"01a2ca55-96c0-73b5-a903-d6e787d489de","time":"2026-12-31T04:22:16.554Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96c0-73b5-a903-d6e787d489de","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":["2027-06-15"],"leaveDays":3,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-14","days":1},{"date":"2027-06-16","days":1}],"status":"Approved","version":3,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2026-12-31T04:22:16.544Z","createdAt":"2026-12-31T04:22:16.508Z","previousStatus":"Approved","cause":"admin key"}}');
INSERT INTO public.outbox VALUES (8, 1, 8, '2026-12-31 04:22:16.569+00', '{"specversion":"1.0","id":"9404ef74-db76-46a1-8efa-fe73efeec320","source":"leavebook","type":"leave-plan.recounted","subject":"01a2ca55-96c0-73b5-a903-d6e787d489de","time":"2026-12-31T04:22:16.569Z","datacontenttype":"application/json","data":{"id":"01a2ca55-96c0-73b5-a903-d6e787d489de","employeeId":"Office","leaveType":"Annual","startDate":"2027-06-11","endDate":"2027-06-16","startTime":null,"endTime":null,"skipDates":["2027-06-15"],"leaveDays":2,"days":[{"date":"2027-06-11","days":1},{"date":"2027-06-16","days":1}],"status":"Approved","version":4,"approvalId":"SHORTENED","approverId":null,"approvedTime":"2026-12-31T04:22:16.544Z","createdAt":"2026-12-31T04:22:16.508Z","previousStatus":"Approved","cause":"holiday change by admin key"}}');
INSERT INTO public.outbox VALUES (9, 1, 9, '2026-12-31 04:22:16.584+00', '{"specversion":"1.0","id":"f8d357d9-c7c6-4dbf-b946-3f00bb2c98a7","source":"leavebook","type":"overtime-plan.planned","subject":"01a2ca55-9709-730a-bc10-98a48472e5f7","time":"2026-12-31T04:22:16.584Z","datacontenttype":"application/json","data":{"id":"01a2ca55-9709-730a-bc10-98a48472e5f7","employeeId":"Office","date":"2027-04-12","startTime":"17:00","endTime":"21:00","hours":4,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.584Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (10, 1, 10, '2026-12-31 04:22:16.6+00', '{"specversion":"1.0","id":"b67ae23b-42e1-44b7-a467-0549c8f3c003","source":"leavebook","type":"trip-plan.planned","subject":"01a2ca55-9719-77a9-84f6-1bc63d0518f2","time":"2026-12-31T04:22:16.600Z","datacontenttype":"application/json","data":{"id":"01a2ca55-9719-77a9-84f6-1bc63d0518f2","employeeId":"Office","startDate":"2027-04-05","endDate":"2027-04-06","destination":"부산","tripDays":2,"status":"Planned","version":1,"approvalId":null,"approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.600Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (11, 1, 11, '2026-12-31 04:22:16.616+00', '{"specversion":"1.0","id":"3839d0be-7625-4789-bb1a-912bb7eb4610","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2ca55-972b-70e0-a1c5-128c012e5969","time":"2026-12-31T04:22:16.616Z","datacontenttype":"application/json","data":{"id":"01a2ca55-972b-70e0-a1c5-128c012e5969","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"days":[{"date":"2027-03-08","days":1}],"status":"InApproval","version":1,"approvalId":"CONFLICT","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.616Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (12, 1, 12, '2026-12-31 04:22:16.628+00', '{"specversion":"1.0","id":"4fe75586-08a9-475c-9000-f14054141f16","source":"leavebook","type":"leave-plan.in-approval","subject":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","time":"2026-12-31T04:22:16.628Z","datacontenttype":"application/json","data":{"id":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"days":[{"date":"2027-03-09","days":1}],"status":"InApproval","version":1,"approvalId":"OVERRULED","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.628Z","previousStatus":null,"cause":"admin key"}}');
INSERT INTO public.outbox VALUES (13, 1, 13, '2026-12-31 04:22:16.641+00', '{"specversion":"1.0","id":"5a2cd519-02f6-4895-baaf-9aabed62eb3c","source":"leavebook","type":"leave-plan.rejected","subject":"01a2ca55-972b-70e0-a1c5-128c012e5969","time":"2026-12-31T04:22:16.641Z","datacontenttype":"application/json","data":{"id":"01a2ca55-972b-70e0-a1c5-128c012e5969","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-08","endDate":"2027-03-08","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"days":[{"date":"2027-03-08","days":1}],"status":"Rejected","version":2,"approvalId":"CONFLICT","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.616Z","previousStatus":"InApproval","cause":"message 01a2ca55-9741-7638-a12c-cce7c7baa4da"}}');
INSERT INTO public.outbox VALUES (14, 1, 14, '2026-12-31 04:22:16.655+00', '{"specversion":"1.0","id":"83686c8e-6862-447d-a4fa-5e32ea70ccd1","source":"leavebook","type":"leave-plan.rejected","subject":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","time":"2026-12-31T04:22:16.655Z","datacontenttype":"application/json","data":{"id":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"days":[{"date":"2027-03-09","days":1}],"status":"Rejected","version":2,"approvalId":"OVERRULED","approverId":null,"approvedTime":null,"createdAt":"2026-12-31T04:22:16.628Z","previousStatus":"InApproval","cause":"message 01a2ca55-974f-72da-b207-5b17e3cd173d"}}');
INSERT INTO public.outbox VALUES (15, 1, 15, '2026-12-31 04:22:16.736+00', '{"specversion":"1.0","id":"616d1b0d-3e68-4400-9639-036aeec3f8f2","source":"leavebook","type":"leave-plan.approved","subject":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","time":"2026-12-31T04:22:16.736Z","datacontenttype":"application/json","data":{"id":"01a2ca55-9737-76bf-9d02-55db5eb02fb7","employeeId":"Office","leaveType":"Annual","startDate":"2027-03-09","endDate":"2027-03-09","startTime":null,"endTime":null,"skipDates":[],"leaveDays":1,"days":[{"date":"2027-03-09","days":1}],"status":"Approved","version":3,"approvalId":"OVERRULED","approverId":null,"approvedTime":"2026-12-31T04:22:16.721Z","createdAt":"2026-12-31T04:22:16.628Z","previousStatus":"Rejected","cause":"message 01a2ca55-9791-72df-8400-6b5f2ba04c8d, applied by admin key"}}');
INSERT INTO public.permit_entries VALUES (1, 'Accruing', 'accrued-2026-01-01', 'Annual', 'grant', 170000, 'Valid from 2026-01-01 to 2026-12-31', 'accrual after a change by admin key', '2026-12-31 04:22:16.221+00');
INSERT INTO public.permit_entries VALUES (2, 'Accruing', 'accrued-2027-01-01', 'Annual', 'grant', 180000, 'Valid from 2027-01-01 to 2027-12-31', 'accrual after a change by admin key', '2026-12-31 04:22:16.221+00');
INSERT INTO public.permit_entries VALUES (3, 'Office', '2026', 'Annual', 'grant', 75000, 'Valid from 2026-01-01 to 2026-11-30', 'admin key', '2026-12-31 04:22:16.245+00');
INSERT INTO public.permit_entries VALUES (4, 'Office', '2027', 'Annual', 'grant', 150000, 'Valid from 2027-01-01 to 2027-12-31', 'admin key', '2026-12-31 04:22:16.265+00');
INSERT INTO public.permit_entries VALUES (5, 'Uneven', 'Annual-2026', 'Annual', 'grant', 30000, 'Valid from 2026-01-01 to 2026-12-31', 'import by admin key', '2026-12-31 04:22:16.412+00');
INSERT INTO public.permit_entries VALUES (6, 'Accruing', 'accrued-2026-01-01', 'Annual', 'correction', -20000, 'Absent', 'admin key', '2026-12-31 04:22:16.432+00');
INSERT INTO public.permit_entries VALUES (7, 'Office', '2026', 'Annual', 'carry', -50000, 'Carried to carried-Annual-2026-11-30', 'carry-over by admin key', '2026-12-31 04:22:16.465+00');
INSERT INTO public.permit_entries VALUES (8, 'Office', 'carried-Annual-2026-11-30', 'Annual', 'grant', 0, 'Valid from 2026-12-01 to 2027-05-31', 'carry-over by admin key', '2026-12-31 04:22:16.465+00');
INSERT INTO public.permit_entries VALUES (9, 'Office', 'carried-Annual-2026-11-30', 'Annual', 'carry', 50000, 'Carried from 2026', 'carry-over by admin key', '2026-12-31 04:22:16.465+00');
INSERT INTO public.permits VALUES ('Accruing', 'accrued-2027-01-01', 'Annual', '2027-01-01', '2027-12-31', 180000, 0);
INSERT INTO public.permits VALUES ('Office', '2027', 'Annual', '2027-01-01', '2027-12-31', 150000, 0);
INSERT INTO public.permits VALUES ('Uneven', 'Annual-2026', 'Annual', '2026-01-01', '2026-12-31', 30000, 0);
INSERT INTO public.permits VALUES ('Accruing', 'accrued-2026-01-01', 'Annual', '2026-01-01', '2026-12-31', 170000, -20000);
INSERT INTO public.permits VALUES ('Office', '2026', 'Annual', '2026-01-01', '2026-11-30', 75000, -50000);
INSERT INTO public.permits VALUES ('Office', 'carried-Annual-2026-11-30', 'Annual', '2026-12-01', '2027-05-31', 0, 50000);
INSERT INTO public.plan_history VALUES ('01a2ca55-96a1-763b-af69-8e727de99338', 1, 10, 'InApproval', 20000, 'admin key', NULL, '2026-12-31 04:22:16.477+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96b0-721d-b457-ddf89016ceaa', 1, 11, 'InApproval', 1640000, 'admin key', NULL, '2026-12-31 04:22:16.493+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 1, 12, 'InApproval', 40000, 'admin key', NULL, '2026-12-31 04:22:16.508+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96a1-763b-af69-8e727de99338', 2, 13, 'Approved', 20000, 'message 01a2ca55-96cf-719c-aa74-fb7c40bde04c', NULL, '2026-12-31 04:22:16.526+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96b0-721d-b457-ddf89016ceaa', 2, 14, 'Approved', 1640000, 'message 01a2ca55-96d8-7517-ad27-cd511e9e6f40', NULL, '2026-12-31 04:22:16.536+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 2, 15, 'Approved', 40000, 'message 01a2ca55-96e0-767f-b319-479ead18f166', NULL, '2026-12-31 04:22:16.544+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 3, 16, 'Approved', 30000, 'admin key', NULL, '2026-12-31 04:22:16.554+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 4, 17, 'Approved', 20000, 'holiday change by admin key', NULL, '2026-12-31 04:22:16.569+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-9709-730a-bc10-98a48472e5f7', 1, 18, 'Planned', 240, 'admin key', NULL, '2026-12-31 04:22:16.584+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-9719-77a9-84f6-1bc63d0518f2', 1, 19, 'Planned', 2, 'admin key', NULL, '2026-12-31 04:22:16.6+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-972b-70e0-a1c5-128c012e5969', 1, 20, 'InApproval', 10000, 'admin key', NULL, '2026-12-31 04:22:16.616+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-9737-76bf-9d02-55db5eb02fb7', 1, 21, 'InApproval', 10000, 'admin key', NULL, '2026-12-31 04:22:16.628+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-972b-70e0-a1c5-128c012e5969', 2, 22, 'Rejected', 10000, 'message 01a2ca55-9741-7638-a12c-cce7c7baa4da', NULL, '2026-12-31 04:22:16.641+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-9737-76bf-9d02-55db5eb02fb7', 2, 23, 'Rejected', 10000, 'message 01a2ca55-974f-72da-b207-5b17e3cd173d', NULL, '2026-12-31 04:22:16.655+00');
INSERT INTO public.plan_history VALUES ('01a2ca55-9737-76bf-9d02-55db5eb02fb7', 3, 24, 'Approved', 10000, 'message 01a2ca55-9791-72df-8400-6b5f2ba04c8d, applied by admin key', NULL, '2026-12-31 04:22:16.736+00');
INSERT INTO public.plans VALUES ('01a2ca55-96a1-763b-af69-8e727de99338', 'leave-plan', 'Uneven', '2026-04-06', '2026-04-08', '{"days": [{"date": "2026-04-06", "units": 10000}, {"date": "2026-04-08", "units": 10000}], "region": "KR", "endTime": null, "workWeek": {"mon": ["09:00-17:00"], "wed": ["09:00-11:00"]}, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'UNEVEN', NULL, '2026-12-31 04:22:16.526+00', NULL, NULL, NULL, '2026-12-31 04:22:16.477+00', '2026-12-31 04:22:16.526+00');
INSERT INTO public.plans VALUES ('01a2ca55-96b0-721d-b457-ddf89016ceaa', 'leave-plan', 'Accruing', '2025-03-01', '2025-10-31', '{"days": [{"date": "2025-03-04", "units": 10000}, {"date": "2025-03-05", "units": 10000}, {"date": "2025-03-06", "units": 10000}, {"date": "2025-03-07", "units": 10000}, {"date": "2025-03-10", "units": 10000}, {"date": "2025-03-11", "units": 10000}, {"date": "2025-03-12", "units": 10000}, {"date": "2025-03-13", "units": 10000}, {"date": "2025-03-14", "units": 10000}, {"date": "2025-03-17", "units": 10000}, {"date": "2025-03-18", "units": 10000}, {"date": "2025-03-19", "units": 10000}, {"date": "2025-03-20", "units": 10000}, {"date": "2025-03-21", "units": 10000}, {"date": "2025-03-24", "units": 10000}, {"date": "2025-03-25", "units": 10000}, {"date": "2025-03-26", "units": 10000}, {"date": "2025-03-27", "units": 10000}, {"date": "2025-03-28", "units": 10000}, {"date": "2025-03-31", "units": 10000}, {"date": "2025-04-01", "units": 10000}, {"date": "2025-04-02", "units": 10000}, {"date": "2025-04-03", "units": 10000}, {"date": "2025-04-04", "units": 10000}, {"date": "2025-04-07", "units": 10000}, {"date": "2025-04-08", "units": 10000}, {"date": "2025-04-09", "units": 10000}, {"date": "2025-04-10", "units": 10000}, {"date": "2025-04-11", "units": 10000}, {"date": "2025-04-14", "units": 10000}, {"date": "2025-04-15", "units": 10000}, {"date": "2025-04-16", "units": 10000}, {"date": "2025-04-17", "units": 10000}, {"date": "2025-04-18", "units": 10000}, {"date": "2025-04-21", "units": 10000}, {"date": "2025-04-22", "units": 10000}, {"date": "2025-04-23", "units": 10000}, {"date": "2025-04-24", "units": 10000}, {"date": "2025-04-25", "units": 10000}, {"date": "2025-04-28", "units": 10000}, {"date": "2025-04-29", "units": 10000}, {"date": "2025-04-30", "units": 10000}, {"date": "2025-05-01", "units": 10000}, {"date": "2025-05-02", "units": 10000}, {"date": "2025-05-07", "units": 10000}, {"date": "2025-05-08", "units": 10000}, {"date": "2025-05-09", "units": 10000}, {"date": "2025-05-12", "units": 10000}, {"date": "2025-05-13", "units": 10000}, {"date": "2025-05-14", "units": 10000}, {"date": "2025-05-15", "units": 10000}, {"date": "2025-05-16", "units": 10000}, {"date": "2025-05-19", "units": 10000}, {"date": "2025-05-20", "units": 10000}, {"date": "2025-05-21", "units": 10000}, {"date": "2025-05-22", "units": 10000}, {"date": "2025-05-23", "units": 10000}, {"date": "2025-05-26", "units": 10000}, {"date": "2025-05-27", "units": 10000}, {"date": "2025-05-28", "units": 10000}, {"date": "2025-05-29", "units": 10000}, {"date": "2025-05-30", "units": 10000}, {"date": "2025-06-02", "units": 10000}, {"date": "2025-06-04", "units": 10000}, {"date": "2025-06-05", "units": 10000}, {"date": "2025-06-09", "units": 10000}, {"date": "2025-06-10", "units": 10000}, {"date": "2025-06-11", "units": 10000}, {"date": "2025-06-12", "units": 10000}, {"date": "2025-06-13", "units": 10000}, {"date": "2025-06-16", "units": 10000}, {"date": "2025-06-17", "units": 10000}, {"date": "2025-06-18", "units": 10000}, {"date": "2025-06-19", "units": 10000}, {"date": "2025-06-20", "units": 10000}, {"date": "2025-06-23", "units": 10000}, {"date": "2025-06-24", "units": 10000}, {"date": "2025-06-25", "units": 10000}, {"date": "2025-06-26", "units": 10000}, {"date": "2025-06-27", "units": 10000}, {"date": "2025-06-30", "units": 10000}, {"date": "2025-07-01", "units": 10000}, {"date": "2025-07-02", "units": 10000}, {"date": "2025-07-03", "units": 10000}, {"date": "2025-07-04", "units": 10000}, {"date": "2025-07-07", "units": 10000}, {"date": "2025-07-08", "units": 10000}, {"date": "2025-07-09", "units": 10000}, {"date": "2025-07-10", "units": 10000}, {"date": "2025-07-11", "units": 10000}, {"date": "2025-07-14", "units": 10000}, {"date": "2025-07-15", "units": 10000}, {"date": "2025-07-16", "units": 10000}, {"date": "2025-07-17", "units": 10000}, {"date": "2025-07-18", "units": 10000}, {"date": "2025-07-21", "units": 10000}, {"date": "2025-07-22", "units": 10000}, {"date": "2025-07-23", "units": 10000}, {"date": "2025-07-24", "units": 10000}, {"date": "2025-07-25", "units": 10000}, {"date": "2025-07-28", "units": 10000}, {"date": "2025-07-29", "units": 10000}, {"date": "2025-07-30", "units": 10000}, {"date": "2025-07-31", "units": 10000}, {"date": "2025-08-01", "units": 10000}, {"date": "2025-08-04", "units": 10000}, {"date": "2025-08-05", "units": 10000}, {"date": "2025-08-06", "units": 10000}, {"date": "2025-08-07", "units": 10000}, {"date": "2025-08-08", "units": 10000}, {"date": "2025-08-11", "units": 10000}, {"date": "2025-08-12", "units": 10000}, {"date": "2025-08-13", "units": 10000}, {"date": "2025-08-14", "units": 10000}, {"date": "2025-08-18", "units": 10000}, {"date": "2025-08-19", "units": 10000}, {"date": "2025-08-20", "units": 10000}, {"date": "2025-08-21", "units": 10000}, {"date": "2025-08-22", "units": 10000}, {"date": "2025-08-25", "units": 10000}, {"date": "2025-08-26", "units": 10000}, {"date": "2025-08-27", "units": 10000}, {"date": "2025-08-28", "units": 10000}, {"date": "2025-08-29", "units": 10000}, {"date": "2025-09-01", "units": 10000}, {"date": "2025-09-02", "units": 10000}, {"date": "2025-09-03", "units": 10000}, {"date": "2025-09-04", "units": 10000}, {"date": "2025-09-05", "units": 10000}, {"date": "2025-09-08", "units": 10000}, {"date": "2025-09-09", "units": 10000}, {"date": "2025-09-10", "units": 10000}, {"date": "2025-09-11", "units": 10000}, {"date": "2025-09-12", "units": 10000}, {"date": "2025-09-15", "units": 10000}, {"date": "2025-09-16", "units": 10000}, {"date": "2025-09-17", "units": 10000}, {"date": "2025-09-18", "units": 10000}, {"date": "2025-09-19", "units": 10000}, {"date": "2025-09-22", "units": 10000}, {"date": "2025-09-23", "units": 10000}, {"date": "2025-09-24", "units": 10000}, {"date": "2025-09-25", "units": 10000}, {"date": "2025-09-26", "units": 10000}, {"date": "2025-09-29", "units": 10000}, {"date": "2025-09-30", "units": 10000}, {"date": "2025-10-01", "units": 10000}, {"date": "2025-10-02", "units": 10000}, {"date": "2025-10-10", "units": 10000}, {"date": "2025-10-13", "units": 10000}, {"date": "2025-10-14", "units": 10000}, {"date": "2025-10-15", "units": 10000}, {"date": "2025-10-16", "units": 10000}, {"date": "2025-10-17", "units": 10000}, {"date": "2025-10-20", "units": 10000}, {"date": "2025-10-21", "units": 10000}, {"date": "2025-10-22", "units": 10000}, {"date": "2025-10-23", "units": 10000}, {"date": "2025-10-24", "units": 10000}, {"date": "2025-10-27", "units": 10000}, {"date": "2025-10-28", "units": 10000}, {"date": "2025-10-29", "units": 10000}, {"date": "2025-10-30", "units": 10000}, {"date": "2025-10-31", "units": 10000}], "region": "KR", "endTime": null, "workWeek": null, "leaveType": "Unpaid", "skipDates": [], "startTime": null}', NULL, 'Approved', 2, 'UNPAID', NULL, '2026-12-31 04:22:16.536+00', NULL, NULL, NULL, '2026-12-31 04:22:16.493+00', '2026-12-31 04:22:16.536+00');
INSERT INTO public.plans VALUES ('01a2ca55-96c0-73b5-a903-d6e787d489de', 'leave-plan', 'Office', '2027-06-11', '2027-06-16', '{"days": [{"date": "2027-06-11", "units": 10000}, {"date": "2027-06-16", "units": 10000}], "region": "KR", "endTime": null, "workWeek": null, "leaveType": "Annual", "skipDates": ["2027-06-15"], "startTime": null, "returnedDates": ["2027-06-15"]}', '여행', 'Approved', 4, 'SHORTENED', NULL, '2026-12-31 04:22:16.544+00', NULL, NULL, NULL, '2026-12-31 04:22:16.508+00', '2026-12-31 04:22:16.544+00');
INSERT INTO public.plans VALUES ('01a2ca55-9709-730a-bc10-98a48472e5f7', 'overtime-plan', 'Office', '2027-04-12', '2027-04-12', '{"endTime": "21:00", "startTime": "17:00"}', NULL, 'Planned', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 04:22:16.584+00', '2026-12-31 04:22:16.584+00');
INSERT INTO public.plans VALUES ('01a2ca55-9719-77a9-84f6-1bc63d0518f2', 'trip-plan', 'Office', '2027-04-05', '2027-04-06', '{"destination": "부산"}', NULL, 'Planned', 1, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 04:22:16.6+00', '2026-12-31 04:22:16.6+00');
INSERT INTO public.plans VALUES ('01a2ca55-972b-70e0-a1c5-128c012e5969', 'leave-plan', 'Office', '2027-03-08', '2027-03-08', '{"days": [{"date": "2027-03-08", "units": 10000}], "region": "KR", "endTime": null, "workWeek": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Rejected', 2, 'CONFLICT', NULL, NULL, NULL, NULL, NULL, '2026-12-31 04:22:16.616+00', '2026-12-31 04:22:16.641+00');
INSERT INTO public.plans VALUES ('01a2ca55-9737-76bf-9d02-55db5eb02fb7', 'leave-plan', 'Office', '2027-03-09', '2027-03-09', '{"days": [{"date": "2027-03-09", "units": 10000}], "region": "KR", "endTime": null, "workWeek": null, "leaveType": "Annual", "skipDates": [], "startTime": null}', NULL, 'Approved', 3, 'OVERRULED', NULL, '2026-12-31 04:22:16.721+00', NULL, NULL, NULL, '2026-12-31 04:22:16.628+00', '2026-12-31 04:22:16.736+00');
SELECT pg_catalog.setval('public.outbox_id_seq', 15, true);
SELECT pg_catalog.setval('public.plan_history_entry_seq', 24, true);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approval_calls
    ADD CONSTRAINT approval_calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approval_messages
    ADD CONSTRAINT approval_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT bookings_no_overlap EXCLUDE USING gist ("employeeId" WITH =, minutes WITH &&, lanes WITH &&);
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY ("planId");
ALTER TABLE ONLY public.calendar_feeds
    ADD CONSTRAINT calendar_feeds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY ("documentId");
ALTER TABLE ONLY public.employees
    ADD CONSTRAINT employees_pkey PRIMARY KEY ("employeeId");
ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.holiday_changes
    ADD CONSTRAINT holiday_changes_pkey PRIMARY KEY (region, date);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller, key);
ALTER TABLE ONLY public.imported_years
    ADD CONSTRAINT imported_years_pkey PRIMARY KEY (region, year);
ALTER TABLE ONLY public.leave_types
    ADD CONSTRAINT leave_types_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.permit_entries
    ADD CONSTRAINT permit_entries_pkey PRIMARY KEY (entry);
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY ("employeeId", name);
ALTER TABLE ONLY public.plan_history
    ADD CONSTRAINT plan_history_pkey PRIMARY KEY ("planId", version);
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX api_keys_hash_key ON public.api_keys USING btree (hash);
CREATE INDEX approval_calls_drafting ON public.approval_calls USING btree ("nextAttemptAt") WHERE (action <> 'reconcile'::public."CallAction");
CREATE INDEX approval_calls_failing ON public.approval_calls USING btree (id) WHERE (attempts > 0);
CREATE UNIQUE INDEX "approval_calls_planId_action_documentId_key" ON public.approval_calls USING btree ("planId", action, "documentId");
CREATE INDEX approval_calls_reconciling ON public.approval_calls USING btree ("nextAttemptAt") WHERE (action = 'reconcile'::public."CallAction");
CREATE UNIQUE INDEX "approval_messages_documentId_identity_key" ON public.approval_messages USING btree ("documentId", identity);
CREATE INDEX approval_messages_not_applied ON public.approval_messages USING btree (outcome, id) WHERE (outcome <> 'applied'::public."MessageOutcome");
CREATE UNIQUE INDEX calendar_feeds_hash_key ON public.calendar_feeds USING btree (hash);
CREATE INDEX employees_team_idx ON public.employees USING btree (team);
CREATE INDEX "idempotency_keys_createdAt_idx" ON public.idempotency_keys USING btree ("createdAt");
CREATE UNIQUE INDEX "outbox_lastPosition_key" ON public.outbox USING btree ("lastPosition");
CREATE INDEX outbox_unplaced ON public.outbox USING btree (id) WHERE ("lastPosition" IS NULL);
CREATE INDEX "permit_entries_employeeId_permit_idx" ON public.permit_entries USING btree ("employeeId", permit);
CREATE UNIQUE INDEX "plans_approvalId_key" ON public.plans USING btree ("approvalId");
CREATE INDEX "plans_employeeId_endDate_idx" ON public.plans USING btree ("employeeId", "endDate");
CREATE INDEX plans_kind_status_id_idx ON public.plans USING btree (kind, status, id);
CREATE TRIGGER permit_entries_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.permit_entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER plan_history_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.plan_history FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.approval_calls
    ADD CONSTRAINT "approval_calls_planId_fkey" FOREIGN KEY ("planId") REFERENCES public.plans(id) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.bookings
    ADD CONSTRAINT "bookings_planId_fkey" FOREIGN KEY ("planId") REFERENCES public.plans(id) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.permit_entries
    ADD CONSTRAINT "permit_entries_employeeId_permit_fkey" FOREIGN KEY ("employeeId", permit) REFERENCES public.permits("employeeId", name) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT "permits_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES public.employees("employeeId") ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT "permits_leaveType_fkey" FOREIGN KEY ("leaveType") REFERENCES public.leave_types(name) ON UPDATE RESTRICT ON DELETE RESTRICT;
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT "plans_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES public.employees("employeeId") ON UPDATE RESTRICT ON DELETE RESTRICT;
