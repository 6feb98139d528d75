// The settings: what each may be, and how they are read from the environment and `.env`.
import { existsSync, readFileSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import { z } from 'zod';
import { clockIn } from './clock.js';
import { anyCase, canDecodeCredentials, emailAddress, wholeNumber } from './fields.js';
import { StartError } from './problem.js';

function urlOf(...schemes: string[]) {
  const error = `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}, with any # / ? in a password percent-encoded`;
  return z.string().refine((url) => URL.canParse(url) && schemes.includes(new URL(url).protocol.slice(0, -1)), error);
}

const bearerToken = z.string().regex(/^[\x21-\x7e]+$/, 'must be printable ASCII without spaces');

const isOnThisMachine = (host: string) =>
  host === 'localhost' || host === '[::1]' || (isIPv4(host) && host.startsWith('127.'));

/** Keys and tokens that cross a network in the clear can be replaced or read on the way. */
export const isSafeAddress = ({ protocol, hostname }: URL) => protocol === 'https:' || isOnThisMachine(hostname);

const webUrl = urlOf('https', 'http');

/** Without a slash at its end, so that a path can follow it. */
const publicUrl = webUrl
  .transform((text) => new URL(text))
  .refine(
    ({ href, origin, pathname }) => href === origin + pathname && !pathname.includes(';'),
    'must be an address with at most a path, such as https://hr.example.com/leave',
  )
  .transform(({ href }) => href.replace(/\/+$/, ''));

const issuerUrl = webUrl.pipe(
  z.string().refine((text) => isSafeAddress(new URL(text)), 'must start with https://, unless it is on this machine'),
);

/** The clock has to take it too: Intl alone reads BST as Bangladesh's time. */
function isTimeZone(timeZone: string) {
  try {
    new Intl.DateTimeFormat('en', { timeZone }).format();
    return Boolean(clockIn(timeZone).startOf('2000-01-01'));
  } catch {
    return false;
  }
}

/** libpq lets the URL of a socket leave out the host, as in `postgresql://user@/db?host=/run/postgresql`. */
const withHost = (url: string) =>
  URL.canParse(url) ? url : url.replace(/^\w+:\/\/([^/?#]*@)?(?=[:/?]|$)/, '$&localhost');

const longSecret = bearerToken.min(32, 'must have 32 characters or more, such as from `openssl rand -hex 24`');
const amqpName = z.string().refine((name) => Buffer.byteLength(name) <= 200, 'must be at most 200 bytes');

const SMTP_ERROR =
  'must be like smtp://user:password@mail.example.com:587, with any % # / ? in a password percent-encoded';
const smtpUrl = urlOf('smtp', 'smtps').pipe(
  z.string().refine((text) => {
    const { hostname, username, password, pathname, search, hash } = new URL(text);
    // In user:123/abc@host, the user would be taken for the host and the password's start for its port.
    if (hostname === '' || `${pathname}${search}${hash}`.includes('@')) return false;
    return Boolean(username) === Boolean(password) && canDecodeCredentials(text);
  }, SMTP_ERROR),
);

/** An address, or a name and an address as in `HR <hr@example.com>`. */
const sender = z
  .string()
  .transform((text) => {
    const [, name = '', address = text] = /^"?(.*?)"? *<(.*)>$/.exec(text) ?? [];
    return { name, address };
  })
  .pipe(z.object({ name: z.string(), address: emailAddress }));

export const settingsSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  DATABASE_URL: z.string().transform(withHost).pipe(urlOf('postgresql', 'postgres')).optional(),
  DATA_DIR: z.string().default('./.leavebook'),
  ADMIN_API_KEY: longSecret.optional(),
  REGION: z.string().optional(),
  TIME_ZONE: z.string().refine(isTimeZone, 'must be an IANA time zone, such as Asia/Seoul').optional(),
  AMQP_URL: urlOf('amqp', 'amqps').optional(),
  AMQP_PREFIX: amqpName
    .refine((name) => !/^amq(\.|$)/.test(name), 'must not be amq, which RabbitMQ reserves')
    .default('leavebook'),
  APPROVAL_EXCHANGE: amqpName.default('approval.events'),
  APPROVAL_EXCHANGE_TYPE: anyCase(['topic', 'direct', 'fanout']).optional(),
  APPROVAL_ROUTING_KEY: z
    .string()
    .transform((keys) =>
      keys
        .split(',')
        .map((key) => key.trim())
        .filter(Boolean),
    )
    .pipe(z.array(amqpName).min(1, 'must name a routing key'))
    .prefault('approval.status.#'),
  APPROVAL_CONNECTOR: z.string().optional(),
  APPROVAL_MAPPING: z.string().optional(),
  APPROVAL_HOOK_SECRET: longSecret
    .refine((secret) => !/[?#%\\]/.test(secret), 'must not contain ? # % or \\, as it is part of a URL')
    .optional(),
  HOOK_UNREADABLE_MB: wholeNumber(1, 1024).default(32),
  APPROVAL_SIGNING_SECRET: z.string().optional(),
  APPROVAL_SERVICE_URL: urlOf('http', 'https').optional(),
  APPROVAL_SERVICE_TOKEN: bearerToken.optional(),
  APPROVAL_TIMEOUT_MS: wholeNumber(1, 120_000).default(5000),
  RECONCILE_AFTER_SECONDS: wholeNumber(1, 31_536_000).default(900),
  PUBLIC_URL: publicUrl.optional(),
  SMTP_URL: smtpUrl.optional(),
  MAIL_FROM: sender.optional(),
  HR_EMAIL: emailAddress.optional(),
  OIDC_ISSUER: issuerUrl.optional(),
  OIDC_AUDIENCE: z.string().optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_SCOPES: z
    .string()
    .refine((scopes) => scopes.split(' ').includes('openid'), 'must be words with spaces between, one of them openid')
    .default('openid profile email'),
  OIDC_ROLE_CLAIM: z.string().default('leavebook_role'),
  OIDC_ROLES: z.string().optional(),
  OIDC_EMPLOYEE_CLAIM: z.string().default('employee_id'),
  RETENTION_DAYS: wholeNumber(1, 36_500).default(90),
  LOG_LEVEL: anyCase(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']).default('info'),
});

type Given = z.output<typeof settingsSchema>;
export type Settings = Given & {
  REGION: string;
  TIME_ZONE: string;
  /** A connector reads its own settings from this. */
  environment: Environment;
};
export type Environment = Record<string, string | undefined>;

const VALUE = String.raw`[ \t]*"(?<double>[^"]*)"|[ \t]*'(?<single>[^']*)'|(?![ \t]*["'])(?<bare>.*?)`;
const SETTING = String.raw`(?:export +)?(?<name>[\w.-]+)[ \t]*=(?:${VALUE})`;
const LINE = new RegExp(String.raw`[ \t]*(?:${SETTING})?[ \t]*(?:(?<!\S)#.*)?\r?\n`, 'gy');

/**
 * A `#` starts a comment only after a space, as in a shell or Docker Compose. Node's own parser cuts the routing key
 * `approval.status.#` short, and on Node 20 loses the setting that follows a line of spaces.
 */
export function parseEnvFile(text: string): Record<string, string> {
  const lines = [...`${text}\n`.matchAll(LINE)];
  const read = lines.map(([whole]) => whole).join('');
  if (read.length <= text.length)
    throw new StartError(`Line ${read.split('\n').length} of .env must be NAME=value or a # comment`);
  return Object.fromEntries(
    lines.flatMap(({ groups: { name, double, single, bare } = {} }) =>
      name ? [[name, double ?? single ?? bare ?? '']] : [],
    ),
  );
}

export function readEnvFile(file: string): Record<string, string> {
  if (!existsSync(file)) return {};
  let bytes;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new StartError(`.env cannot be read: ${(error as Error).message}`);
  }
  return parseEnvFile(new TextDecoder().decode(bytes));
}

function withoutBlanks(environment: Environment): Environment {
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()] as const);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

/** The process's environment over `.env`. An empty value counts as unset in both. */
export function readEnvironment(): Environment {
  return { ...withoutBlanks(readEnvFile('.env')), ...withoutBlanks(process.env) };
}

/** Checks some or all of the settings. The message never holds the value, which may be a secret. */
export function parseSettings<T>(schema: z.ZodType<T>, environment: Environment): T {
  const result = schema.safeParse(withoutBlanks(environment));
  if (result.success) return result.data;
  throw new StartError(result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; '));
}

const NEEDS: [keyof Given, (keyof Given)[]][] = [
  ['SMTP_URL', ['MAIL_FROM', 'PUBLIC_URL']],
  ['MAIL_FROM', ['SMTP_URL']],
  ['HR_EMAIL', ['SMTP_URL']],
  ['OIDC_AUDIENCE', ['OIDC_ISSUER']],
  ['OIDC_CLIENT_ID', ['OIDC_ISSUER', 'OIDC_CLIENT_SECRET', 'PUBLIC_URL']],
  ['OIDC_CLIENT_SECRET', ['OIDC_CLIENT_ID']],
  ['OIDC_ROLES', ['OIDC_ISSUER']],
];

export function checkCompleteness(given: Given): void {
  for (const [name, needed] of NEEDS) {
    const missing = given[name] ? needed.filter((other) => !given[other]) : [];
    if (missing.length > 0) throw new StartError(`${name} also needs ${missing.join(' and ')}`);
  }
  if (given.OIDC_ISSUER && !given.OIDC_AUDIENCE && !given.OIDC_CLIENT_ID)
    throw new StartError(
      'OIDC_ISSUER also needs OIDC_AUDIENCE for bearer tokens, or OIDC_CLIENT_ID for browser sign-in',
    );
}

/** `regionNamed` gives a region's proper spelling, or nothing if there is no such calendar. */
export function loadSettings(environment: Environment, regionNamed: (name: string) => string | undefined): Settings {
  const given = parseSettings(settingsSchema, environment);
  for (const name of ['ADMIN_API_KEY', 'REGION'] as const) {
    if (given.DATABASE_URL && !given[name]) throw new StartError(`${name} is required with DATABASE_URL`);
  }
  const REGION = regionNamed(given.REGION ?? 'KR');
  if (!REGION) throw new StartError('REGION must be a country or state code, such as KR, US or DE-BY, or none');
  const TIME_ZONE = given.TIME_ZONE ?? (REGION === 'KR' ? 'Asia/Seoul' : undefined);
  if (!TIME_ZONE) throw new StartError('TIME_ZONE is required outside KR, such as Europe/Berlin');
  checkCompleteness(given);
  return { ...given, REGION, TIME_ZONE, environment: withoutBlanks(environment) };
}
