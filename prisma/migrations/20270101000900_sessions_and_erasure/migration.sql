CREATE TABLE sessions (
  hash text COLLATE "C" CONSTRAINT sessions_pkey PRIMARY KEY,
  subject text NOT NULL,
  name text NOT NULL,
  role text NOT NULL,
  "employeeId" text COLLATE "C",
  "expiresAt" timestamptz(3) NOT NULL
);
CREATE INDEX "sessions_expiresAt_idx" ON sessions ("expiresAt");

CREATE TABLE erased_names (
  hash text COLLATE "C" CONSTRAINT erased_names_pkey PRIMARY KEY
);

-- Only a transaction that erases an employee may change what is append-only, and not even it may truncate.
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'TRUNCATE' OR current_setting('leavebook.erasing', true) IS DISTINCT FROM 'on' THEN
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
  END IF;
  -- A trigger on each row must give the row back, or its change is skipped.
  RETURN coalesce(NEW, OLD);
END
$$;
