import type { ApprovalSystem } from '../approvals/connector.js';
import type { Kind } from '../approvals/kind.js';
import { loadMapping } from '../approvals/messages/mapping-file.js';
import { readMessage } from '../approvals/messages/reading.rules.js';
import type { Clock } from '../base/clock.js';
import type { Logger } from '../base/log.js';
import type { Settings } from '../base/settings.js';

export function connectApprovalSystem(parts: {
  settings: Settings;
  kinds: Kind[];
  clock: Clock;
  log: Logger;
}): Promise<ApprovalSystem> {
  const { settings, kinds } = parts;
  const format = {
    timeZone: settings.TIME_ZONE,
    kindNames: kinds.map(({ name }) => name),
    ...loadMapping(settings.APPROVAL_MAPPING),
  };
  return Promise.resolve({
    read: (body) => readMessage(body, format),
    createsDocuments: Boolean(settings.APPROVAL_SERVICE_URL),
  });
}
