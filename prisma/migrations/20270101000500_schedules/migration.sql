ALTER TABLE employees ADD aliases text[] DEFAULT ARRAY[]::text[], ADD leads text[] DEFAULT ARRAY[]::text[],
  ADD "earlierEmployments" jsonb NOT NULL DEFAULT '[]', ADD schedules jsonb;

CREATE TABLE employee_names (
  name text COLLATE "C" CONSTRAINT employee_names_pkey PRIMARY KEY,
  "employeeId" text COLLATE "C" NOT NULL CONSTRAINT "employee_names_employeeId_fkey" REFERENCES employees ON DELETE CASCADE ON UPDATE RESTRICT
);
CREATE INDEX "employee_names_employeeId_idx" ON employee_names ("employeeId");
INSERT INTO employee_names (name, "employeeId") SELECT "employeeId", "employeeId" FROM employees;

-- A week history ends with the week in force, and its first week stands for all time before it.
UPDATE employees SET schedules = (
  SELECT jsonb_agg(jsonb_build_object(
    'from', CASE WHEN place > 1 THEN entry -> 'from' END,
    'workWeek', nullif(entry -> 'week', (
      SELECT jsonb_object_agg(day, '["09:00-12:00", "13:00-18:00"]'::jsonb) FROM unnest('{mon,tue,wed,thu,fri}'::text[]) day)),
    'region', region, 'fullTimeHours', 40, 'reducedHours', false) ORDER BY place)
  FROM jsonb_array_elements(CASE
    WHEN "weekHistory" -> 0 IS NOT NULL THEN "weekHistory" ELSE jsonb_build_array(jsonb_build_object('week', "workWeek"))
  END) WITH ORDINALITY history (entry, place));
ALTER TABLE employees ALTER schedules SET NOT NULL, DROP region, DROP "workWeek", DROP "weekHistory";

-- The average working day of the last schedule, in 420ths of a minute. The migration of permits uses it too, and drops it.
CREATE FUNCTION average_day_at_upgrade(schedules jsonb) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT coalesce(
    sum(extract(epoch FROM right(shift, 5)::interval - left(shift, 5)::interval)) * 7 / nullif(count(DISTINCT day), 0),
    480 * 420)::bigint
  FROM jsonb_each(nullif(schedules -> -1 -> 'workWeek', 'null')) week (day, shifts), jsonb_array_elements_text(shifts) shift
$$;

-- Nothing is counted again. A plan remembers its week and region only where the schedules could give another count.
WITH priced AS MATERIALIZED (SELECT "employeeId", schedules, average_day_at_upgrade(schedules) AS day_length FROM employees)
UPDATE plans SET details = details - 'region' - 'workWeek'
  || jsonb_build_object('days', (
    SELECT coalesce(jsonb_agg(day || jsonb_build_object('worth', (day ->> 'units')::bigint * day_length) ORDER BY place), '[]')
    FROM jsonb_array_elements(details -> 'days') WITH ORDINALITY days (day, place)))
  || CASE
    WHEN EXISTS (
      SELECT FROM jsonb_array_elements(schedules) WITH ORDINALITY listed (schedule, place)
      WHERE coalesce((schedule ->> 'from')::date <= "endDate", true)
        AND coalesce((schedules -> place::int ->> 'from')::date > "startDate", true)
        AND (schedule -> 'region', schedule -> 'workWeek') <> (details -> 'region', details -> 'workWeek'))
    THEN jsonb_build_object('countedBy', jsonb_build_object('region', details -> 'region', 'workWeek', details -> 'workWeek'))
    ELSE '{}'
  END
FROM priced WHERE priced."employeeId" = plans."employeeId" AND kind = 'leave-plan';

ALTER TABLE holiday_changes ADD part text, ADD "hidesPublic" boolean NOT NULL DEFAULT false;
UPDATE holiday_changes SET "hidesPublic" = true WHERE name IS NULL;

CREATE TABLE counted_years (
  region text NOT NULL,
  year integer NOT NULL,
  dates text[],
  CONSTRAINT counted_years_pkey PRIMARY KEY (region, year)
);
-- An imported year had no built-in holidays, so any that it has from now on are new to its plans.
INSERT INTO counted_years (region, year, dates) SELECT region, year, '{}' FROM imported_years;
