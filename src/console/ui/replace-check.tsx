// A form that replaces a whole record first says if that record has changed since the person saw it.
import { useState } from 'preact/hooks';
import { translator } from '../text/language.js';

const t = translator({
  changed: [
    'Nothing was saved, because this has changed since you opened it. It is now:',
    '화면을 연 뒤에 내용이 바뀌어 저장하지 않았습니다. 현재 내용은 다음과 같습니다.',
  ],
  gone: ['Removed.', '삭제되었습니다.'],
  again: ['If you go on, your change replaces that.', '그대로 다시 진행하면 이 내용을 덮어씁니다.'],
});

const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: 'nearest' });

/** Ask `allows` with the record as it is now, just before saving. It refuses once for each change, and `note` shows that. */
export function useReplaceCheck<Stored>(seen: Stored | undefined, describe: (stored: Stored) => string) {
  const [told, setTold] = useState<{ since: string | undefined; now: Stored | undefined }>();
  const since = JSON.stringify(seen);
  const change = told?.since === since ? told : undefined;

  function allows(now: Stored | undefined): boolean {
    const isKnown = JSON.stringify(now) === (change ? JSON.stringify(change.now) : since);
    if (!isKnown) setTold({ since, now });
    return isKnown;
  }

  const note = change && (
    <div class="note warn" role="alert" ref={bringIntoView}>
      <strong>{t('changed')}</strong>
      <p>{change.now === undefined ? t('gone') : describe(change.now)}</p>
      <p>{t('again')}</p>
    </div>
  );
  return { allows, note };
}
