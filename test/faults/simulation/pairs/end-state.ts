// All that two runs of a pair must agree on, without the ids and times that differ from run to run.
import type { Api } from '../../../support/api.js';
import { NAMES } from './steps.js';

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
/** A version counts recounts, of which an overlap may save one. */
const LEFT_OUT = new Set(['version', 'createdAt', 'approvedTime']);

const sorted = (items: unknown[]) => items.map((item) => JSON.stringify(item)).sort();

/** A permit that was derived and then fell to nothing is as good as one that never was. */
function withoutEmptyPermits(balances) {
  return balances
    .map((balance) => ({ ...balance, permits: balance.permits.filter(({ granted }) => granted !== 0) }))
    .filter(({ permits, overdrawn }) => permits.length > 0 || overdrawn > 0);
}

export async function readEndState(api: Api) {
  const list = (path: string) => api.list(`/v1/${path}`);
  const [leave, overtime, employees, messages, overdrafts, types, ...holidays] = await Promise.all(
    [
      ...['leave-plans', 'overtime-plans', 'employees', 'approval-events', 'overdrafts', 'leave-types'],
      ...['holidays?year=2026', 'holidays?year=2027'],
    ].map(list),
  );
  const balances = await Promise.all(
    ['2026-12-15', '2027-06-01', '2028-06-01'].map((on) => list(`employees/Kim/balances?on=${on}`)),
  );
  const others = employees.filter(({ employeeId }) => employeeId !== 'Kim');
  for (const { employeeId } of others) balances.push(await list(`employees/${employeeId}/balances?on=2026-11-01`));

  const plans = [...leave, ...overtime];
  const labels = new Map(plans.map((plan) => [plan.id, plan.approvalId ?? `${plan.employeeId} ${plan.startDate}`]));
  const comparable = (value: unknown) =>
    JSON.parse(
      JSON.stringify(value, (key, field) => (LEFT_OUT.has(key) ? undefined : field)).replace(UUID, (id) =>
        labels.get(id),
      ),
    );
  return {
    plans: Object.fromEntries(comparable(plans).map((plan) => [plan.id, plan])),
    balances: comparable(balances.map(withoutEmptyPermits)),
    messages: sorted(messages.map(({ documentId, status, outcome }) => [documentId, status, outcome])),
    holidays: holidays.flat().map(({ date }) => date),
    employees,
    overdrafts,
    types,
    erased: Object.keys(NAMES).filter((id) => !employees.some(({ employeeId }) => employeeId === id)),
  };
}
