import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { nameWithId, word } from '../../text/words.js';
import { BulkDialog, SelectionBar, useSelection } from '../../ui/bulk.js';
import { DialogButton } from '../../ui/dialog.js';
import { employeeColumn } from '../../ui/employee-link.js';
import { Checkbox } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { BasisNote } from './basis.js';

const t = translator({
  about: [
    'An upgrade changed how Leavebook works out statutory annual leave: it now follows attendance and working hours. Grants that were already due, or had a correction, kept their size.',
    '업그레이드로 법정 연차 계산에 출근율과 근로시간이 반영되도록 바뀌었습니다. 그 전에 이미 발생했거나 정정한 연차는 기존 일수를 그대로 유지하고 있습니다.',
  ],
  how: [
    'Tick the grants that should follow the new rules, and take their new size. The others stay as they are.',
    '새 기준을 적용할 연차를 선택한 뒤 ‘새 기준 적용’을 누르세요. 선택하지 않은 연차는 바뀌지 않습니다.',
  ],
  list: ['Where the new rules differ', '새 기준과 다른 내역'],
  none: ['The new rules give no grant another size.', '새 기준과 일수가 다른 연차가 없습니다.'],
  due: ['Annual grant of', '연차 발생일'],
  now: ['Granted now', '현재 부여 일수'],
  corrected: ['Corrections on top', '별도 정정'],
  anew: ['By the new rules', '새 기준 일수'],
  take: ['Take the new size', '새 기준 적용'],
  warning: [
    'This cannot be undone, except by a correction. A smaller grant may leave an overdraft.',
    '적용한 뒤에는 정정으로만 되돌릴 수 있습니다. 일수가 줄면 초과 사용이 생길 수 있습니다.',
  ],
  undo: ['Also undo the corrections, which made up for the old rules', '이전 기준을 보완하려고 넣은 정정도 함께 취소'],
  taken: ['It now grants {days}.', '부여 일수: {days}'],
});

type Grant = Item<'/v1/accruals/kept'>;

const nameOf = ({ employeeId, employeeName, validFrom }: Grant) =>
  `${nameWithId({ employeeId, name: employeeName })} · ${formatDate(validFrom)}`;

const isCorrected = ({ corrected }: Grant) => corrected !== 0;

const sizeOf = (grant: Grant, size: keyof Grant['hours']) => formatLeave(grant[size], grant.hours[size]);

function TakeDialog({ grants }: { grants: Grant[] }) {
  const [undoCorrections, setUndoCorrections] = useState(false);
  async function send({ employeeId, name }: Grant) {
    const path = '/v1/employees/{employeeId}/permits/{name}/recalculate';
    const { granted, grantedHours } = await api.post(path, { params: { employeeId, name }, body: { undoCorrections } });
    return t('taken', { days: formatLeave(granted, grantedHours) });
  }
  return (
    <BulkDialog submit={t('take')} items={grants} nameOf={nameOf} send={send}>
      {grants.length === 1 && <p>{grants.map((grant) => `${sizeOf(grant, 'days')} → ${sizeOf(grant, 'newDays')}`)}</p>}
      <p>{t('warning')}</p>
      {grants.some(isCorrected) && (
        <Checkbox checked={undoCorrections} onChecked={setUndoCorrections}>
          {t('undo')}
        </Checkbox>
      )}
    </BulkDialog>
  );
}

function Grants({ grants }: { grants: Grant[] }) {
  const selection = useSelection(grants, ({ employeeId, name }) => `${employeeId}\n${name}`);
  const newSize = (grant: Grant) => (
    <>
      {sizeOf(grant, 'newDays')}
      <BasisNote basis={grant.basis} />
    </>
  );
  return (
    <>
      <p class="muted">{t('how')}</p>
      <SelectionBar selection={selection}>
        <DialogButton dialog={<TakeDialog grants={selection.selected} />}>{t('take')}</DialogButton>
      </SelectionBar>
      <Table
        rows={grants}
        columns={[
          {
            title: t('due'),
            cell: (grant) => <Checkbox {...selection.bind(grant)}>{formatDate(grant.validFrom)}</Checkbox>,
          },
          employeeColumn(),
          { title: t('now'), class: 'number', cell: (grant) => sizeOf(grant, 'days') },
          grants.some(isCorrected) && {
            title: t('corrected'),
            class: 'number',
            cell: (grant) => isCorrected(grant) && sizeOf(grant, 'corrected'),
          },
          { title: t('anew'), cell: newSize },
        ]}
      />
    </>
  );
}

export const KeptGrantsPage = () => (
  <>
    <PageHead title={word('keptGrants')}>{t('about')}</PageHead>
    <Card title={t('list')}>
      <Listed from={usePages('/v1/accruals/kept')} empty={t('none')}>
        {(grants) => <Grants grants={grants} />}
      </Listed>
    </Card>
  </>
);
