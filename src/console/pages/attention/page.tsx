import { useEffect } from 'preact/hooks';
import { refresh } from '../../api/client.js';
import { useGet } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { Status } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { PageHead } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { FailingCalls } from './calls.js';
import { Health } from './health.js';
import { HeldMessages } from './messages.js';

const t = translator({
  lead: [
    'Decisions and calls that Leavebook could not settle by itself. Nothing here is dropped until you say so.',
    '자동으로 처리하지 못한 결재 결과와 호출입니다. 직접 처리하기 전에는 사라지지 않습니다.',
  ],
  refresh: ['Refresh', '새로 고침'],
});

const REFRESH_MS = 15_000;

export function AttentionPage() {
  const status = useGet<Status>(v1('status'));
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <PageHead title={word('attention')} actions={<button onClick={refresh}>{t('refresh')}</button>}>
        {t('lead')}
      </PageHead>
      <Loaded from={status}>
        {(loaded) => (
          <>
            <Health status={loaded} />
            <HeldMessages outcome="conflict" total={loaded.held.conflict} />
            <HeldMessages outcome="invalid" total={loaded.held.invalid} />
            <HeldMessages outcome="parked" total={loaded.held.parked} />
            <FailingCalls />
          </>
        )}
      </Loaded>
    </>
  );
}
