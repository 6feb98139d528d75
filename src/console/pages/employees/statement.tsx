// An employee's statement for a type and period of their choice, which prints on one sheet.
import { useState } from 'preact/hooks';
import { useAnswer } from '../../api/hooks.js';
import type { Employee, Statement } from '../../api/types.js';
import { today } from '../../session.js';
import { formatDate, formatNumber, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Input, LeaveTypePicker, useFields } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { FIGURES, periodIn, signedName, thisYear } from '../balances/figures.js';
import '../balances/balances.css';
import '../year/year.css';

const t = translator({
  title: ['Statement', '휴가 명세서'],
  show: ['Show a statement', '명세서 보기'],
  hide: ['Hide the statement', '명세서 접기'],
  figure: ['Figure', '항목'],
  madeOn: ['Records as of', '작성일'],
  counts: [
    'Only approved leave counts, on the date of each day. Days on a permit that has ended stay in the closing until they are paid out, written off or carried.',
    '승인된 휴가만 실제 사용일 기준으로 넣습니다. 기한이 지난 휴가는 수당 지급, 소멸 처리 또는 이월할 때까지 기말 잔여에 남습니다.',
  ],
});

function Sheet({ employee, statement }: { employee: Employee; statement: Statement }) {
  const { employeeId, name, team } = employee;
  return (
    <article class="card statement-sheet printed">
      <h2>
        {t('title')} · {name ?? employeeId}
      </h2>
      <Facts
        rows={[
          [word('employeeId'), employeeId],
          [word('team'), team],
          [word('leaveType'), leaveTypeName(statement.leaveType)],
          [word('period'), formatRange(statement.from, statement.to)],
          [t('madeOn'), formatDate(today())],
        ]}
      />
      <table>
        <thead>
          <tr>
            <th scope="col">{t('figure')}</th>
            {(['days', 'hours'] as const).map((unit) => (
              <th scope="col" class="number">
                {word(unit)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FIGURES.map((figure) => (
            <tr class={`figure-${figure}`}>
              <th scope="row">{signedName(figure)}</th>
              <td class="number">{formatNumber(statement[figure])}</td>
              <td class="number">{formatNumber(statement.hours[figure])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{t('counts')}</small>
    </article>
  );
}

function Chosen({ employee, ...asked }: { employee: Employee; leaveType: string; from: string; to: string }) {
  const found = useAnswer('/v1/employees/{employeeId}/statement', { employeeId: employee.employeeId, ...asked });
  return <Loaded from={found}>{(statement) => <Sheet employee={employee} statement={statement} />}</Loaded>;
}

export function EmployeeStatement({ employee }: { employee: Employee }) {
  const [open, setOpen] = useState(false);
  const year = thisYear(employee.leaveYearStart);
  const { values, bind } = useFields({ leaveType: 'Annual', ...year });
  const actions = (
    <>
      {open && <button onClick={() => print()}>{word('print')}</button>}
      <button aria-expanded={open} onClick={() => setOpen(!open)}>
        {t(open ? 'hide' : 'show')}
      </button>
    </>
  );
  return (
    <>
      <Card title={t('title')} actions={actions}>
        {open && (
          <div class="filters">
            <LeaveTypePicker {...bind('leaveType')} withBalance />
            <Input kind="date" label={word('from')} {...bind('from')} />
            <Input kind="date" label={word('to')} {...bind('to')} />
          </div>
        )}
      </Card>
      {open && <Chosen employee={employee} leaveType={values.leaveType} {...periodIn(values, year)} />}
    </>
  );
}
