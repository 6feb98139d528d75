// Why a request, or a command on one, is refused.
import type { Explanations } from './explain.js';

export const OF_REQUESTS: Explanations = {
  overlap: [['Another plan already takes this time on {date:date}.', '{date:date}에 이미 다른 신청이 있습니다.']],
  'wrong-status': [
    [
      'The plan is now “{planStatus:status}”, which does not allow this.',
      '신청이 {planStatus:status} 상태여서 할 수 없는 작업입니다.',
    ],
    [
      'The message is now “{messageOutcome:outcome}”, which does not allow this.',
      '메시지가 이미 {messageOutcome:outcome} 상태입니다.',
    ],
  ],
  'stale-version': [
    [
      'The plan has changed since you opened it, and is now “{planStatus:status}”. Nothing was done. Look at it again first.',
      '화면을 연 뒤에 신청이 바뀌어 지금은 {planStatus:status} 상태입니다. 아무것도 처리하지 않았으니 내용을 다시 확인해 주세요.',
    ],
  ],
  'change-pending': [
    [
      'At most {limit} changes may wait at once. Wait for a decision, or cancel one.',
      '변경 신청은 {limit}건까지 동시에 올릴 수 있습니다. 결과를 기다리거나 하나를 취소해 주세요.',
    ],
  ],
  'approval-id-taken': [
    [
      'This approval ID already belongs to another plan ({planKind:kind}).',
      '이 결재번호는 이미 다른 신청({planKind:kind})에 쓰였습니다.',
    ],
  ],
  'wrong-status/call-needed': [
    [
      'A plan waits for this call. Cancel the plan to end it.',
      '이 호출을 기다리는 신청이 있습니다. 끝내려면 신청을 취소하세요.',
    ],
  ],
  'leave-days-mismatch/days': [
    [
      'Those dates count as {expected:days}, not as the amount given.',
      '계산한 일수는 {expected:days}로, 적힌 일수와 다릅니다.',
    ],
  ],
  'leave-days-mismatch/hours': [
    [
      'Those dates count as {expected:hours}, not as the amount given.',
      '계산한 시간({expected:hours})이 적힌 시간과 다릅니다.',
    ],
  ],
  'type-limit/pieces': [
    [
      '{leaveType:type} may be taken in {limit.pieces} pieces at most. Lengthen one of the plans instead.',
      '{leaveType:type}: 최대 {limit.pieces}회로 나누어 쓸 수 있습니다. 기존 신청의 기간을 늘려 주세요.',
    ],
  ],
  'type-limit': [
    [
      '{leaveType:type} is limited to {limit.days:days}. Left until {until:date}: {available:days}. Requested: {requested:days}.',
      '{leaveType:type} 한도는 {limit.days:days}입니다. {until:date}까지 남은 일수 {available:days}, 신청 {requested:days}.',
    ],
    [
      '{leaveType:type} is limited to {limit.days:days} for the event of {eventDate:date}. Left: {available:days}. Requested: {requested:days}.',
      '{leaveType:type} 한도는 {eventDate:date} 사유에 대해 {limit.days:days}입니다. 남은 일수 {available:days}, 신청 {requested:days}.',
    ],
  ],
  'weekly-limit': [
    [
      'This passes the overtime limit in the week of {weekOf:date}. Left: {available:hours}. Requested: {requested:hours}.',
      '{weekOf:date}부터 한 주의 연장근로 한도를 넘습니다. 남은 시간 {available:hours}, 신청 {requested:hours}.',
    ],
  ],
  'not-overtime/working-time': [
    [
      'All of this is ordinary working time. Give the hours before or after it.',
      '모두 정규 근무 시간입니다. 근무 전이나 후의 시간을 입력해 주세요.',
    ],
  ],
  'not-overtime/break': [
    [
      'The break takes all {outsideMinutes} minutes that lie outside working time.',
      '휴게 시간을 빼면 정규 근무 외 {outsideMinutes}분이 남지 않습니다.',
    ],
  ],
  'calendar-not-covered': [
    [
      'The holidays of {year} in {region} are not known yet. HR can import them.',
      '{region} {year}년 휴일 정보가 아직 없습니다. 인사 담당자가 그해 휴일을 파일로 가져오면 됩니다.',
    ],
  ],
};
