// The dates that HR chooses for second notices. The tab keeps them until those notices are issued.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { isWholeDate } from '../../dates.js';
import { draftOf, useDraft } from '../../draft.js';
import { formatDate, formatDay, formatDayList, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { nameWithId, word } from '../../text/words.js';
import { Dialog, DialogButton } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import type { Due } from './parts.js';

const t = translator({
  choose: ['Choose dates', '날짜 지정'],
  hint: [
    'Unused: {left}, until {validTo}. For the days that you do not choose, the last free working days are set.',
    '미사용 {left}, 사용 기한 {validTo}. 고르지 않은 일수는 사용 기한 직전의 근무일부터 지정합니다.',
  ],
  kept: [
    'This tab keeps the dates as you enter them. Nothing is booked until you issue the notice.',
    '입력한 날짜는 이 탭에 바로 보관됩니다. 통지를 발급하기 전에는 휴가로 등록되지 않습니다.',
  ],
  date: ['Date {number}', '지정일 {number}'],
  remove: ['Remove {date}', '{date} 빼기'],
});

export interface Choice extends Pick<Due, 'employeeId' | 'validTo'> {
  dates: string[];
}

const isFor = (due: Due) => (choice: Choice) => choice.employeeId === due.employeeId && choice.validTo === due.validTo;

const FORM = 'notice dates';

const readChoices = () => draftOf<Choice[]>(FORM).read() ?? [];
const saveChoices = (choices: Choice[]) => draftOf<Choice[]>(FORM).keep(choices);
const datesFor = (due: Due) => readChoices().find(isFor(due))?.dates ?? [];

function saveDates(due: Due, typed: string[]): void {
  const dates = [...new Set(typed.filter(isWholeDate))].sort();
  const others = readChoices().filter((choice) => !isFor(due)(choice));
  saveChoices(dates.length > 0 ? [...others, { employeeId: due.employeeId, validTo: due.validTo, dates }] : others);
}

/** Drops the others. It asks the server, since the list on screen may show only its first rows. */
export async function choicesStillDue(): Promise<Choice[]> {
  if (readChoices().length === 0) return [];
  const due = (await api.all('/v1/leave-notices/due')).filter(({ step }) => step === 'second');
  saveChoices(readChoices().filter((choice) => due.some((row) => isFor(row)(choice))));
  return readChoices();
}

function ChooseDates({ due }: { due: Due }) {
  const [typed, setTyped] = useState(() => datesFor(due));
  const fields = typed.at(-1) === '' ? typed : [...typed, ''];
  function change(next: string[]) {
    setTyped(next);
    saveDates(due, next);
  }
  return (
    <Dialog title={`${t('choose')} · ${nameWithId(due)}`}>
      <p>{t('hint', { left: formatLeave(due.days, due.hours), validTo: formatDate(due.validTo) })}</p>
      <p class="muted">{t('kept')}</p>
      {fields.map((date, index) => (
        <div class="chosen-date">
          <Input
            kind="date"
            label={t('date', { number: index + 1 })}
            value={date}
            onValue={(value) => change(fields.with(index, value))}
          />
          {isWholeDate(date) && (
            <button
              type="button"
              aria-label={t('remove', { date: formatDay(date) })}
              onClick={() => change(fields.toSpliced(index, 1))}
            >
              {word('remove')}
            </button>
          )}
        </div>
      ))}
    </Dialog>
  );
}

export function ChosenDates({ due }: { due: Due }) {
  const [choices] = useDraft<Choice[]>(FORM);
  const dates = choices?.find(isFor(due))?.dates ?? [];
  return (
    <>
      {dates.length > 0 && <p>{formatDayList(dates)}</p>}
      <DialogButton dialog={<ChooseDates due={due} />}>{t('choose')}</DialogButton>
    </>
  );
}
