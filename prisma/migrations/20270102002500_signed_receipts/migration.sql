ALTER TABLE notice_receipts ADD COLUMN "signedOn" date;
