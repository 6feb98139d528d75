import { createHash, randomBytes } from 'node:crypto';

export const sha256 = (data: string | Uint8Array) => createHash('sha256').update(data).digest('base64');

/** 256 random bits, which is why a plain hash is enough to store one. */
export const newSecret = () => `lb_${randomBytes(32).toString('base64url')}`;

export const isSecretShaped = (text: string) => /^lb_[\w-]{43}$/.test(text);

/** How long a process remembers an API key, and so how long a revoked one still works. */
export const KEY_CACHE_MS = 3000;
