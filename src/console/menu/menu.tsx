import type { PageEntry } from '../pages/index.js';
import { linkTo } from '../route.js';
import { formatNumber } from '../text/format.js';
import { translator } from '../text/language.js';
import { Badge } from '../ui/layout.js';
import { UNKNOWN, useMenuCounts, type Count } from './counts.js';
import { menuOfCaller, type Entry } from './entries.js';
import './menu.css';

const t = translator({
  pages: ['Pages', '메뉴'],
  menu: ['Menu', '메뉴'],
  unknown: ['The count is not known', '건수를 확인할 수 없습니다'],
});

function holds(entry: Entry, page?: PageEntry): boolean {
  const wanted = page?.under ?? page?.path;
  return [entry, ...entry.tabs].some(({ path }) => path === wanted);
}

function CountBadge({ of }: { of?: Count }) {
  if (of === UNKNOWN) {
    return (
      <span class="badge plain" role="img" aria-label={t('unknown')} title={t('unknown')}>
        ?
      </span>
    );
  }
  if (!of?.count) return null;
  return <Badge tone="warn">{formatNumber(of.count) + (of.isComplete ? '' : '+')}</Badge>;
}

function totalOf(counts: Count[]): Count {
  if (counts.includes(UNKNOWN)) return UNKNOWN;
  return {
    count: counts.reduce((sum, { count }) => sum + count, 0),
    isComplete: counts.every(({ isComplete }) => isComplete),
  };
}

interface MenuProps {
  current?: PageEntry;
  /** On a narrow screen, it is folded behind a button. */
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
}

export function Menu({ current, isOpen, onOpen }: MenuProps) {
  const { counts, hidden } = useMenuCounts(current);
  const isShown = (entry: Entry) => !hidden.includes(entry.path) || holds(entry, current);
  const groups = menuOfCaller();
  return (
    <>
      <button class="menu-switch" aria-expanded={isOpen} onClick={() => onOpen(!isOpen)}>
        {t('menu')} <CountBadge of={totalOf(Object.values(counts).filter((count) => count !== undefined))} />
      </button>
      <nav class="menu" aria-label={t('pages')}>
        {groups.map(({ label, entries }) => (
          <div key={label}>
            {groups.length > 1 && <p>{label}</p>}
            {entries.filter(isShown).map((entry) => (
              <a
                key={entry.path}
                onClick={() => onOpen(false)}
                href={linkTo(entry.path)}
                aria-current={holds(entry, current) ? 'page' : undefined}
              >
                {entry.label} <CountBadge of={counts[entry.path]} />
              </a>
            ))}
          </div>
        ))}
      </nav>
    </>
  );
}

/** The pages that share the current one's entry. */
export function Tabs({ current }: { current?: PageEntry }) {
  const entry = menuOfCaller()
    .flatMap(({ entries }) => entries)
    .find(({ tabs }) => tabs.some(({ path }) => path === current?.path));
  if (!entry) return null;
  return (
    <nav class="tabs" aria-label={entry.label}>
      {entry.tabs.map(({ path, label }) => (
        <a key={path} href={linkTo(path)} aria-current={path === current?.path ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
