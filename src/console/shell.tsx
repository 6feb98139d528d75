// What surrounds every page: the menu, the account, notes, and the place for dialogs.
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from './api/client.js';
import { staleLoads, useLoad, usePolling } from './api/hooks.js';
import { problemOf } from './api/problem.js';
import { MENU_GROUPS, pagesOfCaller, type PageEntry } from './pages/index.js';
import { linkTo, route } from './route.js';
import { me, signOut } from './session.js';
import { useStore } from './store.js';
import { problemText } from './text/facts.js';
import { translator } from './text/language.js';
import { callerName, leaveTypes, roleName, word } from './text/words.js';
import { closeDialog, DialogOutlet, forgetRefusals, keepRefusal, KeptRefusals, Toast } from './ui/dialog.js';
import { Brand, LanguageSwitch, PageHead } from './ui/layout.js';
import { Loaded } from './ui/states.js';

const t = translator({
  pages: ['Pages', '메뉴'],
  own: ['Mine', '내 메뉴'],
  daily: ['People', '근태 관리'],
  year: ['The year', '연간 업무'],
  setUp: ['Set-up', '설정'],
  signOut: ['Sign out', '로그아웃'],

  skip: ['Skip to the content', '본문으로 건너뛰기'],
  menu: ['Menu', '메뉴'],
  stale: ['This page may be out of date.', '화면의 내용이 최신이 아닐 수 있습니다.'],
  noPage: ['No such page', '페이지를 찾을 수 없습니다'],
  noPageHint: ['It does not exist, or your role does not open it.', '없는 페이지이거나 열 권한이 없습니다.'],
});

function Menu({ pages, current }: { pages: PageEntry[]; current?: string }) {
  const groups = MENU_GROUPS.map((name) => ({
    name,
    links: pages.flatMap(({ path, menu }) => (menu?.[0] === name ? { path, label: word(menu[1]) } : [])),
  })).filter(({ links }) => links.length > 0);
  return (
    <nav aria-label={t('pages')}>
      {groups.map(({ name, links }) => (
        <div key={name}>
          {groups.length > 1 && <p>{t(name)}</p>}
          {links.map(({ path, label }) => (
            <a href={linkTo(path)} aria-current={path === current ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}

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
