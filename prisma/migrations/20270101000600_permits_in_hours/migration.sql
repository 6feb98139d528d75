ALTER TYPE "PermitEntryKind" ADD VALUE 'use';

ALTER TABLE permits DROP CONSTRAINT permits_not_negative, ADD "dayLength" integer, ADD worth bigint,
  ADD adjustments jsonb NOT NULL DEFAULT '{}', ADD origin text NOT NULL DEFAULT 'manual', ADD imported boolean NOT NULL DEFAULT false,
  ADD "usedThrough" date, ADD "endedOn" date, ADD basis jsonb, ADD kept boolean NOT NULL DEFAULT false,
  ADD withdrawn boolean NOT NULL DEFAULT false;
ALTER TABLE permit_entries ADD worth bigint, ADD note jsonb;

-- Every permit keeps its days. Outside Korea the length of a day plays no part, and eight hours stand for any.
WITH priced AS MATERIALIZED (
  SELECT "employeeId", "hiredOn",
    CASE WHEN schedules -> -1 ->> 'region' = 'KR' THEN average_day_at_upgrade(schedules) ELSE 480 * 420 END AS day_length
  FROM employees)
UPDATE permits SET "dayLength" = day_length, worth = units * day_length, origin = CASE
  WHEN name ~ '^accrued-\d{4}-\d\d-\d\d$' THEN 'yearly'
  WHEN name ~ '^monthly-\d{4}-\d\d-\d\d$' THEN
    CASE WHEN "validFrom" >= "hiredOn" + interval '10 months' THEN 'last-monthly' ELSE 'monthly' END
  WHEN starts_with(name, 'carried-' || "leaveType" || '-') THEN 'carry-over'
  ELSE 'manual' END
FROM priced WHERE priced."employeeId" = permits."employeeId";
DROP FUNCTION average_day_at_upgrade;

-- Leavebook's own notes were English sentences, and become codes with their values.
ALTER TABLE permit_entries DISABLE TRIGGER permit_entries_append_only;
UPDATE permit_entries SET worth = permit_entries.units::bigint * "dayLength", note = CASE
  WHEN kind = 'grant' AND reason ^@ 'Valid from ' THEN
    jsonb_build_object('code', 'valid', 'from', substr(reason, 12, 10), 'to', substr(reason, 26))
  WHEN kind = 'grant' AND reason ^@ 'Changed to ' THEN jsonb_build_object('code', 'type-changed', 'leaveType', substr(reason, 12))
  WHEN kind = 'carry' AND reason ^@ 'Carried to ' THEN jsonb_build_object('code', 'carried-to', 'permit', substr(reason, 12))
  WHEN kind = 'carry' AND reason ^@ 'Carried from ' THEN jsonb_build_object('code', 'carried-from', 'permit', substr(reason, 14))
  WHEN cause ->> 'imported' = 'true' AND reason = 'Brought in from a file' THEN '{"code": "from-file"}' END
FROM permits WHERE (permits."employeeId", name) = (permit_entries."employeeId", permit);
UPDATE permit_entries SET reason = NULL WHERE note IS NOT NULL;
ALTER TABLE permit_entries ENABLE TRIGGER permit_entries_append_only, ALTER worth SET NOT NULL;

UPDATE permits SET adjustments = sums.by_kind FROM (
  SELECT "employeeId", permit, jsonb_object_agg(kind, total) AS by_kind
  FROM (SELECT "employeeId", permit, kind, sum(worth) AS total FROM permit_entries WHERE kind <> 'grant' GROUP BY 1, 2, 3) kinds
  GROUP BY 1, 2
) sums WHERE (sums."employeeId", permit) = (permits."employeeId", name);

UPDATE permits SET imported = true FROM (
  SELECT DISTINCT ON ("employeeId", permit) "employeeId", permit, cause FROM permit_entries ORDER BY "employeeId", permit, entry
) earliest WHERE (earliest."employeeId", permit) = (permits."employeeId", name) AND origin = 'manual' AND cause ->> 'imported' = 'true';

-- A statutory grant that is due, or that HR has corrected, keeps the size that the old rules gave it.
UPDATE permits SET kept = true
WHERE origin IN ('yearly', 'monthly', 'last-monthly') AND units > 0
  AND ("validFrom" <= (now() AT TIME ZONE 'Asia/Seoul')::date OR adjustments ? 'correction');

ALTER TABLE permits DROP adjusted, ALTER "dayLength" SET NOT NULL, ALTER worth SET NOT NULL,
  ADD CONSTRAINT permits_not_negative CHECK (units >= 0 AND worth >= 0);

CREATE TABLE overdrafts (
  "employeeId" text COLLATE "C" NOT NULL,
  "leaveType" text COLLATE "C" NOT NULL,
  worth bigint NOT NULL,
  CONSTRAINT overdrafts_pkey PRIMARY KEY ("employeeId", "leaveType")
);

CREATE TABLE accrual_states (
  "employeeId" text COLLATE "C" CONSTRAINT accrual_states_pkey PRIMARY KEY,
  "derivedOn" date,
  "nextDue" date,
  through date,
  "keptThrough" date,
  "stoppedOn" date
);
CREATE INDEX "accrual_states_nextDue_idx" ON accrual_states ("nextDue");
CREATE INDEX "accrual_states_derivedOn_idx" ON accrual_states ("derivedOn");

-- Everyone is due once. What a caller had derived further ahead stays derived.
INSERT INTO accrual_states ("employeeId", "nextDue", "keptThrough", through)
SELECT "employeeId", '1900-01-01', (now() AT TIME ZONE 'Asia/Seoul')::date, (
  SELECT max("validFrom") FROM permits JOIN permit_entries entries ON (entries."employeeId", permit) = (permits."employeeId", name)
  WHERE permits."employeeId" = employees."employeeId" AND origin IN ('yearly', 'monthly', 'last-monthly')
    AND kind = 'grant' AND cause ->> 'code' <> 'daily-accrual')
FROM employees WHERE accrual IS NOT NULL;
