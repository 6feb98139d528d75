-- One job now derives everything, for the employees that its payload names.
UPDATE jobs SET kind = 'derive', key = id::text, "planId" = NULL, attempts = 0, failure = NULL, "leaseHolder" = NULL, "leaseUntil" = NULL,
  payload = jsonb_build_object('employeeIds', CASE kind
    WHEN 'attendance' THEN ARRAY[key::text]
    ELSE ARRAY(SELECT "employeeId"::text FROM plans WHERE plans.id = jobs."planId") END)
WHERE kind IN ('attendance', 'overtime-leave');

CREATE INDEX plans_paid_in_leave ON plans ("employeeId") WHERE details ->> 'compensation' = 'leave';

ALTER TABLE permits ADD "carriedTo" text COLLATE "C", ADD "planId" uuid;

-- The ledger names the permit that took the days. If they came from a file, only the name that it would have had does.
UPDATE permits SET "carriedTo" = coalesce(
  (SELECT note ->> 'permit' FROM permit_entries entries
   WHERE (entries."employeeId", permit) = (permits."employeeId", name) AND kind = 'carry' AND note ->> 'code' = 'carried-to'
     AND entries.worth < 0
   ORDER BY entry DESC LIMIT 1),
  concat('carried-', "leaveType", '-', to_char("validTo", 'YYYY-MM-DD')))
WHERE (adjustments ->> 'carry')::numeric < 0;

UPDATE permits SET "planId" = plans.id FROM plans
WHERE origin = 'overtime' AND plans."employeeId" = permits."employeeId" AND name = 'overtime-' || plans.id;

-- Days that a person put on such a permit become a correction, so that deriving it again leaves them.
UPDATE permits SET worth = permits.worth - edits.worth, units = round((permits.worth - edits.worth) / "dayLength"),
  adjustments = adjustments || jsonb_build_object('correction', coalesce((adjustments ->> 'correction')::numeric, 0) + edits.worth)
FROM (
  SELECT edit."employeeId", edit.permit, sum(edit.worth) AS worth FROM permit_entries edit
  JOIN permits ON (permits."employeeId", name) = (edit."employeeId", permit) AND "planId" IS NOT NULL
  WHERE kind = 'grant' AND cause ->> 'code' = 'caller' AND entry > (
    SELECT max(entry) FROM permit_entries derived
    WHERE (derived."employeeId", derived.permit) = (edit."employeeId", edit.permit) AND derived.cause ->> 'code' = 'overtime')
  GROUP BY 1, 2
) edits
WHERE (edits."employeeId", edits.permit) = (permits."employeeId", name) AND edits.worth <> 0 AND edits.worth <= permits.worth;

-- An advance from a permit that starts after the last working day is now an overdraft. This records the most that it can
-- be, and the daily loop lowers the record to what it is.
INSERT INTO overdrafts ("employeeId", "leaveType", worth)
SELECT "employeeId", "leaveType", sum(greatest(0, worth + (SELECT coalesce(sum(value::numeric), 0) FROM jsonb_each_text(adjustments))))
FROM permits JOIN employees USING ("employeeId")
WHERE "validFrom" > least("lastWorkingDay", ("earlierEmployments" -> 0 ->> 'lastWorkingDay')::date)
GROUP BY 1, 2
ON CONFLICT ("employeeId", "leaveType") DO UPDATE SET worth = overdrafts.worth + excluded.worth;
