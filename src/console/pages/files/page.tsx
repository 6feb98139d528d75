import { useId, useState } from 'preact/hooks';
import { download } from '../../api/client.js';
import { useSettled } from '../../api/hooks.js';
import { glossary, translator } from '../../text/language.js';
import { tableName, word } from '../../text/words.js';
import { Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { Export } from './export.js';
import { Upload } from './upload.js';

const t = translator({
  title: ['Import', '가져오기'],
  lead: [
    'The file is checked first, and nothing changes until you confirm. All of its rows land, or none.',
    '파일을 먼저 검사하며, 확인을 누르기 전에는 아무것도 바뀌지 않습니다. 한 행이라도 오류가 있으면 전체를 가져오지 않습니다.',
  ],
  table: ['What the file holds', '가져올 자료'],
  columns: ['Columns: {columns}', '열 이름: {columns}'],
  template: ['Download a blank file', '빈 양식 내려받기'],
  encoding: ['CSV encoding', 'CSV 인코딩'],
  korean: ['Korean Excel (CP949)', '한글 엑셀 (CP949)'],
  western: ['Western Excel (Windows-1252)', '서유럽 엑셀 (Windows-1252)'],
  dateOrder: ['Date order', '날짜 순서'],
  ymd: ['Year first', '연-월-일'],
  mdy: ['Month/day/year', '월/일/연'],
  dmy: ['Day/month/year', '일/월/연'],
  sheet: ['Sheet name', '시트 이름'],
  completeYear: ['The year whose public holidays it lists in full', '공휴일이 모두 들어 있는 연도'],
  file: ['CSV or Excel file', 'CSV 또는 엑셀 파일'],
  drop: ['Click to choose it, or drop it here.', '눌러서 고르거나 여기에 끌어다 놓으세요.'],
});

/** The usual heading row of each file that can be imported. */
const headingsOf = glossary({
  employees: ['Employee ID,Name,Team,Hired on,Last working day', '사번,이름,부서,입사일,마지막 근무일'],
  permits: ['Employee ID,Leave type,Year,Days,Used,Used through', '사번,휴가종류,연도,일수,사용일수,사용일수 기준일'],
  'leave-plans': [
    'Employee ID,Leave type,Start date,End date,Status,Approval ID',
    '사번,휴가종류,시작일,종료일,상태,결재번호',
  ],
  holidays: ['Date,Name', '날짜,이름'],
});

const TABLES = ['employees', 'permits', 'leave-plans', 'holidays'];

function Import() {
  const { values, bind } = useFields({ table: 'employees', encoding: '', dateOrder: '', sheet: '', year: '' });
  const [chosen, setChosen] = useState<{ file: File; count: number }>();
  const fileId = useId();
  const { table, encoding, dateOrder } = values;
  const completeYear = useSettled(values.year);
  const reading = {
    encoding,
    dateOrder,
    sheet: useSettled(values.sheet),
    ...(table === 'holidays' && { completeYear }),
  };
  const headings = headingsOf(table);

  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) setChosen({ file, count: (chosen?.count ?? 0) + 1 });
    // Else choosing the same file again, once corrected, would raise no event.
    input.value = '';
  }
  // The byte order mark tells Excel that the text is UTF-8.
  const saveTemplate = () => download(`${table}.csv`, new Blob([`\uFEFF${headings}\r\n`], { type: 'text/csv' }));

  return (
    <Card title={t('title')}>
      <p class="muted">{t('lead')}</p>
      <div class="pair">
        <Select label={t('table')} options={optionsOf(TABLES, tableName)} {...bind('table')} />
        <Select
          label={t('encoding')}
          options={[
            ['', 'UTF-8'],
            ['cp949', t('korean')],
            ['windows-1252', t('western')],
          ]}
          {...bind('encoding')}
        />
        <Select
          label={t('dateOrder')}
          options={[
            ['', t('ymd')],
            ['mdy', t('mdy')],
            ['dmy', t('dmy')],
          ]}
          {...bind('dateOrder')}
        />
        <Input label={t('sheet')} {...bind('sheet')} optional />
        {table === 'holidays' && <Input kind="count" label={t('completeYear')} {...bind('year')} optional />}
      </div>
      <p class="muted">
        {t('columns', { columns: headings.replaceAll(',', ', ') })}{' '}
        <button class="link" onClick={saveTemplate}>
          {t('template')}
        </button>
      </p>
      <div class="file">
        <input id={fileId} type="file" accept=".csv,.xlsx" onChange={(event) => choose(event.currentTarget)} />
        <label for={fileId}>
          <strong>{t('file')}</strong>
          <span class="muted">{chosen?.file.name ?? t('drop')}</span>
        </label>
      </div>
      {chosen && (
        <Upload
          key={JSON.stringify([chosen.count, table, reading])}
          file={chosen.file}
          table={table}
          reading={reading}
        />
      )}
    </Card>
  );
}

export const FilesPage = () => (
  <>
    <PageHead title={word('files')} />
    <div class="columns">
      <Import />
      <Export />
    </div>
  </>
);
