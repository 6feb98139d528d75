// First, so that a page's own styles come after these.
import './styles/console.css';
import { render } from 'preact';
import { isExpired } from './api/client.js';
import { SignInPage } from './pages/sign-in.js';
import { resumeSession, session } from './session.js';
import { Shell } from './shell.js';
import { useStore } from './store.js';
import { language } from './text/language.js';
import { ignoreStrayClicks } from './ui/stray-clicks.js';
import { Spinner } from './ui/states.js';

const root = document.getElementById('console') ?? document.body;
const pages = document.createElement('div');
const signIn = document.createElement('div');

const isSignedIn = () => Boolean(session.value.me) && !isExpired.value;

function Pages() {
  useStore(language);
  return useStore(session).me ? <Shell /> : null;
}

function SignIn() {
  useStore(language);
  useStore(isExpired);
  if (useStore(session).starting) return <Spinner />;
  return isSignedIn() ? null : <SignInPage />;
}

let left: { title: string; top: number } | undefined;

/** The pages of an expired sign-in keep their state, with all that was typed, but are out of the document. */
function showPagesOrSignIn(): void {
  if (!isSignedIn()) {
    if (signIn.isConnected) return;
    left = isExpired.value ? { title: document.title, top: scrollY } : undefined;
    root.replaceChildren(signIn);
  } else if (!pages.isConnected) {
    root.replaceChildren(pages);
    if (!left) return;
    document.title = left.title;
    scrollTo(0, left.top);
  }
}
session.listeners.add(showPagesOrSignIn);
isExpired.listeners.add(showPagesOrSignIn);

const markLanguage = () => void (document.documentElement.lang = language.value);
language.listeners.add(markLanguage);
markLanguage();

ignoreStrayClicks();
void resumeSession();
render(<Pages />, pages);
render(<SignIn />, signIn);
