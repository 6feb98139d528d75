// A form that changes an employee. If the change would move any leave, it shows how before it saves.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer } from '../../api/routes.js';
import { formatHours, formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { kindName, leaveTypeName } from '../../text/words.js';
import { FormDialog, NOT_SAVED, useShown } from '../../ui/dialog.js';
import { changeLinesOf } from '../balances/changes.js';

const t = translator({
  effects: ['Nothing is saved yet. Saving changes these:', '아직 저장하지 않았습니다. 저장하면 다음과 같이 바뀝니다.'],
  confirmAction: ['Confirm: {action}', '이대로 {action}'],
  confirm: ['Save these changes', '이대로 저장'],
});

type Effects = Pick<Answer<'/v1/employees/{employeeId}', 'put'>, 'recounted' | 'balances'>;

type Recounted = NonNullable<Effects['recounted']>[number];

const costOf = ({ leaveDays, leaveHours, hours = 0 }: Recounted['after']) =>
  leaveDays === undefined ? formatHours(hours) : formatLeave(leaveDays, leaveHours);

/** As many days of another length differ only in their hours. */
function costsOf({ before, after }: Pick<Recounted, 'before' | 'after'>): string {
  const withHours = costOf(before) === costOf(after);
  const textOf = (cost: Recounted['after']) =>
    withHours && cost.leaveHours ? `${costOf(cost)} (${formatHours(cost.leaveHours)})` : costOf(cost);
  return `${textOf(before)} → ${textOf(after)}`;
}

const linesOf = ({ balances = [], recounted = [] }: Effects) => [
  ...changeLinesOf(balances),
  ...recounted.map(
    ({ planKind, leaveType, startDate, endDate, ...costs }) =>
      `${leaveType ? leaveTypeName(leaveType) : kindName(planKind)}, ${formatRange(startDate, endDate)}: ${costsOf(costs)}`,
  ),
];

const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: 'center' });

interface ChangeDialogProps {
  title: string;
  submit?: string;
  send: (dryRun: boolean) => Promise<Effects>;
  /** What the form holds. A preview is shown only while this stays the same. */
  values?: unknown;
  children: ComponentChildren;
}

export function ChangeDialog({ title, submit, send, values = null, children }: ChangeDialogProps) {
  const [preview, setPreview] = useState<{ of: string; lines: string[] }>();
  const isShown = useShown();
  const current = JSON.stringify(values);
  const shownLines = preview?.of === current ? preview.lines : [];

  async function save() {
    const lines = linesOf(await send(true));
    if (!isShown.current) return NOT_SAVED;
    // Leave may have been booked since the preview, and nobody should confirm what they have not seen.
    if (lines.length === 0 || lines.join() === shownLines.join()) return send(false);
    setPreview({ of: current, lines });
    return NOT_SAVED;
  }

  const confirm = submit ? t('confirmAction', { action: submit }) : t('confirm');
  return (
    <FormDialog title={title} submit={shownLines.length > 0 ? confirm : submit} onSubmit={save}>
      {children}
      {shownLines.length > 0 && (
        <div class="note warn" role="alert" ref={bringIntoView}>
          <strong>{t('effects')}</strong>
          {shownLines.map((line) => (
            <p>{line}</p>
          ))}
        </div>
      )}
    </FormDialog>
  );
}
