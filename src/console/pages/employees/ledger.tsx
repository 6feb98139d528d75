import { useState } from 'preact/hooks';
import { usePaged } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { LedgerEntry } from '../../api/types.js';
import { planLink } from '../../route.js';
import { formatDays, formatInstant, formatNumber } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { causeName, ledgerNote, permitName } from '../../text/server-text.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Card } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

const t = translator({
  title: ['Ledger', '변동 이력'],
  show: ['Show every entry', '이력 펼치기'],
  hide: ['Hide', '접기'],
  none: ['Nothing has been granted or used.', '부여하거나 사용한 내역이 없습니다.'],
  at: ['When', '일시'],
  change: ['Change in available', '잔여 증감'],
  about: ['For', '대상'],
  cause: ['By', '처리'],
});

const entryName = glossary({
  grant: ['Grant', '부여'],
  correction: ['Correction', '정정'],
  payout: ['Payout', '수당 지급'],
  lapse: ['Lapse', '소멸'],
  carry: ['Carry-over', '이월'],
  reservation: ['Reservation', '신청'],
  use: ['Use', '사용'],
  return: ['Return', '반환'],
});

const Entries = ({ employeeId }: { employeeId: string }) => (
  <Listed from={usePaged<LedgerEntry>(v1('employees', employeeId, 'ledger'))} empty={t('none')}>
    {(entries) => (
      <Table
        rows={entries}
        columns={[
          { title: t('at'), cell: ({ at }) => formatInstant(at) },
          { title: word('kind'), cell: ({ kind, leaveType }) => `${leaveTypeName(leaveType)} · ${entryName(kind)}` },
          { title: word('days'), class: 'number', cell: ({ days }) => formatDays(Math.abs(days)) },
          {
            title: t('change'),
            class: 'number',
            cell: ({ change }) => `${change > 0 ? '+' : ''}${formatNumber(change)}`,
          },
          {
            title: t('about'),
            cell: ({ planId, permit }) =>
              planId ? <a href={planLink(planId)}>{word('openPlan')}</a> : permit && permitName(permit),
          },
          {
            title: t('cause'),
            cell: ({ cause, reason }) => [causeName(cause), reason && ledgerNote(reason)].filter(Boolean).join(' · '),
          },
        ]}
      />
    )}
  </Listed>
);

export function Ledger({ employeeId }: { employeeId: string }) {
  const [open, setOpen] = useState(false);
  const toggle = (
    <button aria-expanded={open} onClick={() => setOpen(!open)}>
      {t(open ? 'hide' : 'show')}
    </button>
  );
  return (
    <Card title={t('title')} actions={toggle}>
      {open && <Entries employeeId={employeeId} />}
    </Card>
  );
}
