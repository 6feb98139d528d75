import { useState } from 'preact/hooks';
import { describeNote, type Note } from '../../../base/sentences/history.js';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/hooks.js';
import type { LedgerLine, Permit } from '../../api/types.js';
import { planLink } from '../../route.js';
import { causeText, reader } from '../../text/facts.js';
import { formatDayList, formatHours, formatInstant, formatLeave, formatValidity } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { leaveTypeName, permitLabel, word } from '../../text/words.js';
import { optionsOf, Select, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

const t = translator({
  title: ['Ledger', '휴가 증감 내역'],
  show: ['Show every entry', '내역 펼치기'],
  hide: ['Hide', '접기'],
  none: ['Nothing has been granted or used.', '부여하거나 사용한 내역이 없습니다.'],
  allYears: ['All years', '전체 연도'],
  at: ['When', '일시'],
  change: ['Change', '증감'],
  total: ['Running total', '누계'],
  about: ['For', '대상'],
  cause: ['By', '처리'],
  withdrawn: ['A grant that was taken back', '회수된 부여분'],
  allPermits: ['All that is left', '남은 휴가 전체'],
  reservedBefore: ['Taken off when requested', '신청할 때 차감'],
  totalIs: [
    'The running total is of the entries shown, and counts permits that have ended or not begun.',
    '누계는 표시된 내역의 합계이며, 만료되었거나 아직 시작하지 않은 부여분도 포함합니다.',
  ],
});

const entryName = glossary<LedgerLine['kind']>({
  grant: ['Grant', '부여'],
  correction: ['Correction', '정정'],
  payout: ['Payout', '수당 지급'],
  lapse: ['Write-off', '소멸'],
  carry: ['Carry-over', '이월'],
  reservation: ['Reservation', '신청'],
  use: ['Use', '사용'],
  return: ['Return', '반환'],
  conversion: ['Conversion', '환산'],
});

/** A line belongs to the year in which its permit or its leave starts. */
const yearOf = ({ dates, startDate, at }: LedgerLine) => (dates?.[0] ?? startDate ?? at).slice(0, 4);

function withTotals(lines: LedgerLine[]) {
  const total = { days: 0, hours: 0 };
  return lines.map((line) => {
    total.days = Math.round((total.days + line.change) * 10_000) / 10_000 + 0;
    total.hours += line.hours;
    return { ...line, total: { ...total } };
  });
}

type TotalledLine = ReturnType<typeof withTotals>[number];

function changeText({ kind, planId, change, hours, total }: TotalledLine): string {
  if (kind === 'use' && planId && change === 0 && hours === 0) return t('reservedBefore');
  // A conversion changes only the days in Korea, and only the hours elsewhere.
  const inHours = hours || (total.days && (change * total.hours) / total.days);
  const amount = change === 0 && hours !== 0 ? formatHours(hours) : formatLeave(change, inHours);
  return (change || hours) > 0 ? `+${amount}` : amount;
}

/** A label names the permit's first day as it was granted, so that new dates change no line. */
function labelsOf(permits: Permit[], lines: LedgerLine[]): Map<string, string> {
  return new Map(
    permits.map((permit) => {
      const validFrom = lines.find((line) => line.permit === permit.name)?.startDate ?? permit.validFrom;
      return [permit.name, permitLabel({ ...permit, validFrom })];
    }),
  );
}

function Lines({ lines, labels, hasTotal }: { lines: TotalledLine[]; labels: Map<string, string>; hasTotal: boolean }) {
  const labelOf = (name: string) => labels.get(name) ?? t('withdrawn');
  const noteText = (note: Note) =>
    describeNote('permit' in note ? { ...note, permit: labelOf(note.permit) } : note, reader());
  const datesOf = ({ dates, startDate, endDate }: LedgerLine) =>
    dates?.length ? formatDayList(dates) : startDate && endDate && formatValidity(startDate, endDate);
  // A grant's dates have a column of their own.
  const wordsOf = ({ note, reason }: LedgerLine) => (note ? note.code !== 'valid' && noteText(note) : reason);
  return (
    <Table
      rows={lines}
      columns={[
        { title: t('at'), cell: ({ at }) => formatInstant(at) },
        { title: word('kind'), cell: ({ kind }) => <span class="entry-name">{entryName(kind)}</span> },
        {
          title: t('about'),
          cell: (line) =>
            line.planId ? (
              <a href={planLink(line.planId, 'leave-plan')}>{datesOf(line)}</a>
            ) : (
              <>
                {line.permit ? labelOf(line.permit) : t('allPermits')}
                <p class="muted">{datesOf(line)}</p>
              </>
            ),
        },
        { title: t('change'), class: 'number', cell: changeText },
        hasTotal && { title: t('total'), class: 'number', cell: ({ total }) => formatLeave(total.days, total.hours) },
        { title: t('cause'), cell: (line) => [causeText(line.because), wordsOf(line)].filter(Boolean).join(' · ') },
      ]}
    />
  );
}

/** One balance at a time. Leave that needs no balance changes none, and is among the plans instead. */
function Entries({ all, permits }: { all: LedgerLine[]; permits: Permit[] }) {
  const types = [...new Set(all.filter(({ needsBalance }) => needsBalance).map(({ leaveType }) => leaveType))].sort();
  const { values, bind } = useFields({ leaveType: '', year: '' });
  const leaveType = values.leaveType || types[0];
  if (!leaveType) return <Empty>{t('none')}</Empty>;
  const ofType = all.filter((line) => line.leaveType === leaveType);
  const years = [...new Set(ofType.map(yearOf))].sort();
  const year = years.includes(values.year) ? values.year : '';
  // A conversion restates the days of all years together, so one year's lines no longer add up.
  const hasTotal = !year || !ofType.some(({ kind }) => kind === 'conversion');
  const isInYear = (line: LedgerLine) => !year || yearOf(line) === year;
  const lines = hasTotal ? withTotals(ofType.filter(isInYear)) : withTotals(ofType).filter(isInYear);
  return (
    <>
      <div class="ledger-filters">
        <Select
          label={word('leaveType')}
          options={optionsOf(types, leaveTypeName)}
          {...bind('leaveType')}
          value={leaveType}
        />
        <Select label={word('year')} blank={t('allYears')} options={optionsOf(years)} {...bind('year')} value={year} />
      </div>
      <Lines lines={lines} labels={labelsOf(permits, all)} hasTotal={hasTotal} />
      {hasTotal && <small>{t('totalIs')}</small>}
    </>
  );
}

function OpenLedger({ employeeId }: { employeeId: string }) {
  const ledger = useLoad(employeeId, () =>
    Promise.all([
      api.all('/v1/employees/{employeeId}/ledger', { employeeId }),
      api.all('/v1/employees/{employeeId}/permits', { employeeId }),
    ]),
  );
  return <Loaded from={ledger}>{([all, permits]) => <Entries all={all} permits={permits} />}</Loaded>;
}

export function Ledger({ employeeId }: { employeeId: string }) {
  const [open, setOpen] = useState(false);
  const toggle = (
    <button aria-expanded={open} onClick={() => setOpen(!open)}>
      {t(open ? 'hide' : 'show')}
    </button>
  );
  return (
    <Card title={t('title')} actions={toggle}>
      {open && <OpenLedger employeeId={employeeId} />}
    </Card>
  );
}
