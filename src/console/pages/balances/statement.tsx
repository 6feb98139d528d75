// An employee's statement for a type and period of their choice, which prints on one sheet.
import { useState } from 'preact/hooks';
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { useAnswer } from '../../api/hooks.js';
import type { Employee, Statement } from '../../api/types.js';
import { today } from '../../session.js';
import { formatDate, formatHours, formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Input, LeaveTypePicker, useFields } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { FIGURES, periodIn, signedName, thisYear, type Figure } from './figures.js';
import './balances.css';
import '../year/year.css';

const t = translator({
  title: ['Statement', '휴가 명세서'],
  show: ['Show a statement', '명세서 보기'],
  hide: ['Hide the statement', '명세서 접기'],
  figure: ['Figure', '항목'],
  amount: ['Leave', '일수'],
  inHours: ['The same in hours', '시간 환산'],
  madeOn: ['Records as of', '작성일'],
  counts: [
    'Only approved leave counts, on the date of each day. Days on a permit that has ended stay in the closing until they are paid out, written off or carried.',
    '승인된 휴가만 실제 사용일 기준으로 넣습니다. 기한이 지난 휴가는 수당 지급, 소멸 처리 또는 이월할 때까지 기말 잔여에 남습니다.',
  ],
});

const meaningOf = translator<Figure>({
  opening: ['Left before the first day', '기간 시작 전에 남아 있던 휴가'],
  granted: ['Given in the period', '기간 중 새로 생긴 휴가'],
  carriedIn: ['Brought from an earlier permit', '이전 부여분에서 넘어온 휴가'],
  corrected: ['Added or removed by HR', '인사 담당자가 더하거나 뺀 휴가'],
  taken: ['Approved leave in the period', '기간 중 승인받아 쓴 휴가'],
  paidOut: ['Paid as money instead', '수당으로 지급한 휴가'],
  lapsed: ['Lapsed without pay', '수당 없이 소멸한 휴가'],
  carriedOut: ['Moved to a later permit', '다음 부여분으로 넘긴 휴가'],
  closing: ['Left after the last day', '기간이 끝날 때 남은 휴가'],
  ended: ['Cannot be taken after the period', '이 기간 뒤에는 쓸 수 없는 휴가'],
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
            {(['amount', 'inHours'] as const).map((unit) => (
              <th scope="col" class="number">
                {t(unit)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FIGURES.map((figure) => (
            <tr class={`figure-${figure}`}>
              <th scope="row">
                {signedName(figure)} <small>{meaningOf(figure)}</small>
              </th>
              <td class="number">{formatLeave(statement[figure], statement.hours[figure])}</td>
              <td class="number">{formatHours(statement.hours[figure])}</td>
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
  const { values, bind } = useFields({ leaveType: DEFAULT_LEAVE_TYPE, ...year });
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
