ALTER TABLE leave_types
  ADD labels jsonb NOT NULL DEFAULT '[]',
  ADD attendance text NOT NULL DEFAULT 'attended',
  ADD "pastAttendance" jsonb NOT NULL DEFAULT '[]',
  ADD confidential boolean NOT NULL DEFAULT false,
  ADD "advanceDays" double precision NOT NULL DEFAULT 0,
  ADD "mostAdvanceDays" double precision NOT NULL DEFAULT 0,
  ADD limits jsonb NOT NULL DEFAULT '[]';

CREATE TABLE leave_type_sets (
  region text CONSTRAINT leave_type_sets_pkey PRIMARY KEY
);
