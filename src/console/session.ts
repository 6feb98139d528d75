import { api, credential, identify, isExpired, refresh, unauthenticated } from './api/client.js';
import { isTransient, problemOf, Refusal, unless, type Problem } from './api/problem.js';
import type { Me } from './api/types.js';
import { store } from './store.js';

const KEPT_KEY = 'leavebook.key';
const KEPT_PAGE = 'leavebook.page';
const FOR_OTHER_TAB = 'leavebook.for-other-tab';
const RETRY_MS = 3000;

interface Session {
  me?: Me;
  starting?: boolean;
  problem?: Problem;
  /** The server is away, and is asked again by itself. */
  waiting?: boolean;
  /** Why company sign-in sent the person back. */
  turnedAway?: string;
  /** This tab was opened only to sign in for another, and has done so. */
  servedOtherTab?: boolean;
}

export const session = store<Session>({ starting: true });
export const hasCompanySignIn = store(false);

/** The signed-in caller. Only pages behind the sign-in ask. */
export function me(): Me {
  if (!session.value.me) throw new Error('Nobody is signed in');
  return session.value.me;
}

/** In the service's time zone, also in a tab that has stayed open overnight. Swedish writes dates as YYYY-MM-DD. */
export const today = () => new Date().toLocaleDateString('sv', { timeZone: me().timeZone });

export const SESSION_ENDED: Problem = { code: 'unauthenticated', why: 'session-ended' };

let retry: ReturnType<typeof setTimeout> | undefined;

/** This tab was signed in by the cookie, or waits to be. */
let followsCookie = false;

function keepKey(key: string | null): void {
  if (key) sessionStorage.setItem(KEPT_KEY, key);
  else sessionStorage.removeItem(KEPT_KEY);
  credential.set(key);
}

export function forgetSession(problem?: Problem): void {
  clearTimeout(retry);
  keepKey(null);
  session.set({ problem });
  isExpired.set(false);
}

unauthenticated.listeners.add(() => session.value.me && isExpired.set(true));

/** The pages of an expired sign-in go on for the same person. For anyone else, a new page load leaves nothing of them. */
function admit(caller: Me, key: string | null): void {
  const before = session.value.me;
  keepKey(key);
  followsCookie = key === null;
  if (!before) session.set({ me: caller });
  else if (before.person !== caller.person) {
    isExpired.set(true);
    location.replace(location.pathname);
  } else if (isExpired.value) {
    isExpired.set(false);
    refresh();
  }
}

export async function signIn(key: string): Promise<void> {
  // A header cannot carry anything else, and no key holds it.
  if (!/^[ -~]+$/.test(key)) throw new Refusal({ code: 'unauthenticated' });
  admit(await identify(key), key);
}

/** All tabs share the cookie, so one that has a new cookie tells the others. */
const tabs = new BroadcastChannel('leavebook.signed-in');

async function followCookie(): Promise<void> {
  if (!followsCookie || !session.value.me) return;
  const caller = await identify(null).catch(() => undefined);
  if (caller) admit(caller, null);
}
tabs.addEventListener('message', () => void followCookie());

export function signInAtCompany({ anotherAccount = false } = {}): void {
  const url = anotherAccount ? 'auth/login?anotherAccount=true' : 'auth/login';
  if (isExpired.value) {
    // Leaving would lose what was typed. The new tab starts with a copy of this one's storage.
    followsCookie = true;
    keepKey(null);
    sessionStorage.setItem(FOR_OTHER_TAB, 'true');
    open(url);
    sessionStorage.removeItem(FOR_OTHER_TAB);
  } else {
    // The page to come back to stays in the browser, so the server has no address to redirect to but its own.
    sessionStorage.setItem(KEPT_PAGE, location.hash);
    location.assign(url);
  }
}

async function signInByCookie(): Promise<void> {
  const caller = await identify(null).catch(unless('unauthenticated'));
  if (caller) tabs.postMessage(null);
  if (!caller) session.set({});
  else if (!sessionStorage.getItem(FOR_OTHER_TAB)) admit(caller, null);
  else {
    sessionStorage.removeItem(FOR_OTHER_TAB);
    session.set({ servedOtherTab: true });
    close();
  }
}

/** A session that the server could not end is still good, so the person stays signed in, and the refusal is thrown. */
export async function signOut(): Promise<void> {
  if (followsCookie) await api.post('/auth/logout');
  forgetSession();
  // Such as drafts, which may hold the reason for a leave.
  for (const name of Object.keys(sessionStorage)) if (name.startsWith('leavebook.')) sessionStorage.removeItem(name);
  location.hash = '';
}

const inAddress = (name: string) => new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;

async function redeemLink(code: string): Promise<void> {
  const redeemed = await api.post('/sign-in', { body: { code } }).catch(unless('unauthenticated'));
  if (redeemed) sessionStorage.setItem(KEPT_KEY, redeemed.key);
  else if (!sessionStorage.getItem(KEPT_KEY)) throw new Refusal({ code: 'unauthenticated', why: 'link-used' });
}

async function findSession(code?: string, turnedAway?: string): Promise<void> {
  hasCompanySignIn.set((await api.get('/auth/methods')).company);
  if (code) await redeemLink(code);
  const key = sessionStorage.getItem(KEPT_KEY);
  if (key) await signIn(key);
  else if (turnedAway || !hasCompanySignIn.value) session.set({ turnedAway });
  else await signInByCookie();
}

async function resumeWith(code?: string, turnedAway?: string): Promise<void> {
  try {
    await findSession(code, turnedAway);
  } catch (error) {
    // The person has gone on to the form meanwhile.
    if (!session.value.starting && !session.value.waiting) return;
    const problem = problemOf(error);
    if (isTransient(problem)) {
      session.set({ problem, waiting: true });
      retry = setTimeout(() => void resumeWith(code, turnedAway), RETRY_MS);
    } else forgetSession(problem.code === 'unauthenticated' && problem.why !== 'link-used' ? SESSION_ENDED : problem);
  }
}

/** Signs in with the start message's link, the key that this tab holds, or the browser's cookie. */
export function resumeSession(): Promise<void> {
  const code = inAddress('code');
  const turnedAway = inAddress('sign-in-failed');
  const page = sessionStorage.getItem(KEPT_PAGE);
  clearTimeout(retry);
  sessionStorage.removeItem(KEPT_PAGE);
  if (code ?? turnedAway) history.replaceState(null, '', location.pathname);
  if (page && !location.hash) location.replace(page);
  session.set({ starting: true });
  isExpired.set(false);
  return resumeWith(code, turnedAway);
}

// A link pasted into an open console changes only the fragment, and loads nothing.
addEventListener('hashchange', () => {
  if (inAddress('code') ?? inAddress('sign-in-failed')) void resumeSession();
});

/** The server decides what a caller may do. This only hides what it would refuse. */
export const may = (permission: Me['may'][number]) => me().may.includes(permission);

/** Staff see everyone, and a team lead their teams. */
export const seesOthers = () => may('read-all') || me().leads.length > 0;
