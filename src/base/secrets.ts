import { createHash, hash, randomBytes, timingSafeEqual } from 'node:crypto';

export const sha256 = (data: string | Uint8Array) => createHash('sha256').update(data).digest('base64');

/** Hashes have one length, so not even that of the secret shows. */
export const isSame = (given: unknown, secret: string) =>
  typeof given === 'string' && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));

/** 256 random bits, which is why a plain hash is enough to store one. */
export const newSecret = () => `lb_${randomBytes(32).toString('base64url')}`;

export const isSecretShaped = (text: string) => /^lb_[\w-]{43}$/.test(text);

/** How long a process remembers an API key, and so how long a revoked one still works. */
export const KEY_CACHE_MS = 3000;
