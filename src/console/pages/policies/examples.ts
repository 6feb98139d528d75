// What a new policy can start from.
import fortnightly from '../../../../examples/policies/fortnightly.json';
import fullMonths from '../../../../examples/policies/full-months.json';
import halfDays from '../../../../examples/policies/half-days.json';
import leaversShare from '../../../../examples/policies/leavers-share.json';
import longService from '../../../../examples/policies/long-service.json';
import monthly from '../../../../examples/policies/monthly.json';
import rising from '../../../../examples/policies/rising.json';
import startedMonths from '../../../../examples/policies/started-months.json';
import summer from '../../../../examples/policies/summer.json';
import workingDays from '../../../../examples/policies/working-days.json';
import type { Phrase } from '../../../base/sentences/reader.js';
import type { PolicyInput } from '../../api/types.js';

/** A JSON file's words are typed as any text. A test PUTs each file, which checks them. */
const example = (policy: object, title: Phrase) => ({ policy: policy as PolicyInput, title });

/** By the name of its file. */
export const EXAMPLES: Record<string, ReturnType<typeof example>> = {
  'long-service': example(longService, ['Refresh leave after 3 and 5 years', '근속 3년·5년 리프레시 휴가']),
  summer: example(summer, ['Summer leave', '여름휴가']),
  monthly: example(monthly, ['A day each month', '매월 1일씩']),
  fortnightly: example(fortnightly, ['Hours each pay period, with a cap', '2주마다 시간으로 적립, 한도 있음']),
  'started-months': example(startedMonths, ['30 days, by started months', '연 30일, 입사한 달부터 월할']),
  'full-months': example(fullMonths, ['30 days, by full months', '연 30일, 다 채운 달만 월할']),
  'half-days': example(halfDays, ['28 days, rounded up to half days', '연 28일, 반일 단위 올림']),
  'leavers-share': example(leaversShare, ['28 days, with a leaver’s share', '연 28일, 퇴직한 해는 일할']),
  'working-days': example(workingDays, ['30 days by working days, to 31 March', '연 30일, 근무일수 비례, 3월 말까지']),
  rising: example(rising, ['10 to 20 days, rising with service', '근속에 따라 10일에서 20일까지']),
};
