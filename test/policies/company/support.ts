import { useLeave } from '../../kinds/leave/support.js';
import { finishJobs } from '../../support/jobs.js';
import { unique } from '../../support/machine.js';

export const JANUARY = '2020-01-01';
export const giving = (days: number, more = {}) => [{ afterMonths: 0, days, ...more }];
export const yearly = (days: number, more = {}) => ({ anchor: JANUARY, steps: giving(days), ...more });
export const monthly = (days: number, cap?: number) => ({
  every: { months: 1 },
  anchor: JANUARY,
  validMonths: null,
  steps: giving(days, { cap }),
});

/** A service whose clock starts each test on 2026-12-01, and whose books must be sound at the end. */
export function usePolicies() {
  const service = useLeave();
  const derive = () => finishJobs(service);
  const putPolicy = (name, body) => service.call('PUT', `/v1/policies/${name}`, body);
  const join = (employeeId, name, dates) => service.call('PUT', `/v1/employees/${employeeId}/policies/${name}`, dates);

  /** Unless it names a type, it gets one of its own. */
  async function policy(terms) {
    const name = unique('P');
    const { leaveType = unique('T') } = terms;
    if (!terms.leaveType) await service.expect(201, 'PUT', `/v1/leave-types/${leaveType}`, { needsBalance: true });
    await putPolicy(name, { ...terms, leaveType }).expect(201);
    return { name, leaveType };
  }

  const permitsOf = async ({ employeeId }) =>
    (await service.list(`/v1/employees/${employeeId}/permits`))
      .filter(({ origin }) => origin === 'policy')
      .sort((a, b) => a.validFrom.localeCompare(b.validFrom));

  return Object.assign(service, {
    derive,
    putPolicy,
    join,
    policy,
    permitsOf,
    leave: ({ employeeId, name }) => service.call('DELETE', `/v1/employees/${employeeId}/policies/${name}`),
    /** Someone without public holidays, who is in a new policy from their hire date. */
    async member(hiredOn, terms, fields = {}) {
      const { name, leaveType } = await policy(terms);
      const employeeId = await service.hire({ hiredOn, region: 'none', ...fields });
      await join(employeeId, name, { from: hiredOn }).expect(200);
      return { employeeId, name, leaveType };
    },
    /** Each as "due date, last valid day, days". */
    grants: async (member) =>
      (await permitsOf(member)).map(({ validFrom, validTo, days }) => `${validFrom} ${validTo} ${days}`),
    /** The balance at the end of each of these dates. */
    async closings({ employeeId, leaveType }, dates: string[]) {
      const statementOn = (date) =>
        service.get(`/v1/employees/${employeeId}/statement?from=${date}&to=${date}&leaveType=${leaveType}`);
      return Object.fromEntries(
        await Promise.all(dates.map(async (date) => [date, (await statementOn(date)).closing])),
      );
    },
    async settle() {
      await derive();
      await service.expectSoundBooks();
    },
  });
}
