// What every connector is given.
import { hash, timingSafeEqual } from 'node:crypto';
import { StartError } from '../base/problem.js';
import type { Settings } from '../base/settings.js';
import type { Tools } from '../calls/connector-api.js';
import { CallFailure } from '../calls/failures.rules.js';
import { reportOf } from '../calls/run-connector.js';

/** Hashes have one length, so not even that of the secret shows. */
export const isSame = (given: unknown, secret: string) =>
  typeof given === 'string' && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));

export const toolsFor = ({ environment, TIME_ZONE, APPROVAL_CONNECTOR }: Settings): Tools => ({
  timeZone: TIME_ZONE,
  isSame,
  optionalSetting: (name) => environment[name],
  setting(name) {
    const value = environment[name];
    if (!value) throw new StartError(`${name} is required with APPROVAL_CONNECTOR=${APPROVAL_CONNECTOR ?? ''}`);
    return value;
  },
  outage: (message, retryAfterSeconds) =>
    new CallFailure(
      { code: 'reported', detail: reportOf(message, environment) },
      { isOutage: true, retryAfter: retryAfterSeconds?.toString() },
    ),
});
