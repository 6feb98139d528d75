import { TLS_PARAMETERS, tlsOf, type Tls } from './tls.js';

export interface Address extends Tls {
  /** Without its TLS parameters, which pg would put before `ssl`. */
  connectionString: string;
  /** Prisma's own tools read `?schema=`, so both must end up in the same place. */
  schema?: string;
}

export function addressOf(databaseUrl: string): Address {
  const url = new URL(databaseUrl);
  const query = new URLSearchParams(url.search);
  for (const name of TLS_PARAMETERS) url.searchParams.delete(name);
  const isSocket = /^(\/|%2f)/i.test(query.get('host') ?? url.hostname);
  return {
    connectionString: url.href,
    schema: query.get('schema') || undefined,
    ...(isSocket ? { ssl: false } : tlsOf(query)),
  };
}
