ALTER TABLE sessions ADD COLUMN "isUnverified" boolean NOT NULL DEFAULT false;
