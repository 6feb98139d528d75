import { useItems } from '../../api/hooks.js';
import type { LeaveType } from '../../api/types.js';
import { formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Badge, PageHead } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { EditType } from './edit.js';
import { attendanceName, countingName, limitText, typeWord } from './words.js';

const t = translator({
  lead: [
    'How each kind of leave is counted and limited, and how it bears on next year’s annual leave.',
    '휴가 종류별 일수 계산 방법, 사용 한도와 다음 해 연차에 미치는 영향입니다.',
  ],
  add: ['Add leave type', '휴가 종류 추가'],
  edit: ['Edit', '수정'],
  permit: ['The days granted', '부여받은 일수'],
  advance: ['{days} in advance', '당겨 쓰기 {days}'],
  none: ['None', '없음'],
});

function limitsOf({ needsBalance, advanceDays, limits }: LeaveType): string {
  const advance = advanceDays > 0 ? [t('advance', { days: formatDays(advanceDays) })] : [];
  return [...(needsBalance ? [t('permit'), ...advance] : []), ...limits.map(limitText)].join(' · ') || t('none');
}

function Name({ type: { name, labels, confidential } }: { type: LeaveType }) {
  const shown = leaveTypeName(name);
  return (
    <>
      <strong>{shown}</strong> {confidential && <Badge tone="info">{typeWord('confidential')}</Badge>}
      <p class="muted">{[name, ...labels].filter((other) => other !== shown).join(', ')}</p>
    </>
  );
}

const EditButton = ({ type }: { type: LeaveType }) => (
  <button aria-label={`${t('edit')}: ${leaveTypeName(type.name)}`} onClick={() => openDialog(<EditType type={type} />)}>
    {t('edit')}
  </button>
);

export const LeaveTypesPage = () => (
  <>
    <PageHead
      title={word('leaveTypes')}
      actions={
        <button class="primary" onClick={() => openDialog(<EditType />)}>
          {t('add')}
        </button>
      }
    >
      {t('lead')}
    </PageHead>
    <div class="card">
      <Loaded from={useItems('/v1/leave-types')}>
        {(types) => (
          <Table
            rows={types}
            columns={[
              { title: word('name'), cell: (type) => <Name type={type} /> },
              { title: typeWord('counts'), cell: ({ counts }) => countingName(counts) },
              { title: typeWord('limit'), cell: limitsOf },
              { title: typeWord('attendance'), cell: ({ attendance }) => attendanceName(attendance) },
              { title: word('actions'), class: 'row-actions', cell: (type) => <EditButton type={type} /> },
            ]}
          />
        )}
      </Loaded>
    </div>
  </>
);
