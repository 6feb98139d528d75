CREATE TABLE leave_notices (
  id uuid CONSTRAINT leave_notices_pkey PRIMARY KEY,
  "employeeId" text COLLATE "C" NOT NULL,
  "validTo" date NOT NULL,
  covers text NOT NULL,
  step text NOT NULL,
  "issuedOn" date NOT NULL,
  "issuedAt" timestamptz(3) NOT NULL,
  "issuedBy" text NOT NULL,
  figures jsonb NOT NULL,
  letter jsonb NOT NULL
);
CREATE UNIQUE INDEX leave_notices_once ON leave_notices ("employeeId", "validTo", covers, step);
CREATE TRIGGER leave_notices_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON leave_notices EXECUTE FUNCTION refuse_change();

CREATE TABLE notice_receipts (
  "noticeId" uuid CONSTRAINT notice_receipts_pkey PRIMARY KEY,
  "employeeId" text COLLATE "C" NOT NULL,
  at timestamptz(3) NOT NULL,
  "recordedBy" text
);
CREATE TRIGGER notice_receipts_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON notice_receipts EXECUTE FUNCTION refuse_change();
