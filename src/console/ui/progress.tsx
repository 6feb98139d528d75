import { useEffect, useState } from 'preact/hooks';
import { api } from '../api/client.js';
import type { Answer } from '../api/routes.js';
import { formatNumber } from '../text/format.js';
import { glossary, translator } from '../text/language.js';

const t = translator({
  count: ['{done} of {total}', '{total}건 중 {done}건'],
  goesOn: ['It goes on even if you close this.', '이 화면을 닫아도 계속 진행됩니다.'],
});

type Work = Answer<'/v1/progress'>['items'][number];
export type LongWork = Work['work'];

const workName = glossary<LongWork>({
  accrual: ['Granting statutory leave', '연차 자동 부여'],
  'carry-over': ['Carrying over', '이월'],
  'holiday-change': ['Recounting plans', '신청 일수 재계산'],
  'company-day': ['Booking leave', '휴가 일괄 등록'],
  'payroll-run': ['Making a payroll run', '급여 마감분 만들기'],
  'policy-members': ['Adding members to a policy', '부여 정책 대상자 추가'],
  notices: ['Issuing notices', '촉진 통지 발송'],
  'year-end': ['Closing the year', '연말 정리'],
  import: ['Importing', '가져오기'],
  audit: ['Auditing', '장부 점검'],
});

export const Progress = ({ label, done, total }: { label: string; done: number; total: number }) => (
  <label class="progress">
    <span>
      {label} · {t('count', { done: formatNumber(done), total: formatNumber(total) })}
    </span>
    <progress value={done} max={total} />
  </label>
);

const POLL_MS = 500;

/** How far the server is with this kind of long work. Show it while the request for that work is under way. */
export function WorkProgress({ work }: { work: LongWork }) {
  const [latest, setLatest] = useState<Work>();
  useEffect(() => {
    let isAsking = false;
    const timer = setInterval(() => {
      if (isAsking) return;
      isAsking = true;
      api
        .get('/v1/progress')
        .then(({ items }) => setLatest((last) => items.findLast((item) => item.work === work) ?? last))
        // The work's own request reports a failure.
        .catch(() => undefined)
        .finally(() => (isAsking = false));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [work]);
  if (!latest) return null;
  return (
    <div>
      <Progress label={workName(work)} done={latest.done} total={latest.total} />
      <small>{t('goesOn')}</small>
    </div>
  );
}
