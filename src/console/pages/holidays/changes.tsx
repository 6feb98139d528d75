import { api } from '../../api/client.js';
import type { Holiday } from '../../api/types.js';
import { setParams } from '../../route.js';
import { formatDay } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Input, optionsOf, Select, useFields } from '../../ui/fields.js';

const t = translator({
  add: ['Add a holiday', '휴일 추가'],
  addHint: ['Leave already requested for that day is given back.', '그날 이미 신청한 휴가는 자동으로 돌려줍니다.'],
  free: ['Free', '쉬는 시간'],
  remove: ['Remove', '삭제'],
  removeTitle: ['Remove {name}', '{name} 삭제'],
  removeHint: [
    '{date} becomes a working day, and counts in the leave that spans it.',
    '{date}을 근무일로 바꿉니다. 이날이 포함된 휴가는 일수가 늘어납니다.',
  ],
  removeOwnHint: [
    '{date} counts again in the leave that spans it, unless it is also a public holiday.',
    '{date}이 공휴일이 아니라면, 이날이 포함된 휴가는 일수가 늘어납니다.',
  ],
  recounted: ['Saved. Plans recounted: {recounted}.', '저장했습니다. 신청 {recounted}건의 일수를 다시 계산했습니다.'],
});

export const freeName = glossary({
  '': ['All day', '종일'],
  am: ['Morning', '오전'],
  pm: ['Afternoon', '오후'],
});

const PATH = '/v1/holidays/{region}/{date}';

function report(date: string, { recounted }: { recounted: number }) {
  setParams({ year: date.slice(0, 4) });
  return recounted > 0 ? t('recounted', { recounted }) : word('saved');
}

function AddDialog({ region }: { region: string }) {
  const { values, bind } = useFields({ date: '', name: '', part: '' });
  async function add() {
    const { date, name } = values;
    const part = (['am', 'pm'] as const).find((each) => each === values.part);
    return report(date, await api.put(PATH, { params: { region, date }, body: { name, part } }));
  }
  return (
    <FormDialog title={t('add')} work="holiday-change" onSubmit={add}>
      <p>{t('addHint')}</p>
      <div class="pair">
        <Input kind="date" label={word('date')} {...bind('date')} required />
        <Input label={word('name')} {...bind('name')} required />
      </div>
      <Select label={t('free')} options={optionsOf(['', 'am', 'pm'], freeName)} {...bind('part')} />
    </FormDialog>
  );
}

export const AddButton = ({ region }: { region: string }) => (
  <button onClick={() => openDialog(<AddDialog region={region} />)}>{t('add')}</button>
);

export function RemoveButton({ region, date, name, source }: Holiday & { region: string }) {
  const title = t('removeTitle', { name });
  const remove = async () => report(date, await api.delete(PATH, { params: { region, date } }));
  const dialog = (
    <FormDialog title={title} submit={t('remove')} work="holiday-change" onSubmit={remove} dangerous>
      <p>{t(source === 'company' ? 'removeOwnHint' : 'removeHint', { date: formatDay(date) })}</p>
    </FormDialog>
  );
  return (
    <button class="quiet" aria-label={title} onClick={() => openDialog(dialog)}>
      {t('remove')}
    </button>
  );
}
