// How the caller's pages are arranged: groups of entries, where an entry is one page or several tabs.
import { pagesOfCaller } from '../pages/index.js';
import { may, me, seesOthers } from '../session.js';
import { translator } from '../text/language.js';
import { word, type Word } from '../text/words.js';

const t = translator({
  own: ['Mine', '내 메뉴'],
  team: ['My team', '우리 부서'],
  daily: ['Day to day', '근태 관리'],
  closing: ['Month and year', '마감·정산'],
  setUp: ['Set-up', '설정'],

  calendar: ['Calendar and holidays', '달력·휴일'],
  payroll: ['Payroll and leavers', '급여·퇴직 정산'],
  unusedLeave: ['Notices and year-end', '연차 촉진·연말 정리'],
  rules: ['Leave types and policies', '휴가 종류·부여 정책'],
});

interface Link {
  path: string;
  label: string;
}

/** It leads to its first tab. */
export interface Entry extends Link {
  tabs: Link[];
}

interface Group {
  label: string;
  entries: Entry[];
}

const page = (path: string, name: Word): Entry => ({ path, label: word(name), tabs: [] });

export function menuOfCaller(): Group[] {
  const pages = pagesOfCaller();
  const mayOpen = (link: Link) => pages.some(({ path, under }) => path === link.path && !under);
  const group = (label: string, entries: (Entry | false)[]) => ({
    label,
    entries: entries.filter((entry) => entry !== false).filter(mayOpen),
  });
  function tabbed(label: string, all: Entry[]): Entry | false {
    const tabs = all.filter(mayOpen);
    const [first = false] = tabs;
    return first && tabs.length > 1 ? { path: first.path, label, tabs } : first;
  }

  const notices = page('notices', 'notices');
  const calendar = tabbed(t('calendar'), [
    page('calendar', 'calendar'),
    page('holidays', 'holidays'),
    page('company-day', 'companyDay'),
    page('calendar-feeds', 'feeds'),
  ]);
  return [
    group(t('own'), [
      page('me', 'myLeave'),
      page('request', 'newRequest'),
      !seesOthers() && calendar,
      !may('manage') && notices,
    ]),
    group(t(me().leads.length > 0 ? 'team' : 'daily'), [
      page('attention', 'attention'),
      page('overdrafts', 'overdrafts'),
      page('kept-grants', 'keptGrants'),
      page('employees', 'employees'),
      page('plans', 'plans'),
      seesOthers() && calendar,
    ]),
    group(t('closing'), [
      tabbed(t('payroll'), [page('payroll', 'payroll'), page('settlement', 'settlement')]),
      may('manage') && tabbed(t('unusedLeave'), [notices, page('year-end', 'yearEnd')]),
      page('register', 'register'),
    ]),
    group(t('setUp'), [
      page('set-up', 'gettingStarted'),
      tabbed(t('rules'), [page('leave-types', 'typesAndRules'), page('policies', 'policies')]),
      page('files', 'files'),
      page('edits', 'edits'),
      page('keys', 'keys'),
      page('notifications', 'notifications'),
    ]),
  ].filter(({ entries }) => entries.length > 0);
}
