-- A month that gave a monthly day no longer counts for a yearly grant as well. That changes only a grant that was sized by
-- month, and whose earning year holds some of the first 11. One that is due, or that HR has corrected, keeps its size.
WITH sized_twice AS (
  UPDATE permits SET kept = "validFrom" <= (now() AT TIME ZONE 'Asia/Seoul')::date OR adjustments ? 'correction'
  FROM employees
  WHERE employees."employeeId" = permits."employeeId" AND origin = 'yearly' AND worth > 0 AND NOT kept AND NOT withdrawn
    AND basis -> 'attendance' ->> 'rule' = 'by-month' AND (basis -> 'seniority' ->> 'years')::int <= 1
    AND ("hiredOn" IS NULL OR (basis ->> 'earnedFrom')::date < "hiredOn" + interval '11 months')
  RETURNING permits."employeeId")
-- The daily loop sizes the others anew, and until then the audit passes over them.
UPDATE accrual_states SET "derivedOn" = NULL, "nextDue" = '1900-01-01'
WHERE "employeeId" IN (SELECT "employeeId" FROM sized_twice);

-- An installation that has the Korean leave types gets what has been added to them. Any other gets all when it starts in KR.
CREATE VIEW taken_words AS
SELECT lower(word COLLATE "C") AS word
FROM leave_types, jsonb_array_elements_text(labels || to_jsonb(name)) word;

UPDATE leave_types SET limits = jsonb_build_array((limits -> 0) || '{"window": {"before": 50, "after": 120}, "apartDays": 200}')
WHERE name = 'Paternity' AND limits = '[{"days": 20, "per": "event", "pieces": 4}]'
  AND EXISTS (SELECT FROM leave_type_sets WHERE region = 'KR');

UPDATE leave_types SET labels = labels || '["배우자 출산전후휴가"]'
WHERE name = 'Paternity' AND jsonb_array_length(labels) < 20 AND '배우자 출산전후휴가' NOT IN (SELECT word FROM taken_words)
  AND EXISTS (SELECT FROM leave_type_sets WHERE region = 'KR');

INSERT INTO leave_types (name, "needsBalance", counts, labels, confidential, limits)
SELECT name, false, counts, jsonb_build_array(label), confidential, limits::jsonb
FROM (VALUES
  ('Miscarriage', '유산·사산휴가', 'calendar-days', true, '[]'),
  ('SpouseMiscarriage', '배우자 유산·사산휴가', 'working-days', true, '[{"days": 5, "per": "event"}]'),
  ('CivicDuty', '공가', 'working-days', false, '[]')
) added (name, label, counts, confidential, limits)
WHERE NOT EXISTS (SELECT FROM taken_words WHERE word IN (lower(name COLLATE "C"), label))
  AND EXISTS (SELECT FROM leave_type_sets WHERE region = 'KR');

DROP VIEW taken_words;
