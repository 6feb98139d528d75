import { isIPv4 } from 'node:net';
import { z } from 'zod';
import { StartError } from '../problem.js';
import { urlOf } from './fields.js';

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

export const signInSettings = {
  PUBLIC_URL: publicUrl.optional(),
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
};

type SignInSettings = z.output<z.ZodObject<typeof signInSettings>>;

const NEEDS: [keyof SignInSettings, (keyof SignInSettings)[]][] = [
  ['OIDC_AUDIENCE', ['OIDC_ISSUER']],
  ['OIDC_CLIENT_ID', ['OIDC_ISSUER', 'OIDC_CLIENT_SECRET', 'PUBLIC_URL']],
  ['OIDC_CLIENT_SECRET', ['OIDC_CLIENT_ID']],
  ['OIDC_ROLES', ['OIDC_ISSUER']],
];

export function checkSignInSettings(given: SignInSettings): void {
  for (const [name, needed] of NEEDS) {
    const missing = given[name] ? needed.filter((other) => !given[other]) : [];
    if (missing.length > 0) throw new StartError(`${name} also needs ${missing.join(' and ')}`);
  }
  if (given.OIDC_ISSUER && !given.OIDC_AUDIENCE && !given.OIDC_CLIENT_ID)
    throw new StartError(
      'OIDC_ISSUER also needs OIDC_AUDIENCE for bearer tokens, or OIDC_CLIENT_ID for browser sign-in',
    );
}
