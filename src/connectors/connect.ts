// From the settings to the approval system that the lifecycle sees.
import { StartError } from '../base/problem.js';
import type { Settings } from '../base/settings.js';
import type { Connector } from '../calls/connector-api.js';
import type { ApprovalSystem } from '../context.js';
import { isMalformed } from '../inbox/message.js';
import type { Kind } from '../plans/kind.js';
import { loadConnector } from './load.js';
import { ownCalls } from './own/calls.js';
import { ownHook } from './own/hook.js';
import { loadMapping, type Mapping } from './own/mapping-file.js';
import { readMessage, readWanted, type MessageFormat } from './own/reading.rules.js';

/** What the named connector leaves out of the hook is done as the mapping file says. */
async function connectorFor(settings: Settings, mapping: Mapping, format: MessageFormat) {
  const { APPROVAL_CONNECTOR: name, APPROVAL_SERVICE_URL: url, APPROVAL_SIGNING_SECRET: signingSecret } = settings;
  const given: Connector = name ? await loadConnector(name, settings) : url ? ownCalls : {};
  if (mapping.signature && given.verify)
    throw new StartError('APPROVAL_MAPPING has a signature, but APPROVAL_CONNECTOR checks callbacks in its own way');
  if (signingSecret && !mapping.signature && !given.verify)
    throw new StartError('APPROVAL_SIGNING_SECRET needs a `signature` in the file of APPROVAL_MAPPING');
  return { ...ownHook(mapping, format, signingSecret), ...given };
}

export async function connectApprovalSystem({
  settings,
  kinds,
}: {
  settings: Settings;
  kinds: Kind[];
}): Promise<ApprovalSystem> {
  const mapping = loadMapping(settings.APPROVAL_MAPPING, kinds);
  const plain = { timeZone: settings.TIME_ZONE, kindNames: kinds.map(({ name }) => name) };
  const format = { ...plain, ...mapping };
  const connector = await connectorFor(settings, mapping, format);
  return {
    connector,
    read: (body) => readWanted(body, format),
    readPlain: (body) => readMessage(body, plain),
    readAnswer(body) {
      const reading = readMessage(body, format);
      return isMalformed(reading.fault) ? readMessage(body, { ...format, fields: undefined }) : reading;
    },
    createsDocuments: 'create' in connector || 'openDraft' in connector,
    withdrawsDocuments: 'withdraw' in connector,
    otherForms: mapping.otherForms ?? false,
  };
}
