import type { Parts } from '../context.js';
import type { Broker } from '../messaging/broker.js';
import type { SignInCode } from './auth/api-keys.js';
import type { Authenticator } from './auth/caller.js';

/** What the routes are made from. */
export interface Services extends Parts {
  broker: Broker;
  authenticate: Authenticator;
  signInCode: SignInCode;
  /** False until the migrations have run. */
  isMigrated(): boolean;
}
