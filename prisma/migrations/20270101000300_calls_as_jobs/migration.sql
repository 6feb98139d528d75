-- A call that an old process has in hand keeps its lease, so that its request has time to land before the search.
LOCK TABLE approval_calls;
INSERT INTO jobs (id, kind, key, "planId", payload, requests, attempts, failure, "nextAttemptAt", "leaseUntil", "createdAt")
SELECT id, 'call.' || action, concat_ws(' ', "planId", nullif("documentId", '')), "planId",
  jsonb_strip_nulls(jsonb_build_object('documentId', nullif("documentId", ''), 'sends', sends, 'seen', seen)),
  1, attempts, CASE WHEN "lastError" IS NOT NULL THEN jsonb_build_object('code', 'reported', 'detail', "lastError") END,
  "nextAttemptAt", "leaseUntil", "createdAt"
FROM approval_calls;

-- Without the table, a process of release 0.1 fails at every statement on its calls, and so stores nothing.
DROP TABLE approval_calls;
DROP TYPE "CallAction";

CREATE TABLE drafts (
  "tokenHash" text COLLATE "C" CONSTRAINT drafts_pkey PRIMARY KEY,
  "planId" uuid NOT NULL,
  "documentId" text COLLATE "C",
  locator text
);
CREATE UNIQUE INDEX "drafts_documentId_key" ON drafts ("documentId");
CREATE INDEX "drafts_planId_idx" ON drafts ("planId");
