import type { Context } from '../approvals/context.js';
import type { Database } from '../base/database/database.js';
import type { Logger } from '../base/log.js';
import type { Metrics } from '../base/metrics.js';
import type { Settings } from '../base/settings.js';
import type { Broker } from '../messaging/broker.js';
import type { Authenticator } from './auth/caller.js';
import type { SignInCode } from './auth/sign-in-code.js';

/** What the routes are made from. */
export interface Services {
  settings: Settings;
  database: Database;
  context: Context;
  log: Logger;
  metrics: Metrics;
  broker: Broker;
  authenticate: Authenticator;
  signInCode: SignInCode;
  /** False until the migrations have run. */
  isMigrated(): boolean;
}
