CREATE TABLE new_hire_defaults (
  region text COLLATE "C" CONSTRAINT new_hire_defaults_pkey PRIMARY KEY,
  "from" date NOT NULL,
  accrual text,
  "leaveYearStart" text,
  policies text[] DEFAULT ARRAY[]::text[]
);
