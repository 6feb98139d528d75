// A form that changes an employee. If the change would move any leave, it shows how before it saves.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { refresh } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { problemOf } from '../../api/problem.js';
import type { Answer } from '../../api/routes.js';
import { formatDays, formatHours, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { kindName, leaveTypeName, word } from '../../text/words.js';
import { announce, keepRefusal } from '../../ui/announcements.js';
import { closeDialog, Dialog, useShown } from '../../ui/dialog.js';
import { ProblemNote } from '../../ui/states.js';

const t = translator({
  effects: ['Nothing is saved yet. Saving changes these:', '아직 저장하지 않았습니다. 저장하면 다음과 같이 바뀝니다.'],
  balance: ['{type} available on all permits', '{type} 전체 잔여'],
  confirm: ['Save these changes', '이대로 저장'],
});

type Effects = Pick<Answer<'/v1/employees/{employeeId}', 'put'>, 'recounted' | 'balances'>;

const costOf = ({ leaveDays, leaveHours = 0, hours = 0 }: NonNullable<Effects['recounted']>[number]['after']) =>
  leaveDays === undefined ? formatHours(hours) : `${formatDays(leaveDays)} (${formatHours(leaveHours)})`;

const linesOf = ({ balances = [], recounted = [] }: Effects) => [
  ...balances.map(
    ({ leaveType, before, after }) =>
      `${t('balance', { type: leaveTypeName(leaveType) })}: ${formatDays(before)} → ${formatDays(after)}`,
  ),
  ...recounted.map(
    ({ planKind, leaveType, startDate, endDate, before, after }) =>
      `${leaveType ? leaveTypeName(leaveType) : kindName(planKind)}, ${formatRange(startDate, endDate)}: ${costOf(before)} → ${costOf(after)}`,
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

export function ChangeDialog({ title, submit = word('save'), send, values = null, children }: ChangeDialogProps) {
  const { busy, problem, run } = useAction();
  const [preview, setPreview] = useState<{ of: string; lines: string[] }>();
  const isShown = useShown();
  const current = JSON.stringify(values);
  const shownLines = preview?.of === current ? preview.lines : [];

  async function save() {
    const lines = linesOf(await send(true));
    if (!isShown.current) return;
    // Leave may have been booked since the preview, and nobody should confirm what they have not seen.
    if (lines.length > 0 && lines.join() !== shownLines.join()) setPreview({ of: current, lines });
    else await send(false).then(finish, fail).finally(refresh);
  }
  function finish() {
    if (isShown.current) closeDialog();
    announce(word('saved'));
  }
  function fail(error: unknown) {
    if (!isShown.current) keepRefusal(title, problemOf(error));
    throw error;
  }

  const button = (
    <button class="primary" aria-busy={busy}>
      {shownLines.length > 0 ? t('confirm') : submit}
    </button>
  );
  return (
    <Dialog title={title} onSubmit={() => run(save)} buttons={button}>
      {children}
      {shownLines.length > 0 && (
        <div class="note warn" role="alert" ref={bringIntoView}>
          <strong>{t('effects')}</strong>
          {shownLines.map((line) => (
            <p>{line}</p>
          ))}
        </div>
      )}
      <ProblemNote problem={problem} />
    </Dialog>
  );
}
