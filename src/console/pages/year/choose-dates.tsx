import { useState } from 'preact/hooks';
import { isWholeDate } from '../../dates.js';
import { formatDate, formatDay, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Dialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import type { Due } from './words.js';

const t = translator({
  lead: [
    'Unused: {left}, until {validTo}. If you choose no dates, the last free working days are set.',
    '미사용 {left}, 사용 기한 {validTo}. 고르지 않으면 사용 기한 직전의 근무일부터 지정합니다.',
  ],
  add: ['Add', '추가'],
  remove: ['Remove {date}', '{date} 빼기'],
});

interface Props {
  due: Due;
  dates: string[];
  onDates: (dates: string[]) => void;
}

export function ChooseDates({ due, onDates, ...initial }: Props) {
  const [dates, setDates] = useState(initial.dates);
  const [typed, setTyped] = useState('');
  function change(next: string[]) {
    setDates(next);
    onDates(next);
  }
  const add = () => isWholeDate(typed) && change([...new Set([...dates, typed])].sort());
  return (
    <Dialog title={due.name ?? due.employeeId} onSubmit={add} buttons={<button class="primary">{t('add')}</button>}>
      <p class="muted">{t('lead', { left: formatLeave(due.days, due.hours), validTo: formatDate(due.validTo) })}</p>
      <Input kind="date" label={word('date')} required value={typed} onValue={setTyped} />
      <div class="buttons">
        {dates.map((date) => (
          <button
            type="button"
            aria-label={t('remove', { date: formatDay(date) })}
            onClick={() => change(dates.filter((each) => each !== date))}
          >
            {formatDay(date)} ×
          </button>
        ))}
      </div>
    </Dialog>
  );
}
