// The Korean wording of a notice. It is stored with the notice, so changing it here changes no issued one.
import { weekdayOf, type IsoDate } from '../../base/dates.js';
import { FORMATS } from '../../base/sentences/formats.js';
import type { Leftover } from './leftovers.js';
import type { Letter, Notice, SetDate } from './notices.js';

type Content = Pick<Notice, 'step' | 'covers' | 'validTo' | 'issuedOn' | 'figures'>;

const { leave, hours: inTime } = FORMATS.ko;

function longDate(date: IsoDate): string {
  const [year, month, day] = date.split('-').map(Number);
  return `${year}년 ${month}월 ${day}일`;
}

const shortDate = ({ date, part }: SetDate) =>
  `${date}(${'월화수목금토일'[weekdayOf(date)]})${part ? ' 오전 반차' : ''}`;

/** The ground is article 61 (2) for the first year's monthly days, and 61 (1) for the rest. */
function paragraphsOf({ step, covers, validTo, figures: { days, hours, replyBy } }: Content): string[] {
  const left = leave(days, hours);
  const law = `근로기준법 제61조 제${covers === 'ordinary' ? 1 : 2}항 제${step === 'first' ? 1 : 2}호`;
  const lapse = `${longDate(validTo)}까지 사용하지 않은 휴가는 소멸하며, 회사가 사용 촉진 절차를 모두 마친 경우에는 미사용 수당이 지급되지 않습니다.`;
  if (replyBy)
    return [
      `${law}에 따라, 귀하가 사용하지 않은 연차 유급휴가가 ${left}임을 알려 드립니다.`,
      `이 통지를 받은 날부터 10일 이내(${longDate(replyBy)}까지)에 남은 휴가의 사용 시기를 정하여 회사에 통보해 주시기 바랍니다.`,
      '기한까지 사용 시기를 통보하지 않으면 회사가 사용 시기를 정하여 서면으로 통보합니다.',
      lapse,
    ];
  return [
    `회사가 연차 유급휴가의 사용 시기를 정하여 통보하도록 촉구하였으나, 현재 ${left}의 사용 시기가 정해지지 않았습니다.`,
    `이에 ${law}에 따라 회사가 사용 시기를 위와 같이 지정하여 통보합니다.`,
    '지정된 날에는 근로 의무가 없으며, 출근하더라도 회사는 노무를 수령하지 않습니다.',
    lapse,
  ];
}

export function letterFor(content: Content, { employee, inHours }: Leftover, employer?: string | null): Letter {
  const { step, validTo, issuedOn, figures } = content;
  const { employeeId, name, team } = employee;
  const left = leave(figures.days, figures.hours);
  const leftInTime = inTime(figures.hours);
  const facts = {
    성명: name,
    사번: employeeId,
    소속: team,
    '사용 기간': `${longDate(figures.validFrom)} ~ ${longDate(validTo)}`,
    '발생 일수': leave(figures.granted, inHours.granted),
    '사용·승인 일수': leave(figures.used, inHours.used),
    '결재 중 일수': figures.reserved > 0 && leave(figures.reserved, inHours.reserved),
    '미사용 일수': left === leftInTime ? left : `${left} (${leftInTime})`,
    '지정 사용일': figures.dates.map(shortDate).join(', '),
  };
  return {
    title: step === 'first' ? '연차 유급휴가 사용 촉구서 (1차)' : '연차 유급휴가 사용 시기 지정 통보서 (2차)',
    facts: Object.entries(facts).flatMap(([label, value]) => (value ? { label, value } : [])),
    paragraphs: paragraphsOf(content),
    closing: employer ? [longDate(issuedOn), employer] : [longDate(issuedOn)],
  };
}
