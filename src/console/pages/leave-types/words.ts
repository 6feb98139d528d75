import type { LeaveType } from '../../api/types.js';
import { formatDays } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';

export type Limit = LeaveType['limits'][number];

export const typeWord = translator({
  counts: ['Counts', '일수 계산'],
  attendance: ['Attendance', '출근율 반영'],
  limit: ['Limit', '사용 한도'],
  confidential: ['Confidential', '비공개'],
  month: ['{days} a month', '월 {days}'],
  year: ['{days} a year', '연 {days}'],
  event: ['{days} an event', '사유당 {days}'],
  inPieces: ['{limit}, in up to {pieces} pieces', '{limit}, 최대 {pieces}회'],
});

export const countingName = glossary<LeaveType['counts']>({
  'working-days': ['Working days', '근무일'],
  'calendar-days': ['Calendar days', '달력일'],
});

export const attendanceName = glossary<LeaveType['attendance']>({
  attended: ['Attended', '출근으로 봄'],
  excluded: ['Excluded', '소정근로일에서 제외'],
  absent: ['Absent', '결근'],
});

export function limitText({ per, days, pieces }: Limit): string {
  const limit = typeWord(per, { days: formatDays(days) });
  return pieces ? typeWord('inPieces', { limit, pieces }) : limit;
}
