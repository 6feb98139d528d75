// The leave types, and below them the teams' rules.
import type { ComponentChildren } from 'preact';
import { useItems } from '../../api/hooks.js';
import type { LeaveType } from '../../api/types.js';
import { language, translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Badge, PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { TeamRules } from './teams.js';
import { attendanceName, countingName, limitTexts, typeRuleTexts, typeWord } from './texts.js';
import { BringBackDialog, RemoveTypeDialog, TypeRulesDialog } from './type-dialogs.js';
import { LeaveTypeDialog } from './type-form.js';

const t = translator({
  limitsAndRules: ['Limits and rules', '한도·규정'],
  retire: ['Retire or delete', '중지·삭제'],
  delete: ['Delete', '삭제'],
  lead: [
    'How each kind of leave is counted and limited, and how it bears on next year’s annual leave. Teams’ rules are below.',
    '휴가 종류별 일수 계산 방법, 사용 한도와 다음 해 연차에 미치는 영향입니다. 부서별 규정은 아래에 있습니다.',
  ],
});

const limitsAndRulesOf = (type: LeaveType) =>
  [...limitTexts(type), ...typeRuleTexts(type.rules)].join(' · ') || word('none');

function Name({ type: { name, labels, confidential, retired } }: { type: LeaveType }) {
  const shown = leaveTypeName(name);
  return (
    <>
      <strong>{shown}</strong> {confidential && <Badge tone="info">{typeWord('confidential')}</Badge>}{' '}
      {retired && <Badge tone="warn">{word('retired')}</Badge>}
      <p class="muted">{labels.filter((label) => label !== shown).join(', ')}</p>
    </>
  );
}

function Actions({ type }: { type: LeaveType }) {
  const button = (action: string, dialog: ComponentChildren) => (
    <DialogButton aria-label={`${action}: ${leaveTypeName(type.name)}`} dialog={dialog}>
      {action}
    </DialogButton>
  );
  return (
    <div class="buttons end">
      {button(word('edit'), <LeaveTypeDialog type={type} />)}
      {type.retired
        ? button(word('bringBack'), <BringBackDialog type={type} />)
        : button(word('companyRules'), <TypeRulesDialog type={type} />)}
      {button(t(type.retired ? 'delete' : 'retire'), <RemoveTypeDialog type={type} />)}
    </div>
  );
}

function useTypesByName() {
  const { data, problem } = useItems('/v1/leave-types');
  const compare = (a: LeaveType, b: LeaveType) =>
    leaveTypeName(a.name).localeCompare(leaveTypeName(b.name), language.value);
  return { data: data?.toSorted(compare), problem };
}

export const LeaveTypesPage = () => (
  <>
    <PageHead
      title={word('typesAndRules')}
      actions={
        <DialogButton class="primary" dialog={<LeaveTypeDialog />}>
          {typeWord('add')}
        </DialogButton>
      }
    >
      {t('lead')}
    </PageHead>
    <div class="card">
      <ListTable
        from={useTypesByName()}
        columns={[
          { title: word('name'), cell: (type) => <Name type={type} /> },
          { title: typeWord('counts'), cell: ({ counts }) => countingName(counts) },
          { title: t('limitsAndRules'), cell: limitsAndRulesOf },
          { title: typeWord('attendance'), cell: ({ attendance }) => attendanceName(attendance) },
          { title: word('actions'), class: 'row-actions', cell: (type) => <Actions type={type} /> },
        ]}
      />
    </div>
    <TeamRules />
  </>
);
