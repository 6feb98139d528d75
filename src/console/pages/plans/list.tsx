import { usePaged, useSettled } from '../../api/hooks.js';
import { plansPath } from '../../api/paths.js';
import { PLAN_KINDS, PLAN_STATUSES, planKindOf, type Plan } from '../../api/types.js';
import { setParams, type PageProps } from '../../route.js';
import { translator } from '../../text/language.js';
import { kindName, statusName, word } from '../../text/words.js';
import { Input, optionsOf, Select } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { TeamPicker } from '../../ui/pickers.js';
import { PlanTable } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';

const t = translator({
  anyStatus: ['Any status', '전체 상태'],
  none: ['No plan matches.', '조건에 맞는 신청이 없습니다.'],
});

export function PlansPage({ params }: PageProps) {
  const kind = planKindOf(params.kind) ?? 'leave-plan';
  const { status, team, approvalId = '' } = params;
  const plans = usePaged<Plan>(plansPath(kind), {
    order: 'newest',
    status,
    team,
    approvalId: useSettled(approvalId.trim()),
  });
  const bind = (name: string) => ({
    value: params[name] ?? '',
    onValue: (value: string) => setParams({ [name]: value }),
  });
  return (
    <>
      <PageHead title={word('plans')} />
      <div class="card">
        <div class="filters">
          <Select label={word('kind')} options={optionsOf(PLAN_KINDS, kindName)} {...bind('kind')} value={kind} />
          <Select
            label={word('status')}
            options={[['', t('anyStatus')], ...optionsOf(PLAN_STATUSES, statusName)]}
            {...bind('status')}
          />
          <TeamPicker {...bind('team')} />
          <Input kind="search" label={word('approvalId')} {...bind('approvalId')} />
        </div>
        <Listed from={plans} empty={t('none')}>
          {(rows) => <PlanTable plans={rows} withEmployee />}
        </Listed>
      </div>
    </>
  );
}
