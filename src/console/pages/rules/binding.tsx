// Which leave an employee may take, and the rules that bind them.
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { isWithin } from '../../../base/regions.js';
import { api } from '../../api/client.js';
import { useAnswer, useItems, useLoad } from '../../api/hooks.js';
import type { Employee, LeaveType } from '../../api/types.js';
import { me, today } from '../../session.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, leaveTypeOf, leaveTypes, word } from '../../text/words.js';
import { Card, Facts } from '../../ui/layout.js';
import { teamRuleTexts, typeRuleTexts } from './texts.js';

const t = translator({
  ofTeam: ['Team, for leave from granted days', '부서 규정(잔여에서 차감하는 휴가)'],
});

/** Whether the caller may request and cancel leave of this type. */
export const isOpenToCaller = (leaveType: string) =>
  me().role !== 'employee' || leaveTypeOf(leaveType)?.rules.selfService !== false;

/** Whether it is for a region in which the employee works now, or is going to. */
function isForRegionOf({ region, schedules }: Employee, { rules: { regions } }: LeaveType): boolean {
  const own = [region, ...schedules.filter(({ from }) => from && from > today()).map((later) => later.region)];
  return !regions || own.some((each) => isWithin(each, regions));
}

/** The types to offer in a request, once that is known. */
export function useOfferedTypes(employeeId: string, override: boolean): LeaveType[] | undefined {
  const employee = useAnswer('/v1/employees/{employeeId}', { employeeId }).data;
  const permits = useItems('/v1/employees/{employeeId}/permits', { employeeId }).data;
  if (!employee || !permits) return undefined;
  // Someone without annual leave should learn that from a refusal, and not find another type chosen for them.
  const granted = [DEFAULT_LEAVE_TYPE, ...permits.map(({ leaveType }) => leaveType)];
  return leaveTypes.value
    .filter(({ name, retired, needsBalance }) => !retired && (!needsBalance || granted.includes(name)))
    .filter((type) => isOpenToCaller(type.name) && (override || isForRegionOf(employee, type)));
}

function useTeamRuleTexts(employee: Employee | undefined): string[] {
  const name = employee?.team;
  const team = useLoad(name ?? '', async () => (name ? api.get('/v1/teams/{name}', { name }) : null)).data;
  return team ? teamRuleTexts(team, today()) : [];
}

const lines = (texts: string[]) => texts.length > 0 && texts.map((text) => <p>{text}</p>);

/** For the request form. */
export function RulesNote({ employeeId, type }: { employeeId: string; type: LeaveType }) {
  const ofTeam = useTeamRuleTexts(useAnswer('/v1/employees/{employeeId}', { employeeId }).data);
  const texts = [...typeRuleTexts(type.rules), ...(type.needsBalance ? ofTeam : [])];
  if (texts.length === 0) return null;
  return (
    <div class="note info" role="note">
      <strong>{word('companyRules')}</strong>
      {lines(texts)}
    </div>
  );
}

/** For the employee's page. It leaves out the types that they cannot ask for. */
export function RulesCard({ employee }: { employee: Employee }) {
  const types = leaveTypes.value.filter(
    (type) => !type.retired && type.rules.selfService !== false && isForRegionOf(employee, type),
  );
  const rows = [
    ...types.map(({ name, rules }) => ({ label: leaveTypeName(name), texts: typeRuleTexts(rules) })),
    { label: t('ofTeam'), texts: useTeamRuleTexts(employee) },
  ];
  if (rows.every(({ texts }) => texts.length === 0)) return null;
  return (
    <Card title={word('companyRules')}>
      <Facts rows={rows.map(({ label, texts }) => [label, lines(texts)])} />
    </Card>
  );
}
