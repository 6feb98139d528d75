import { z } from 'zod';
import { clockIn } from './clock.js';
import { readEnvFile } from './env-file.js';
import { anyCase } from './fields.js';
import { StartError } from './problem.js';

function whole(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
}

function urlOf(...schemes: string[]) {
  const error = `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}, with any # / ? in a password percent-encoded`;
  return z.string().refine((url) => URL.canParse(url) && schemes.includes(new URL(url).protocol.slice(0, -1)), error);
}

/** The clock has to take it too: Intl alone reads BST as Bangladesh's time. */
function isTimeZone(timeZone: string) {
  try {
    new Intl.DateTimeFormat('en', { timeZone }).format();
    return Boolean(clockIn(timeZone).today());
  } catch {
    return false;
  }
}

const amqpName = z.string().refine((name) => Buffer.byteLength(name) <= 200, 'must be at most 200 bytes');
const bearerToken = z.string().regex(/^[\x21-\x7e]+$/, 'must be printable ASCII without spaces');

export const settingsSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(0, 65_535).default(3000),
  DATABASE_URL: urlOf('postgresql', 'postgres').optional(),
  DATA_DIR: z.string().default('./.leavebook'),
  ADMIN_API_KEY: bearerToken.min(32, 'must have 32 characters or more, such as from `openssl rand -hex 24`').optional(),
  REGION: z.string().optional(),
  TIME_ZONE: z.string().refine(isTimeZone, 'must be an IANA time zone, such as Asia/Seoul').optional(),
  AMQP_URL: urlOf('amqp', 'amqps').optional(),
  AMQP_PREFIX: amqpName
    .refine((name) => !/^amq(\.|$)/.test(name), 'must not be amq, which RabbitMQ reserves')
    .default('leavebook'),
  APPROVAL_EXCHANGE: amqpName.default('approval.events'),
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
  APPROVAL_MAPPING: z.string().optional(),
  APPROVAL_SERVICE_URL: urlOf('http', 'https').optional(),
  APPROVAL_SERVICE_TOKEN: bearerToken.optional(),
  APPROVAL_TIMEOUT_MS: whole(1, 120_000).default(5000),
  RECONCILE_AFTER_SECONDS: whole(1, 31_536_000).default(900),
  OIDC_ISSUER: urlOf('https', 'http').optional(),
  OIDC_AUDIENCE: z.string().optional(),
  OIDC_ROLE_CLAIM: z.string().default('leavebook_role'),
  OIDC_EMPLOYEE_CLAIM: z.string().default('employee_id'),
  RETENTION_DAYS: whole(1, 36_500).default(90),
  LOG_LEVEL: anyCase(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']).default('info'),
});

export type Settings = z.output<typeof settingsSchema> & { REGION: string; TIME_ZONE: string };
export type Environment = Record<string, string | undefined>;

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
  if (!given.OIDC_ISSUER !== !given.OIDC_AUDIENCE)
    throw new StartError('Set both OIDC_ISSUER and OIDC_AUDIENCE, or neither');
  return { ...given, REGION, TIME_ZONE };
}
