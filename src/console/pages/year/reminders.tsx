// What other pages show of the notices.
import { useRef } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useItems, useLoad } from '../../api/hooks.js';
import { linkTo } from '../../route.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { ProblemNote } from '../../ui/states.js';
import { stepName, unplannedText } from './parts.js';

const t = translator({
  window: ['{step}: {count} still to be told, by {until}.', '{step}: {until}까지 {count}명에게 통지해야 합니다.'],
  more: ['Later windows: {count}.', '그 뒤에 마감되는 기간이 {count}개 더 있습니다.'],
  unread: [
    'You have a notice about your unused annual leave, of {date}. Open it',
    '{date}자 연차 사용 촉진 통지가 있습니다. 열어 보기',
  ],
  choose: ['Open the notice to choose', '사용 시기 정하기'],
});

const WINDOWS_SHOWN = 3;
const KEEP_MS = 600_000;

/** The server works out many balances for this, so a page that refreshes by itself keeps the answer for a while. */
export function useNoticeWindows() {
  const kept = useRef<{ at: number; windows: Awaited<ReturnType<typeof readWindows>> }>(null);
  return useLoad('notice windows', async () => {
    if (!kept.current || Date.now() - kept.current.at > KEEP_MS)
      kept.current = { at: Date.now(), windows: await readWindows() };
    return kept.current.windows;
  });
}

const readWindows = async () => (await api.get('/v1/leave-notices/windows')).items;

export function NoticeWindows({ from: { data, problem } }: { from: ReturnType<typeof useNoticeWindows> }) {
  if (!data?.length) return <ProblemNote problem={problem} about={word('notices')} />;
  return (
    <div class="note warn">
      <a href={linkTo('notices')}>
        <strong>{word('notices')}</strong>
      </a>
      {data.slice(0, WINDOWS_SHOWN).map(({ step, until, employees }) => (
        <p>{t('window', { step: stepName(step), until: formatDate(until), count: employees })}</p>
      ))}
      {data.length > WINDOWS_SHOWN && <p>{t('more', { count: data.length - WINDOWS_SHOWN })}</p>}
    </div>
  );
}

/** For an employee's own page. A notice stays until it is acknowledged, and a first one until all its days are planned. */
export function UnreadNotices({ employeeId }: { employeeId: string }) {
  const unread = useItems('/v1/leave-notices', { employeeId, acknowledged: false }).data ?? [];
  const unplanned = useItems('/v1/employees/{employeeId}/unplanned-leave', { employeeId }).data ?? [];
  return (
    <>
      {unread.map(({ id, issuedOn }) => (
        <p class="note warn">
          <a href={linkTo('notice', { id })}>{t('unread', { date: formatDate(issuedOn) })}</a>
        </p>
      ))}
      {unplanned.map((leave) => (
        <p class="note warn">
          {unplannedText(leave)} <a href={linkTo('notice', { id: leave.noticeId })}>{t('choose')}</a>
        </p>
      ))}
    </>
  );
}
