// How a request reaches whoever decides it.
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

export const DEFAULT_ROUTING = { approvalId: '', sendNow: true };
export type Routing = typeof DEFAULT_ROUTING;

const canSend = ({ approvalId }: Routing) => me().canRequestApproval && approvalId.trim() === '';

/** What it adds to the request. */
export const routingOf = (routing: Routing) => ({
  approvalId: routing.approvalId.trim() || undefined,
  requestApproval: canSend(routing) && routing.sendNow,
});

export function RoutingFields({ value, onValue }: { value: Routing; onValue: (routing: Routing) => void }) {
  const { approvalId, requestApproval } = routingOf(value);
  return (
    <>
      {may('keep-records') && (
        <Input
          label={word('approvalId')}
          hint={t('approvalHint')}
          value={value.approvalId}
          onValue={(typed) => onValue({ ...value, approvalId: typed })}
          optional
        />
      )}
      {canSend(value) && (
        <Checkbox checked={value.sendNow} onChecked={(sendNow) => onValue({ ...value, sendNow })}>
          {t('send')}
        </Checkbox>
      )}
      {!approvalId && !requestApproval && <p class="muted">{t('toHr')}</p>}
    </>
  );
}
