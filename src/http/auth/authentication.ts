import type { Sql } from '../../base/database/sql.js';
import type { Logger } from '../../base/log.js';
import type { Settings } from '../../base/settings.js';
import { apiKeyAuthenticator } from './api-keys.js';
import type { Authenticator } from './caller.js';

export function authenticatorFor(parts: {
  sql: Sql;
  adminKey: string;
  settings: Settings;
  log: Logger;
}): Authenticator {
  return apiKeyAuthenticator(parts.sql, parts.adminKey);
}
