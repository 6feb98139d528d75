import { useEffect, useRef } from 'preact/hooks';
import { PAGES } from './pages/index.js';
import { linkTo, route } from './route.js';
import { hasRole, me, signOut } from './session.js';
import { useStore } from './store.js';
import { translator } from './text/language.js';
import { causeName } from './text/server-text.js';
import { roleName, word } from './text/words.js';
import { Brand, LanguageSwitch } from './ui/brand.js';
import { closeDialog, DialogOutlet } from './ui/dialog.js';
import { PageHead } from './ui/layout.js';
import { Toast } from './ui/toast.js';

const t = translator({
  skip: ['Skip to the content', '본문으로 건너뛰기'],
  menu: ['Pages', '메뉴'],
  signOut: ['Sign out', '로그아웃'],
  noPage: ['No such page', '페이지를 찾을 수 없습니다'],
  noPageHint: ['It does not exist, or your role does not open it.', '없는 페이지이거나 열 권한이 없습니다.'],
});

export function Shell() {
  const { page, params } = useStore(route);
  const pages = PAGES.filter(({ roles }) => hasRole(...roles));
  const current = page === '' ? pages[0] : pages.find(({ path }) => path === page);
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    // Stands in for what a page load does for someone with a keyboard or a screen reader.
    const startAtTop = () => {
      closeDialog();
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    addEventListener('hashchange', startAtTop);
    return () => {
      removeEventListener('hashchange', startAtTop);
      closeDialog();
    };
  }, []);

  return (
    <div class="shell">
      <header>
        <button class="skip" onClick={() => main.current?.focus()}>
          {t('skip')}
        </button>
        <Brand />
        <nav aria-label={t('menu')}>
          {pages.map(
            ({ path, menu }) =>
              menu && (
                <a href={linkTo(path)} aria-current={path === (current?.under ?? current?.path) ? 'page' : undefined}>
                  {word(menu)}
                </a>
              ),
          )}
        </nav>
        <div class="account">
          <p>
            <strong>{causeName(me().name)}</strong>
            <span class="muted">{roleName(me().role)}</span>
          </p>
          <LanguageSwitch />
          <button class="quiet" onClick={signOut}>
            {t('signOut')}
          </button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {current ? (
          <current.view key={params.id} params={params} />
        ) : (
          <PageHead title={t('noPage')}>{t('noPageHint')}</PageHead>
        )}
        <DialogOutlet />
        <Toast />
      </main>
    </div>
  );
}
