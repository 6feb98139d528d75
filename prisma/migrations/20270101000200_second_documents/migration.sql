ALTER TABLE plans ADD "targetId" uuid, ADD "replacedBy" uuid, ADD "draftUrl" text;
CREATE INDEX plans_by_target ON plans ("targetId") WHERE "targetId" IS NOT NULL;
CREATE INDEX plans_targeting_by_document ON plans ("approvalId") WHERE "targetId" IS NOT NULL;
CREATE UNIQUE INDEX plans_one_waiting_request ON plans ("targetId")
  WHERE "targetId" IS NOT NULL AND status IN ('Planned', 'Drafting', 'InApproval');

ALTER TABLE plan_history ADD dates jsonb;

ALTER TABLE bookings DROP CONSTRAINT IF EXISTS bookings_no_overlap, ADD holder uuid;
UPDATE bookings SET holder = "planId";
ALTER TABLE bookings ALTER holder SET NOT NULL,
  ADD CONSTRAINT bookings_no_overlap EXCLUDE USING gist ("employeeId" WITH =, minutes WITH &&, lanes WITH &&, holder WITH <>);

ALTER TABLE approval_calls DROP CONSTRAINT "approval_calls_planId_fkey";

ALTER TABLE approval_messages ADD finding jsonb, ADD "lastProblem" jsonb, ADD request text, ADD "requestFor" text COLLATE "C",
  ADD original text COLLATE "C", ADD arrival bigint;
-- Reasons were English sentences, and become codes with their values. Ids rise with time, so they give the order of arrival.
UPDATE approval_messages SET arrival = numbered.arrival, finding = CASE
  WHEN reason IS NULL THEN NULL
  WHEN outcome = 'dismissed' THEN (
    SELECT jsonb_build_object('code', 'dismissed', 'reason', part[1], 'was', part[2], 'by', part[3])
    FROM regexp_match(reason, '^(.*) \((parked|conflict|invalid), dismissed by (.*)\)$') part)
  WHEN outcome = 'parked' THEN '{"code": "no-plan"}'
  WHEN reason = 'The message is not JSON' THEN '{"code": "not-json"}'
  WHEN reason = 'The message is not a JSON object' THEN '{"code": "not-an-object"}'
  WHEN reason ^@ 'The status "' THEN jsonb_build_object('code', 'unknown-status', 'status', status)
  WHEN reason ^@ 'The database refused' THEN
    jsonb_build_object('code', 'database-refused', 'state', substring(reason FROM 'SQLSTATE (\w+)'))
  WHEN outcome = 'invalid' THEN
    jsonb_build_object('code', 'bad-field', 'field', split_part(reason, ' ', 1), 'message', substr(reason, strpos(reason, ' ') + 1))
  WHEN reason ^@ 'A passing state' THEN '{"code": "passing-state"}'
  WHEN reason ^@ 'The plan has an approval' THEN '{"code": "stale-cancel"}'
  WHEN reason ^@ 'A repeat of message ' THEN jsonb_build_object('code', 'repeat', 'messageId', substr(reason, 21))
  WHEN reason ^@ 'The plan was ' THEN jsonb_build_object('code', 'already-so', 'planStatus', split_part(reason, ' ', 4))
  WHEN reason ^@ 'Applied by ' THEN jsonb_build_object('code', 'applied-by', 'by', substr(reason, 12))
  ELSE jsonb_build_object('code', 'plan-status', 'status', status, 'planStatus', substring(reason FROM '\w+$'))
END
FROM (SELECT id, row_number() OVER (ORDER BY id) AS arrival FROM approval_messages) numbered
WHERE numbered.id = approval_messages.id;

CREATE SEQUENCE approval_messages_arrival_seq OWNED BY approval_messages.arrival;
SELECT setval('approval_messages_arrival_seq', count(*) + 1, false) FROM approval_messages;
ALTER TABLE approval_messages DROP reason, ALTER arrival SET NOT NULL,
  ALTER arrival SET DEFAULT nextval('approval_messages_arrival_seq');
CREATE INDEX approval_messages_by_arrival ON approval_messages ("documentId", arrival) WHERE outcome <> 'applied';
CREATE INDEX approval_messages_carrying ON approval_messages ("documentId") WHERE request IS NOT NULL AND outcome <> 'applied';
CREATE INDEX approval_messages_awaiting_original ON approval_messages (original) WHERE original IS NOT NULL AND outcome = 'conflict';

-- A decision that was dismissed while parked, and whose plan then came, has been lost until now.
UPDATE approval_messages message SET outcome = 'conflict', finding = '{"code": "dismissed-too-early"}'
FROM plans WHERE plans."approvalId" = message."documentId" AND plans.status = 'InApproval' AND finding ->> 'was' = 'parked';

CREATE TABLE erased_documents (
  hash text COLLATE "C" CONSTRAINT erased_documents_pkey PRIMARY KEY
);
