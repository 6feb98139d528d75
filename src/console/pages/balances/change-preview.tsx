// What a form about a permit would do to the balance. The server works it out as the person types.
import { useRef } from 'preact/hooks';
import { useLoad, useSettled } from '../../api/hooks.js';
import { translator } from '../../text/language.js';
import { changeLinesOf, type BalanceChange } from './changes.js';
import './balances.css';

const t = translator({
  ifSaved: ['If you save this:', '저장하면 다음과 같이 바뀝니다.'],
  notYet: [
    'The new balance shows here once the values can be saved.',
    '저장할 수 있는 값을 입력하면 달라지는 잔여를 여기에 보여 드립니다.',
  ],
  same: ['What is available today stays the same.', '오늘 기준 잔여는 달라지지 않습니다.'],
});

/**
 * `values` is what the form holds, or false while it is incomplete. Call `noteSent` when it is saved: if that answer is
 * lost, a dry run would count the change twice. Saving tells why a dry run was refused.
 */
export function useChangePreview(values: object | false, dryRun: () => Promise<{ balances?: BalanceChange[] }>) {
  const current = JSON.stringify(values);
  const sent = useRef('');
  const isWanted = useSettled(current) === current && values !== false && sent.current !== current;
  const { data: changes } = useLoad(isWanted ? current : '', async () =>
    isWanted ? (await dryRun().catch(() => undefined))?.balances : undefined,
  );
  const lines = changes && (changes.length > 0 ? changeLinesOf(changes) : [t('same')]);
  const preview = (
    <div class="note info change-preview" aria-live="polite">
      {lines ? <strong>{t('ifSaved')}</strong> : <p>{t('notYet')}</p>}
      {lines?.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
  return { preview, noteSent: () => void (sent.current = current) };
}
