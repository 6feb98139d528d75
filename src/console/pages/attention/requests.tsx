import type { Paged } from '../../api/hooks.js';
import type { Plan } from '../../api/types.js';
import { formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf } from '../../text/plans.js';
import { word } from '../../text/words.js';
import { EmployeeLink, PlanLink, PlanSummary } from '../../ui/plan-parts.js';
import { DecideDialog } from '../plans/decide.js';
import { WorkList } from './work-list.js';

const t = translator({
  title: ['Requests with no approval document', '결재 문서가 없는 신청'],
  submitted: ['Submitted {at}', '{at} 신청'],
  replaces: ['In place of', '변경 대상'],
});

export const UndecidedRequests = ({ from }: { from: Paged<Plan> }) => (
  <WorkList<Plan>
    title={t('title')}
    from={from}
    actions={(['approve', 'reject'] as const).map((decision) => ({
      label: word(decision),
      dialog: (plans) => <DecideDialog plans={plans} decision={decision} />,
    }))}
    heading={(plan) => <strong>{headlineOf(plan)}</strong>}
  >
    {(plan) => (
      <>
        <div class="plan-summary">
          <EmployeeLink id={plan.employeeId} />
          <PlanLink id={plan.id} plan={plan} />
        </div>
        {plan.kind === 'leave-plan' && plan.replaces && (
          <div class="plan-summary">
            <span class="muted">{t('replaces')}</span>
            <PlanSummary id={plan.replaces} kind="leave-plan" withEmployee={false} />
          </div>
        )}
        {plan.reason && <p>{plan.reason}</p>}
        <p class="muted">{t('submitted', { at: formatInstant(plan.createdAt) })}</p>
      </>
    )}
  </WorkList>
);
