import { Problem } from '../../base/problem.js';

export const SESSION_COOKIE = 'leavebook_session';

type Header = (name: string) => string | undefined;

/** Our values need no decoding. Of two with one name, a browser sends first the one with the longer path. */
export const cookieNamed = (header: Header, name: string) =>
  header('cookie')
    ?.split(';')
    .map((pair) => pair.trim())
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);

/** A Set-Cookie line for `url` and all below it. Lax, because the issuer's redirect comes from another site. */
export function cookieFor(url: string, name: string, value: string, seconds: number): string {
  const { pathname, protocol } = new URL(url);
  const secure = protocol === 'https:' ? '; Secure' : '';
  return `${name}=${value}; Path=${pathname}; Max-Age=${seconds}; HttpOnly; SameSite=Lax${secure}`;
}

/** SameSite still lets a sibling host send the cookie. A request with neither header is no browser's. */
export function requireSameOrigin(header: Header, publicUrl: string): void {
  const { origin } = new URL(publicUrl);
  if ((header('origin') ?? origin) === origin && (header('sec-fetch-site') ?? 'same-origin') === 'same-origin') return;
  throw new Problem('forbidden', `A session may change things only from pages of ${origin}.`, { why: 'other-origin' });
}
