// Keeps a form from replacing what someone else has saved since it was opened.
import { useState } from 'preact/hooks';
import { readTagged } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { Employee } from '../../api/types.js';
import { translator } from '../../text/language.js';

const t = translator({
  savedMeanwhile: ['Saved by someone else meanwhile:', '그사이 다른 사람이 저장한 내용:'],
});

/** Of what the form would replace, each part that is no longer as it was seen, in words. */
type ChangesIn = (seen: Employee, latest: Employee) => string[] | Promise<string[]>;

/** `employee` is the record as this person has last seen it, and none for one whom they add. Show `note` in the form. */
export function useSeen<Opened extends Employee | undefined>(opened: Opened) {
  const [employee, setEmployee] = useState<Employee | Opened>(opened);
  const [changes, setChanges] = useState<string[]>([]);

  /** Gives the options of the request that saves. Changes are shown and refused once, and then count as seen. */
  async function precondition(changesIn: ChangesIn) {
    if (!employee) return { onlyIfNew: true };
    const { record, etag } = await readTagged('/v1/employees/{employeeId}', { employeeId: employee.employeeId });
    const found = await changesIn(employee, record);
    if (found.length === 0) return { etag };
    setEmployee(record);
    setChanges(found);
    throw new Refusal({ code: 'stale-version', why: 'employee' });
  }

  const note = changes.length > 0 && (
    <div class="note info">
      <strong>{t('savedMeanwhile')}</strong>
      {changes.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
  return { employee, precondition, note };
}

/** The server writes a record's fields in one order. */
export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
