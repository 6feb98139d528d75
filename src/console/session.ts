import { call, credential, problemOf, Refusal, type Problem } from './api/client.js';
import { v1 } from './api/paths.js';
import type { Me, Role } from './api/types.js';
import { store } from './store.js';

const STORAGE_KEY = 'leavebook.key';

export const session = store<{ me?: Me; problem?: Problem; starting?: boolean }>({ starting: true });

/** The signed-in caller. Only pages behind the sign-in ask. */
export function me(): Me {
  if (!session.value.me) throw new Error('Nobody is signed in');
  return session.value.me;
}

/** In the service's time zone, also in a tab that has stayed open overnight. Swedish writes dates as YYYY-MM-DD. */
export const today = () => new Date().toLocaleDateString('sv', { timeZone: me().timeZone });

export const hasRole = (...roles: Role[]) => roles.includes(me().role);
export const canWrite = () => hasRole('admin', 'service');

export async function signIn(key: string): Promise<void> {
  // A header cannot carry anything else, and no key holds it.
  if (!/^[ -~]+$/.test(key)) throw new Refusal({ code: 'unauthenticated' });
  const caller = await call<Me>('GET', v1('me'), { key });
  sessionStorage.setItem(STORAGE_KEY, key);
  credential.set(key);
  session.set({ me: caller });
}

export function signOut(): void {
  credential.set(null);
  session.set({});
  location.hash = '';
}

credential.listeners.add((key) => {
  if (key) return;
  sessionStorage.removeItem(STORAGE_KEY);
  session.set({ problem: { code: 'session-ended' } });
});

const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get('code');

async function keyFromLink(code: string): Promise<string> {
  history.replaceState(null, '', location.pathname);
  try {
    return (await call<{ key: string }>('POST', 'sign-in', { body: { code } })).key;
  } catch (error) {
    if (problemOf(error).code === 'unreachable') throw error;
    const kept = sessionStorage.getItem(STORAGE_KEY);
    if (kept) return kept;
    throw new Refusal({ code: 'link-used' });
  }
}

/** Signs in with the start message's link, or with the key that this tab already holds. */
export async function resumeSession(): Promise<void> {
  try {
    const code = codeInAddress();
    const key = code ? await keyFromLink(code) : sessionStorage.getItem(STORAGE_KEY);
    if (key) await signIn(key);
    else session.set({});
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === 'unauthenticated') credential.set(null);
    else session.set({ problem });
  }
}

// A link pasted into an open console changes only the fragment, and loads nothing.
addEventListener('hashchange', () => {
  if (codeInAddress()) void resumeSession();
});
