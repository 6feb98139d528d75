import { newSecret, sha256 } from '../../base/secrets.js';

const VALID_MS = 15 * 60_000;

/** Lets the start message carry a link into the console without putting the admin key in a log. It works once. */
export class SignInCode {
  private issued?: { hash: string; expires: number };

  constructor(private readonly adminKey: string) {}

  issue(): string {
    const code = newSecret();
    this.issued = { hash: sha256(code), expires: Date.now() + VALID_MS };
    return code;
  }

  redeem(code: string): string | undefined {
    if (this.issued?.hash !== sha256(code) || Date.now() > this.issued.expires) return undefined;
    this.issued = undefined;
    return this.adminKey;
  }
}
