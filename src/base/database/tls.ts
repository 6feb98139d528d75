// The TLS parameters of DATABASE_URL, in the forms of libpq and of Prisma. A certificate is verified unless the URL says not to.
import { readFileSync } from 'node:fs';
import { createSecureContext, type ConnectionOptions } from 'node:tls';
import { StartError } from '../problem.js';

const FILES = ['sslrootcert', 'sslcert', 'sslkey', 'sslidentity'];
export const TLS_PARAMETERS = [...FILES, 'ssl', 'sslmode', 'sslaccept', 'sslpassword', 'uselibpqcompat'];

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'];
const MODE_OF_SSL: Record<string, string> = { true: 'require', 1: 'require', false: 'disable', 0: 'disable' };

export interface Tls {
  /** Unset leaves it to PGSSLMODE. */
  ssl?: ConnectionOptions | false;
  /** A server that offers no TLS is used without. */
  isOptional?: boolean;
}

function oneOf(name: string, value: string | null | undefined, allowed: string[]) {
  if (value == null || allowed.includes(value)) return value;
  throw new StartError(`${name} in DATABASE_URL must be one of ${allowed.join(', ')}`);
}

function modeOf(query: URLSearchParams) {
  const ssl = query.get('ssl');
  const implied = FILES.some((name) => query.has(name)) ? 'require' : query.has('sslaccept') ? 'prefer' : undefined;
  return oneOf('sslmode', query.get('sslmode') ?? (ssl && (MODE_OF_SSL[ssl] ?? ssl)) ?? implied, MODES);
}

function certificatesOf(query: URLSearchParams): ConnectionOptions {
  const read = (name: string) => {
    const file = query.get(name);
    return file && file !== 'system' ? readFileSync(file) : undefined;
  };
  try {
    const [root, cert, key, pfx] = FILES.map(read);
    // To libpq, sslcert is the client's certificate, and has a key. To Prisma, it is the server's authority.
    const certificates = key ? { ca: root, cert, key } : { ca: root ?? cert, pfx };
    const options = { ...certificates, passphrase: query.get('sslpassword') ?? undefined };
    createSecureContext(options);
    return options;
  } catch (error) {
    throw new StartError(
      `A certificate file of DATABASE_URL cannot be used (${(error as Error).message}). Check ${FILES.filter((name) => query.has(name)).join(', ')}`,
    );
  }
}

export function tlsOf(query: URLSearchParams): Tls {
  const mode = modeOf(query);
  if (!mode) return {};
  if (mode === 'disable') return { ssl: false };
  const accept = oneOf('sslaccept', query.get('sslaccept'), ['strict', 'accept_invalid_certs']);
  const certificates = certificatesOf(query);
  const isLax = query.get('uselibpqcompat') === 'true' && !mode.startsWith('verify-');
  const skipsAll = mode === 'no-verify' || accept === 'accept_invalid_certs' || (isLax && !certificates.ca);
  // A public authority signs for anyone, so the host name may go unchecked only under one's own.
  const skipsName = certificates.ca && (isLax || mode === 'verify-ca');
  return {
    ssl: { ...certificates, rejectUnauthorized: !skipsAll, ...(skipsName && { checkServerIdentity: () => undefined }) },
    isOptional: mode === 'prefer' || mode === 'allow',
  };
}

export const offersNoTls = (error: unknown) =>
  (error as Error).message === 'The server does not support SSL connections';

/** What to change, if `error` comes of the TLS settings. */
export function tlsAdvice(error: unknown): string | undefined {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (offersNoTls(error)) return 'Turn TLS on in the server, or set sslmode=disable';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return 'Use a host name that its certificate has, or set sslmode=verify-ca with sslrootcert=<file>';
  if (/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/.test(code)) return "Renew the server's certificate, or check the clock";
  if (/^ERR_SSL_|^EPROTO$/.test(code) || /client certificate|error establishing an SSL/.test(message))
    return "Check the server's TLS settings. If it asks for a client certificate, give sslcert=<file>&sslkey=<file>";
  if (/CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$/.test(code))
    return "Give its authority's certificate with sslrootcert=<file>, or set sslmode=no-verify to encrypt without checking";
  if (/no encryption|SSL off|SSL required/.test(message)) return 'If the server demands TLS, set sslmode=require';
  return undefined;
}
