import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { formatDate, formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { BulkDialog, SelectionBar, useSelection } from '../../ui/bulk.js';
import { DialogButton } from '../../ui/dialog.js';
import { Checkbox } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { employeeColumn } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { BasisNote } from './basis.js';

const t = translator({
  about: [
    'These grants were due, or had a correction, when Leavebook was upgraded. They keep their size until you take the new one, which follows attendance and hours.',
    '업그레이드 시점에 이미 발생했거나 정정한 연차입니다. 출근율과 근로시간을 반영한 새 기준을 적용하기 전까지 기존 일수를 유지합니다.',
  ],
  list: ['Where the new rules differ', '새 기준과 다른 내역'],
  none: ['The new rules give no grant another size.', '새 기준과 일수가 다른 연차가 없습니다.'],
  due: ['Due on', '발생일'],
  now: ['Now', '현재'],
  corrected: ['Corrections', '정정'],
  anew: ['By the new rules', '새 기준'],
  take: ['Take the new size', '새 기준 적용'],
  warning: [
    'This cannot be undone, except by a correction. A smaller grant may leave an overdraft.',
    '적용한 뒤에는 정정으로만 되돌릴 수 있습니다. 일수가 줄면 초과 사용이 생길 수 있습니다.',
  ],
  undo: ['Also undo the corrections, which made up for the old rules', '이전 기준을 보완하려고 넣은 정정도 함께 취소'],
  taken: ['now grants {days}.', '부여 일수: {days}'],
});

type Grant = Item<'/v1/accruals/kept'>;

function TakeDialog({ grants }: { grants: Grant[] }) {
  const [undoCorrections, setUndoCorrections] = useState(false);
  const nameOf = ({ employeeId, validFrom }: Grant) => `${employeeId} · ${formatDate(validFrom)}`;
  async function send({ employeeId, name }: Grant) {
    const path = '/v1/employees/{employeeId}/permits/{name}/recalculate';
    const { granted } = await api.post(path, { params: { employeeId, name }, body: { undoCorrections } });
    return t('taken', { days: formatDays(granted) });
  }
  return (
    <BulkDialog submit={t('take')} items={grants} nameOf={nameOf} send={send}>
      <p>{t('warning')}</p>
      {grants.some(({ corrected }) => corrected !== 0) && (
        <Checkbox checked={undoCorrections} onChecked={setUndoCorrections}>
          {t('undo')}
        </Checkbox>
      )}
    </BulkDialog>
  );
}

function Grants({ grants }: { grants: Grant[] }) {
  const selection = useSelection(grants, ({ employeeId, name }) => `${employeeId}\n${name}`);
  const newSize = ({ newDays, basis }: Grant) => (
    <>
      {formatDays(newDays)}
      <BasisNote basis={basis} />
    </>
  );
  return (
    <>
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
          { title: t('now'), class: 'number', cell: ({ days }) => formatDays(days) },
          { title: t('corrected'), class: 'number', cell: ({ corrected }) => corrected !== 0 && formatDays(corrected) },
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
