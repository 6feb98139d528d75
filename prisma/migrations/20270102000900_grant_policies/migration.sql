CREATE TABLE policies (
  name text COLLATE "C" CONSTRAINT policies_pkey PRIMARY KEY,
  "leaveType" text COLLATE "C" NOT NULL CONSTRAINT "policies_leaveType_fkey" REFERENCES leave_types ON DELETE RESTRICT ON UPDATE RESTRICT,
  every jsonb NOT NULL,
  anchor date,
  "grantAt" text NOT NULL,
  versions jsonb NOT NULL
);

ALTER TABLE employees ADD policies jsonb NOT NULL DEFAULT '[]';

ALTER TABLE permits ADD policy text COLLATE "C";
CREATE INDEX permits_of_policies ON permits ("employeeId", policy) WHERE policy IS NOT NULL AND NOT withdrawn;
