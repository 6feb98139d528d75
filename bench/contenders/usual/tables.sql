CREATE TABLE "Employee" (id text PRIMARY KEY);

CREATE TABLE "Permit" (
  "employeeId" text REFERENCES "Employee",
  "leaveType" text,
  year integer,
  days double precision NOT NULL,
  PRIMARY KEY ("employeeId", "leaveType", year)
);

CREATE TABLE "Plan" (
  id uuid PRIMARY KEY,
  "employeeId" text NOT NULL REFERENCES "Employee",
  "leaveType" text NOT NULL,
  "startDate" date NOT NULL,
  "endDate" date NOT NULL,
  "leaveDays" double precision NOT NULL,
  status text NOT NULL,
  version integer NOT NULL DEFAULT 1,
  "approvalId" text NOT NULL UNIQUE,
  "approverId" text,
  "approvedTime" timestamp(3),
  reason text,
  "createdAt" timestamp(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON "Plan" ("employeeId");

CREATE TABLE "Outbox" (
  position serial PRIMARY KEY,
  "eventId" uuid NOT NULL,
  type text NOT NULL,
  body text NOT NULL,
  "publishedAt" timestamp(3)
);
CREATE INDEX ON "Outbox" (position) WHERE "publishedAt" IS NULL;
