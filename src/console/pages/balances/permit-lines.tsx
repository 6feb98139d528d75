import type { Account, Plan } from '../../api/types.js';
import { may } from '../../session.js';
import { formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { permitLabel } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { PlanLink } from '../../ui/plan-parts.js';
import { AdjustDialog } from '../employees/permits.js';
import { BasisNote } from './basis.js';

const t = translator({
  adjust: ['Adjust', '조정'],
  left: ['{available} left of {granted}', '{granted} 중 {available} 남음'],
});

export interface Owner {
  employeeId: string;
  plans?: Plan[];
}

/** One permit, with what is charged to it. `type` names its leave type where the place does not. */
export function PermitLines({ employeeId, plans, permit, type }: Owner & { permit: Account; type?: string }) {
  const label = permitLabel(permit);
  const amountOf = (figure: 'available' | 'granted') => formatLeave(permit[figure], permit.hours[figure]);
  const adjust = () => openDialog(<AdjustDialog employeeId={employeeId} name={permit.name} label={label} />);
  return (
    <li class="permit">
      <div class="permit-head">
        <p>
          {type && <span>{type}</span>}
          <strong>{label}</strong>
          <span class="muted">{formatRange(permit.validFrom, permit.validTo)}</span>
          <span>{t('left', { available: amountOf('available'), granted: amountOf('granted') })}</span>
        </p>
        {may('keep-records') && (
          <button aria-label={`${t('adjust')}: ${label}`} onClick={adjust}>
            {t('adjust')}
          </button>
        )}
      </div>
      <BasisNote basis={permit.basis} kept={permit.kept} />
      <ul class="charges">
        {permit.charges.map(({ planId, days, hours }) => (
          <li key={planId}>
            <PlanLink id={planId} plan={plans?.find(({ id }) => id === planId)} />
            <span class="number">−{formatLeave(days, hours)}</span>
          </li>
        ))}
      </ul>
    </li>
  );
}
