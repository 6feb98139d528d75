// What surrounds every page: the menu, the account, notes, and the place for dialogs.
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from './api/client.js';
import { useLoad, usePolling } from './api/hooks.js';
import { problemOf } from './api/problem.js';
import { Menu, Tabs } from './menu/menu.js';
import { pagesOfCaller } from './pages/index.js';
import { useIsNewInstallation } from './pages/set-up.js';
import { route } from './route.js';
import { me, signOut } from './session.js';
import { useStore } from './store.js';
import { translator } from './text/language.js';
import { callerName, leaveTypes, roleName } from './text/words.js';
import { closeDialog, DialogOutlet } from './ui/dialog.js';
import { forgetRefusals, keepRefusal, KeptRefusals } from './ui/kept-refusals.js';
import { Brand, LanguageSwitch, PageHead } from './ui/layout.js';
import { Loaded, Spinner, StaleNote } from './ui/states.js';
import { Toast } from './ui/toast.js';

const t = translator({
  signOut: ['Sign out', '로그아웃'],
  skip: ['Skip to the content', '본문으로 건너뛰기'],
  noPage: ['No such page', '페이지를 찾을 수 없습니다'],
  noPageHint: ['It does not exist, or your role does not open it.', '없는 페이지이거나 열 권한이 없습니다.'],
});

const Account = () => (
  <div class="account">
    <p>
      <strong>{me().employeeName ?? callerName(me().name)}</strong>
      <span class="muted">{roleName(me().role)}</span>
    </p>
    <LanguageSwitch />
    <button
      class="quiet"
      onClick={() => void signOut().catch((error: unknown) => keepRefusal(t('signOut'), problemOf(error)))}
    >
      {t('signOut')}
    </button>
  </div>
);

const POLL_MS = 15_000;

/** Every page names leave types by their labels. */
async function loadLeaveTypes() {
  leaveTypes.set(await api.all('/v1/leave-types'));
  return leaveTypes.value;
}

export function Shell() {
  const { page, params } = useStore(route);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const pages = pagesOfCaller();
  const isNew = useIsNewInstallation(page === '');
  const isFindingHome = page === '' && isNew === undefined;
  const home = isNew ? 'set-up' : pages[0]?.path;
  const current = isFindingHome ? undefined : pages.find(({ path }) => path === (page || home));
  usePolling(current?.live ? POLL_MS : 0);

  useEffect(() => {
    // Stands in for what a page load does for someone with a keyboard or a screen reader.
    const startAtTop = () => {
      closeDialog();
      setMenuOpen(false);
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    addEventListener('hashchange', startAtTop);
    return () => {
      removeEventListener('hashchange', startAtTop);
      closeDialog();
      forgetRefusals();
    };
  }, []);

  return (
    <div class="shell">
      <header>
        <button class="skip" onClick={() => main.current?.focus()}>
          {t('skip')}
        </button>
        <Brand />
        <Menu current={current} isOpen={isMenuOpen} onOpen={setMenuOpen} />
        <Account />
      </header>
      <main ref={main} tabIndex={-1}>
        <Tabs current={current} />
        <StaleNote />
        <KeptRefusals />
        <Loaded from={useLoad('leave types', loadLeaveTypes)}>
          {() =>
            current ? (
              <current.view key={[current.path, params.id, params.replaces].join()} params={params} />
            ) : isFindingHome ? (
              <Spinner />
            ) : (
              <PageHead title={t('noPage')}>{t('noPageHint')}</PageHead>
            )
          }
        </Loaded>
        <DialogOutlet />
        <Toast />
      </main>
    </div>
  );
}
