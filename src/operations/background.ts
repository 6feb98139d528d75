import type { Parts } from '../context.js';
import type { Background } from '../jobs/background.js';
import type { Broker } from '../messaging/broker.js';
import { calendarWatchLoop } from './calendar-watch.js';
import { retentionLoop } from './retention.js';
import { registerGauges } from './status.js';
import { upkeepLoop } from './upkeep.js';

export function operationsWork({ settings, database, context, log, metrics }: Parts, broker: Broker): Background {
  registerGauges(metrics, database, context, broker);
  return {
    loops: [
      calendarWatchLoop(database, context, metrics, log),
      retentionLoop(database, context.clock, {
        days: settings.RETENTION_DAYS,
        hasBroker: Boolean(settings.AMQP_URL),
        otherForms: context.system.otherForms,
      }),
      upkeepLoop(database, log),
    ],
  };
}
