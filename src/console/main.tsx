// First, so that a page's own styles come after these.
import './styles/console.css';
import { render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { SignInPage } from './pages/sign-in.js';
import { resumeSession, session } from './session.js';
import { Shell } from './shell.js';
import { useStore } from './store.js';
import { language } from './text/language.js';
import { Spinner } from './ui/states.js';

function Console() {
  const { me, starting } = useStore(session);
  const lang = useStore(language);
  useLayoutEffect(() => void (document.documentElement.lang = lang), [lang]);
  if (starting) return <Spinner />;
  return me ? <Shell /> : <SignInPage />;
}

void resumeSession();
render(<Console />, document.getElementById('console') ?? document.body);
