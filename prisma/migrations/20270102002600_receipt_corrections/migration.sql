ALTER TABLE notice_receipts ADD COLUMN revision integer NOT NULL DEFAULT 0,
  DROP CONSTRAINT notice_receipts_pkey, ADD CONSTRAINT notice_receipts_pkey PRIMARY KEY ("noticeId", revision);
