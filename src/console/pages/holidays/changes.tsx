import { call } from '../../api/client.js';
import { v1 } from '../../api/paths.js';
import type { Holiday } from '../../api/types.js';
import { setParams } from '../../route.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Input, useFields } from '../../ui/fields.js';

const t = translator({
  add: ['Add a holiday', '휴일 추가'],
  addHint: ['Leave already requested for that day is given back.', '그날 이미 신청한 휴가는 자동으로 돌려줍니다.'],
  remove: ['Remove', '삭제'],
  removeTitle: ['Remove {name}', '{name} 삭제'],
  removeHint: [
    '{date} becomes a working day, and counts in the leave that spans it.',
    '{date}을 근무일로 바꿉니다. 이날이 포함된 휴가는 일수가 늘어납니다.',
  ],
  recounted: ['Saved. Plans recounted: {recounted}.', '저장했습니다. 신청 {recounted}건의 일수를 다시 계산했습니다.'],
});

async function change(method: string, region: string, date: string, body?: object) {
  const { recounted } = await call<{ recounted: number }>(method, v1('holidays', region, date), { body });
  setParams({ year: date.slice(0, 4) });
  return recounted > 0 ? t('recounted', { recounted }) : word('saved');
}

function AddDialog({ region }: { region: string }) {
  const { values, bind } = useFields({ date: '', name: '' });
  return (
    <FormDialog title={t('add')} onSubmit={() => change('PUT', region, values.date, { name: values.name })}>
      <p>{t('addHint')}</p>
      <div class="pair">
        <Input kind="date" label={word('date')} {...bind('date')} required />
        <Input label={word('name')} {...bind('name')} required />
      </div>
    </FormDialog>
  );
}

export const AddButton = ({ region }: { region: string }) => (
  <button onClick={() => openDialog(<AddDialog region={region} />)}>{t('add')}</button>
);

export function RemoveButton({ region, date, name }: Holiday & { region: string }) {
  const title = t('removeTitle', { name });
  const dialog = (
    <FormDialog title={title} submit={t('remove')} onSubmit={() => change('DELETE', region, date)} dangerous>
      <p>{t('removeHint', { date: formatDay(date) })}</p>
    </FormDialog>
  );
  return (
    <button class="quiet" aria-label={title} onClick={() => openDialog(dialog)}>
      {t('remove')}
    </button>
  );
}
