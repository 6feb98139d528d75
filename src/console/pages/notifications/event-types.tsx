// The types of events in people's words, and choosing among them.
import { CHAT_TYPES } from '../../../base/sentences/chat.js';
import { KINDS, STATUSES } from '../../../base/sentences/vocabulary.js';
import type { Body } from '../../api/routes.js';
import { PLAN_KINDS } from '../../api/types.js';
import { glossary } from '../../text/language.js';
import { Checkbox, toggled } from '../../ui/fields.js';

export type EventType = NonNullable<Body<'/v1/webhooks'>['types']>[number];

const familyName = glossary({
  ...KINDS,
  'leave-notice': ['Leave notice', '연차 사용 촉진'],
  employee: ['Employee', '직원 정보'],
  permit: ['Permit', '휴가 부여'],
  document: ['Approval document', '결재 문서'],
  attention: ['Needs attention', '확인 필요'],
});

const PLAN_EVENTS = {
  planned: STATUSES.Planned,
  drafting: STATUSES.Drafting,
  'draft-failed': STATUSES.DraftFailed,
  'in-approval': STATUSES.InApproval,
  approved: STATUSES.Approved,
  rejected: STATUSES.Rejected,
  cancelled: STATUSES.Cancelled,
  recounted: ['Dates changed', '일자 변경'],
} as const;

const eventName = glossary({
  ...PLAN_EVENTS,
  issued: ['Issued', '발급'],
  acknowledged: ['Acknowledged', '수령 확인'],
  changed: ['Changed', '변경'],
  refused: ['Could not become a plan', '신청 등록 실패'],
  raised: ['New items', '새 항목'],
  '*': ['All', '전체'],
});

export function eventTypeName(type: string): string {
  const [family = '', event = ''] = type.split('.');
  return `${familyName(family)}: ${eventName(event)}`;
}

const ALL_TYPES = [
  ...PLAN_KINDS.flatMap((kind) => Object.keys(PLAN_EVENTS).map((event) => `${kind}.${event}`)),
  'leave-notice.issued',
  'leave-notice.acknowledged',
  'employee.changed',
  'permit.changed',
  'document.refused',
  'attention.raised',
];

const familyOf = (type: string) => type.replace(/\..*/, '');

interface EventTypePickerProps {
  isChat: boolean;
  types: EventType[];
  onTypes: (types: EventType[]) => void;
}

export function EventTypePicker({ isChat, types, onTypes }: EventTypePickerProps) {
  const offered = (isChat ? CHAT_TYPES : ALL_TYPES) as EventType[];
  function familyBoxes(family: string) {
    const pattern = `${family}.*` as EventType;
    const own = offered.filter((type) => familyOf(type) === family);
    const hasAll = types.includes(pattern);
    const ticked = hasAll ? own : types.filter((type) => familyOf(type) === family);
    const choose = (chosen: EventType[]) => onTypes([...types.filter((type) => familyOf(type) !== family), ...chosen]);
    return (
      <fieldset key={family}>
        <legend>{familyName(family)}</legend>
        {own.length > 1 && (
          <Checkbox checked={hasAll} onChecked={(on) => choose(on ? [pattern] : [])}>
            {eventName('*')}
          </Checkbox>
        )}
        {own.map((type) => (
          <Checkbox key={type} checked={ticked.includes(type)} onChecked={(on) => choose(toggled(ticked, type, on))}>
            {eventName(type.slice(family.length + 1))}
          </Checkbox>
        ))}
      </fieldset>
    );
  }
  return <>{[...new Set(offered.map(familyOf))].map(familyBoxes)}</>;
}
