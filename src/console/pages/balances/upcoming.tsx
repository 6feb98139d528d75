import { api } from '../../api/client.js';
import { useLoad } from '../../api/hooks.js';
import { addMonths } from '../../dates.js';
import { say } from '../../text/language.js';
import { leaveTypeName } from '../../text/words.js';
import { PermitLines, type Owner } from './permit-lines.js';

/** Far enough that next year's permit shows from November on. */
const MONTHS_AHEAD = 2;

async function readUpcoming(employeeId: string, on: string) {
  const lastMonth = addMonths(on.slice(0, 7), MONTHS_AHEAD);
  const starts = (await api.all('/v1/employees/{employeeId}/permits', { employeeId }))
    .filter(({ validFrom, granted }) => granted > 0 && validFrom > on && validFrom.slice(0, 7) <= lastMonth)
    .map(({ validFrom }) => validFrom);
  const byStart = [...new Set(starts)].sort().map(async (start) => {
    const balances = await api.all('/v1/employees/{employeeId}/balances', { employeeId, on: start });
    return balances.flatMap(({ leaveType, permits }) =>
      permits
        .filter(({ validFrom, granted }) => validFrom === start && granted > 0)
        .map((permit) => ({ leaveType, permit })),
    );
  });
  return (await Promise.all(byStart)).flat();
}

/** The permits that start soon after `on`, and can be booked already. */
export function Upcoming({ on, ...owner }: Owner & { on: string }) {
  const { data = [] } = useLoad(`${owner.employeeId} ${on}`, () => readUpcoming(owner.employeeId, on));
  if (data.length === 0) return null;
  return (
    <div class="upcoming">
      <h3>{say(['Starting soon', '곧 시작되는 휴가'])}</h3>
      <ul>
        {data.map(({ leaveType, permit }) => (
          <PermitLines key={permit.name} {...owner} permit={permit} type={leaveTypeName(leaveType)} />
        ))}
      </ul>
    </div>
  );
}
