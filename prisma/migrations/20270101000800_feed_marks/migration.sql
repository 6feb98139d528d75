ALTER TABLE outbox ADD mark uuid;

ALTER TABLE feed ADD "expiredMark" uuid, ADD "hasBroker" boolean NOT NULL DEFAULT false,
  ADD "clockSeen" timestamptz(3), ADD "clockTrusted" timestamptz(3);
-- Only a relay takes the lease. The newest event dates the installation, in case the clock is wrong at this very start.
UPDATE feed SET "hasBroker" = "leaseUntil" IS NOT NULL, "clockSeen" = known.at, "clockTrusted" = known.at
FROM (SELECT least(now(), (SELECT "createdAt" FROM outbox ORDER BY id DESC LIMIT 1)) AS at) known;
ALTER TABLE feed ALTER "clockSeen" SET NOT NULL, ALTER "clockTrusted" SET NOT NULL;
