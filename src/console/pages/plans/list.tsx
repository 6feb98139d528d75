import { api } from '../../api/client.js';
import { useFirst, useSettled } from '../../api/hooks.js';
import { listPlans, type PlanFilter } from '../../api/plans.js';
import { Refusal, unless } from '../../api/problem.js';
import { PLAN_KINDS, PLAN_STATUSES, planKindOf } from '../../api/types.js';
import { wholeDateIn } from '../../dates.js';
import { bindParam, type PageProps } from '../../route.js';
import { translator } from '../../text/language.js';
import { kindName, statusName, word } from '../../text/words.js';
import { EmployeePicker, Input, optionsOf, Select, TeamPicker } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { PlanTable } from '../../ui/plan-parts.js';

const t = translator({
  anyKind: ['Any kind', '전체 구분'],
  anyStatus: ['Any status', '전체 상태'],
  none: ['No plan matches.', '조건에 맞는 신청이 없습니다.'],
});

/** What was typed may be an id or alias, or a part of just one employee's name or id. */
async function employeeIdFor(typed: string): Promise<string> {
  const { items } = await api.get('/v1/employees', { search: typed, limit: 2 });
  if (items.length < 2) return items[0]?.employeeId ?? typed;
  const exact = await api.get('/v1/employees/{employeeId}', { employeeId: typed }).catch(unless('not-found'));
  if (!exact) throw new Refusal({ code: 'several-employees' });
  return exact.employeeId;
}

export function PlansPage({ params }: PageProps) {
  const kind = planKindOf(params.kind);
  const employee = useSettled(params.employee?.trim());
  const filter: PlanFilter = {
    order: 'newest',
    status: PLAN_STATUSES.find((status) => status === params.status),
    team: params.team,
    approvalId: useSettled(params.approvalId?.trim()),
    from: wholeDateIn(params.from),
    to: wholeDateIn(params.to),
  };
  const plans = useFirst(JSON.stringify([kind, employee, filter]), async (count) => {
    const employeeId = employee && (await employeeIdFor(employee));
    const found = listPlans(kind ? [kind] : PLAN_KINDS, { ...filter, employeeId }, count);
    return (await found.catch(unless('not-found'))) ?? { items: [], next: null };
  });
  return (
    <>
      <PageHead title={word('plans')} />
      <div class="card">
        <div class="filters">
          <EmployeePicker {...bindParam('employee')} />
          <TeamPicker {...bindParam('team')} />
          <Select
            label={word('kind')}
            blank={t('anyKind')}
            options={optionsOf(PLAN_KINDS, kindName)}
            {...bindParam('kind')}
          />
          <Select
            label={word('status')}
            blank={t('anyStatus')}
            options={optionsOf(PLAN_STATUSES, statusName)}
            {...bindParam('status')}
          />
          <Input kind="date" label={word('from')} {...bindParam('from')} />
          <Input kind="date" label={word('to')} {...bindParam('to')} />
          <Input kind="search" label={word('approvalId')} {...bindParam('approvalId')} />
        </div>
        <PlanTable from={plans} empty={t('none')} withEmployee />
      </div>
    </>
  );
}
