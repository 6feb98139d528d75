// From the claims of a verified token to who is calling.
import { z } from 'zod';
import { anyCase, externalId } from '../../base/fields.js';
import { integerAsText, isObject } from '../../base/json.js';
import { distinct } from '../../base/lists.js';
import { Problem, StartError } from '../../base/problem.js';
import type { Settings } from '../../base/settings.js';
import { foldAddress } from '../../people/addresses.rules.js';
import { ROLES, type Identity, type Role } from './caller.js';

export type Claims = Record<string, unknown>;

const PRECEDENCE = ['admin', 'hr', 'employee'] as const;
/** Many companies have a group called HR that was never meant for Leavebook. */
const roleWord = anyCase(ROLES.filter((role) => role !== 'hr'));
const subjectText = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u);

/** The whole name comes first, because a name can be a URL. Otherwise dots lead into objects. */
export const claimNamed = (claims: Claims, name: string) =>
  claims[name] ?? name.split('.').reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), claims);

/** Some issuers write the flag as text. */
export const hasUnverifiedEmail = (claims: Claims) =>
  claims.email_verified === false || claims.email_verified === 'false';

export const GOOGLE = 'https://accounts.google.com';

/** Anyone who once had a mailbox can keep a Google account in its name. Google vouches only for Gmail and Workspace. */
const isPersonalGoogleAccount = ({ iss, email, hd }: Claims) =>
  iss === GOOGLE && typeof email === 'string' && !hd && !/@(gmail|googlemail)\.com$/i.test(email);

const trusted = (claims: Claims): Claims =>
  isPersonalGoogleAccount(claims) || hasUnverifiedEmail(claims) ? { ...claims, email: undefined } : claims;

const valuesOf = (claims: Claims, name: string): unknown[] => [claimNamed(claims, name)].flat();

function onlyIdIn(claims: Claims, name: string): string | undefined {
  const values = valuesOf(claims, name);
  return values.length === 1 ? externalId.safeParse(values[0]).data : undefined;
}

/** For a claim that gives nothing. The usual refusal would send its owner to HR in vain. */
function refuseIfPersonalAccount(claims: Claims, claim: string): void {
  if (claim === 'email' && isPersonalGoogleAccount(claims)) throw new Problem('forbidden', { why: 'personal-account' });
}

function meaningsIn(setting: string): { word: string; role: Role }[] {
  return setting.split(',').map((pair) => {
    const [, left, right] = /^(.*)=(.*)$/.exec(pair) ?? [];
    const word = externalId.safeParse(left).data;
    const role = anyCase(ROLES).safeParse(right).data;
    if (word && role) return { word: foldAddress(word), role };
    throw new StartError(`OIDC_ROLES must be like HR-Team=hr,IT-Ops=admin, with the roles ${ROLES.join(', ')}`);
  });
}

function subjectOf(value: unknown): string {
  const { data } = subjectText.safeParse(integerAsText(value));
  if (data) return data;
  throw new Problem('unauthenticated', {
    why: 'bad-token',
    words: 'its claim sub must be 1 to 255 printable characters',
  });
}

export class ClaimReader {
  private readonly meanings;

  constructor(private readonly settings: Settings) {
    this.meanings = settings.OIDC_ROLES ? meaningsIn(settings.OIDC_ROLES) : undefined;
  }

  bearerOf(claims: Claims): Identity {
    const role = this.roleIn(claims);
    if (!role) {
      const claim = this.settings.OIDC_ROLE_CLAIM;
      refuseIfPersonalAccount(claims, claim);
      throw new Problem('forbidden', { why: 'no-role', claim });
    }
    const employee = this.employeeIn(claims, role);
    // A token from the client-credentials flow may have no subject.
    const subject = subjectOf(claims.sub ?? claims.client_id ?? (role === 'employee' ? employee : role));
    return { via: 'token', subject, name: subject, role, ...this.claimedIn(claims, employee) };
  }

  /** Someone at a browser needs no role, and is named in a way that colleagues know. */
  personOf(claims: Claims): Identity {
    const role = this.roleIn(claims) ?? 'employee';
    const employee = this.employeeIn(claims, role);
    const subject = subjectOf(claims.sub);
    const name = employee ?? externalId.safeParse(trusted(claims).email).data ?? subject;
    return { via: 'session', subject, name, role, ...this.claimedIn(claims, employee) };
  }

  private rolesMeantBy(word: unknown): (Role | undefined)[] {
    if (!this.meanings) return [roleWord.safeParse(word).data];
    const text = foldAddress(externalId.safeParse(word).data ?? '');
    return this.meanings.filter((meaning) => meaning.word === text).map(({ role }) => role);
  }

  private roleIn(claims: Claims): Role | undefined {
    const name = this.settings.OIDC_ROLE_CLAIM;
    const roles = distinct(valuesOf(trusted(claims), name).flatMap((word) => this.rolesMeantBy(word)));
    const winner = PRECEDENCE.find((role) => roles.includes(role));
    if (winner || roles.length < 2) return winner ?? roles[0];
    throw new Problem('forbidden', { why: 'several-roles', claim: name, roles });
  }

  /** The trusted employee, or else the one that an unverified address names. */
  private claimedIn(claims: Claims, employee: string | null): Pick<Identity, 'employee' | 'isUnverified'> {
    const unverified = employee ? undefined : onlyIdIn(claims, this.settings.OIDC_EMPLOYEE_CLAIM);
    return unverified ? { employee: unverified, isUnverified: true } : { employee };
  }

  /** Only the role `employee` needs one. */
  private employeeIn(claims: Claims, role: Role): string | null {
    const claim = this.settings.OIDC_EMPLOYEE_CLAIM;
    const employee = onlyIdIn(trusted(claims), claim);
    if (employee || role !== 'employee') return employee ?? null;
    refuseIfPersonalAccount(claims, claim);
    throw new Problem('forbidden', { why: 'no-employee', claim });
  }
}
