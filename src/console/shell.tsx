import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from './api/client.js';
import { staleLoads, useLoad, usePolling } from './api/hooks.js';
import { Account, Menu } from './menu.js';
import { pagesOfCaller } from './pages/index.js';
import { route } from './route.js';
import { useStore } from './store.js';
import { problemText } from './text/facts.js';
import { translator } from './text/language.js';
import { leaveTypes } from './text/words.js';
import { forgetRefusals, KeptRefusals, Toast } from './ui/announcements.js';
import { closeDialog, DialogOutlet } from './ui/dialog.js';
import { Brand, PageHead } from './ui/layout.js';
import { Loaded } from './ui/states.js';

const t = translator({
  skip: ['Skip to the content', '본문으로 건너뛰기'],
  menu: ['Menu', '메뉴'],
  stale: ['This page may be out of date.', '화면의 내용이 최신이 아닐 수 있습니다.'],
  noPage: ['No such page', '페이지를 찾을 수 없습니다'],
  noPageHint: ['It does not exist, or your role does not open it.', '없는 페이지이거나 열 권한이 없습니다.'],
});

const POLL_MS = 15_000;

/** Every page names leave types by their labels. */
async function loadLeaveTypes() {
  leaveTypes.set(await api.all('/v1/leave-types'));
  return leaveTypes.value;
}

function StaleNote() {
  const [problem] = useStore(staleLoads);
  if (!problem) return null;
  return (
    <p class="note warn" role="status">
      {t('stale')} {problemText(problem)}
    </p>
  );
}

export function Shell() {
  const { page, params } = useStore(route);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const pages = pagesOfCaller();
  const current = page === '' ? pages[0] : pages.find(({ path }) => path === page);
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
        <button class="menu-switch" aria-expanded={isMenuOpen} onClick={() => setMenuOpen(!isMenuOpen)}>
          {t('menu')}
        </button>
        <Menu pages={pages} current={current?.under ?? current?.path} />
        <Account />
      </header>
      <main ref={main} tabIndex={-1}>
        <StaleNote />
        <KeptRefusals />
        <Loaded from={useLoad('leave types', loadLeaveTypes)}>
          {() =>
            current ? (
              <current.view key={[current.path, params.id, params.replaces].join()} params={params} />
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
