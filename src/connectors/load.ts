// Finding the connector that APPROVAL_CONNECTOR names.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { isObject } from '../base/json.js';
import { StartError } from '../base/problem.js';
import type { Settings } from '../base/settings.js';
import type { Connector, ConnectorModule } from '../calls/connector-api.js';
import { briefly, reportOf } from '../calls/guard.js';
import { hiworks } from './hiworks.js';
import { lark } from './lark/lark.js';
import { toolsFor } from './tools.js';

const BUILT_IN = new Map<string, ConnectorModule>([
  ['lark', lark],
  ['hiworks', hiworks],
]);

const METHODS = ['verify', 'read', 'create', 'find', 'openDraft', 'lookUp', 'withdraw', 'discover', 'prepare', 'check'];
const LOAD_PATIENCE_MS = 30_000;

const refusal = (cause: string) => new StartError(`APPROVAL_CONNECTOR ${cause}`);

async function moduleAt(path: string): Promise<ConnectorModule> {
  if (!existsSync(path))
    throw refusal(`must be ${[...BUILT_IN.keys()].join(', ')} or the path of a module, and there is no file ${path}`);
  const loaded = (await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw refusal(`names a module that cannot be loaded: ${String(error)}`);
  })) as { default?: unknown };
  if (typeof loaded.default !== 'function') throw refusal('names a module whose default export is not a function');
  return loaded.default as ConnectorModule;
}

/** A misspelt `verify` would otherwise let every callback in. */
function mistakeIn(connector: unknown): string | undefined {
  // The methods of a class would not be copied.
  if (!isObject(connector) || METHODS.some((name) => name in connector && !Object.hasOwn(connector, name)))
    return 'is not a plain object';
  const stray = Object.keys(connector).find((key) => key !== 'signatureHeader' && !METHODS.includes(key));
  if (stray) return `has ${stray}, which is none of ${METHODS.join(', ')}`;
  const odd = METHODS.find((name) => name in connector && typeof connector[name] !== 'function');
  if (odd) return `has a ${odd} that is not a function`;
  if (connector.create && connector.openDraft) return 'has both create and openDraft';
  if (connector.create && !connector.find) return 'has create without find, so a retry could make a second document';
  if (connector.discover && !connector.lookUp) return 'has discover without lookUp';
  return undefined;
}

export async function loadConnector(name: string, settings: Settings): Promise<Connector> {
  const module = BUILT_IN.get(name.toLowerCase()) ?? (await moduleAt(name));
  const tools = toolsFor(settings);
  const connector = await briefly(settings, LOAD_PATIENCE_MS, () => module(tools)).catch((error: unknown) => {
    throw refusal(`cannot start: ${reportOf(error, settings.environment)}`);
  });
  const mistake = mistakeIn(connector);
  if (mistake) throw refusal(`gives a connector that ${mistake}`);
  if (connector.openDraft) tools.setting('PUBLIC_URL');
  return connector;
}
