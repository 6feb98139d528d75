// How a new request of any kind reaches whoever decides it.
import { useState } from 'preact/hooks';
import { may, me } from '../../session.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Checkbox, Input } from '../../ui/fields.js';

const t = translator({
  approvalHint: ['If the approval document exists already.', '이미 올린 결재 문서가 있으면 입력하세요.'],
  send: ['Send it for approval now', '바로 결재 상신'],
  toHr: [
    'No approval document will be made. The request waits for HR to decide it.',
    '결재 문서는 만들어지지 않습니다. 인사 담당자가 승인하거나 반려할 때까지 대기합니다.',
  ],
});

/** The form's `fields`, and the `routing` that they add to the request. */
export function useRouting() {
  const [typed, setTyped] = useState('');
  const [sendNow, setSendNow] = useState(true);
  const approvalId = typed.trim() || undefined;
  const canSend = me().canRequestApproval && !approvalId;
  const requestApproval = canSend && sendNow;
  const fields = (
    <>
      {may('keep-records') && (
        <Input label={word('approvalId')} hint={t('approvalHint')} value={typed} onValue={setTyped} optional />
      )}
      {canSend && (
        <Checkbox checked={sendNow} onChecked={setSendNow}>
          {t('send')}
        </Checkbox>
      )}
      {!approvalId && !requestApproval && <p class="muted">{t('toHr')}</p>}
    </>
  );
  return { fields, routing: { approvalId, requestApproval } };
}
