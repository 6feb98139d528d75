import { glossary } from '../../text/language.js';

/** The usual heading row of each file that can be imported. */
export const headingsOf = glossary({
  employees: ['Employee ID,Name,Team,Hired on,Last working day', '사번,이름,부서,입사일,마지막 근무일'],
  permits: ['Employee ID,Leave type,Year,Days,Used,Used through', '사번,휴가종류,연도,일수,사용일수,사용일수 기준일'],
  'leave-plans': [
    'Employee ID,Leave type,Start date,End date,Status,Approval ID',
    '사번,휴가종류,시작일,종료일,상태,결재번호',
  ],
  holidays: ['Date,Name', '날짜,이름'],
});

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
