ALTER TABLE leave_types
  ADD COLUMN rules jsonb NOT NULL DEFAULT '{}',
  ADD COLUMN retired boolean NOT NULL DEFAULT false;
UPDATE leave_types SET rules = '{"selfService": false}' WHERE name = 'Absent';

CREATE TABLE teams (
  name text COLLATE "C" CONSTRAINT teams_pkey PRIMARY KEY,
  "maxAway" integer,
  blackouts jsonb NOT NULL
);
