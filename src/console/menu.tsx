import { problemOf } from './api/problem.js';
import { MENU_GROUPS, type PageEntry } from './pages/index.js';
import { linkTo } from './route.js';
import { me, signOut } from './session.js';
import { translator } from './text/language.js';
import { callerName, roleName, word } from './text/words.js';
import { keepRefusal } from './ui/announcements.js';
import { LanguageSwitch } from './ui/layout.js';

const t = translator({
  pages: ['Pages', '메뉴'],
  own: ['Mine', '내 메뉴'],
  daily: ['People', '근태 관리'],
  year: ['The year', '연간 업무'],
  setUp: ['Set-up', '설정'],
  signOut: ['Sign out', '로그아웃'],
});

export function Menu({ pages, current }: { pages: PageEntry[]; current?: string }) {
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

export const Account = () => (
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
