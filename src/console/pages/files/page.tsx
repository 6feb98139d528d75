// The forms that choose what to export and what to import.
import { useId, useState } from 'preact/hooks';
import { downloadExport } from '../../api/client.js';
import { useAction, useSettled } from '../../api/hooks.js';
import type { Query } from '../../api/routes.js';
import { route } from '../../route.js';
import { today } from '../../session.js';
import { language, translator } from '../../text/language.js';
import { statusName, tableName, word } from '../../text/words.js';
import { Checkbox, Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { BlankFile } from './blank-file.js';
import { Imported, Upload, type Report } from './upload.js';

const t = translator({
  export: ['Export', '내보내기'],
  exportTable: ['What to export', '내보낼 자료'],
  on: ['Balances as of', '잔여 휴가 기준일'],
  from: ['From', '기간 시작'],
  to: ['To', '기간 끝'],
  anyStatus: ['Any status', '모든 상태'],
  headers: ['Header row', '머리글'],
  en: ['English', '영문 필드명'],
  ko: ['Korean', '한국어'],
  reasons: [
    'It holds whole plans that touch these dates, with their reasons.',
    '기간에 걸친 신청 전체가 사유와 함께 들어 있습니다.',
  ],
  payroll: [
    'It holds the approved days and hours within these dates, and no reasons.',
    '기간 안의 승인된 일수와 시간만 들어 있고, 사유는 없습니다.',
  ],
  singleDates: [
    'It holds the dates that have shifts of their own. Weeks and rotas are in the employees’ file.',
    '따로 지정한 날짜만 들어 있습니다. 주간 일정과 교대 주기는 직원 명단에 있습니다.',
  ],

  import: ['Import', '가져오기'],
  lead: [
    'The file is checked first, and nothing changes until you confirm.',
    '파일을 고르면 먼저 검사 결과를 보여 주며, 확인하기 전에는 아무것도 바뀌지 않습니다.',
  ],
  allOrNone: ['All of its rows land, or none.', '한 행이라도 오류가 있으면 전체를 가져오지 않습니다.'],
  importTable: ['What the file holds', '가져올 자료'],
  encoding: ['CSV encoding', 'CSV 인코딩'],
  cp949: ['Korean Excel (CP949)', '한글 엑셀 (CP949)'],
  'windows-1252': ['Western Excel (Windows-1252)', '서유럽 엑셀 (Windows-1252)'],
  dateOrder: ['Date order', '날짜 순서'],
  ymd: ['Year first', '연-월-일'],
  mdy: ['Month/day/year', '월/일/연'],
  dmy: ['Day/month/year', '일/월/연'],
  sheet: ['Sheet name', '시트 이름'],
  completeYear: ['The year whose public holidays it lists in full', '공휴일이 모두 들어 있는 연도'],
  region: ['Region, if the file names none', '파일에 지역이 없을 때 쓸 지역'],
  year: ['Year, if the file names none', '파일에 연도가 없을 때 쓸 연도'],
  month: ['Month, if the columns are its days', '근무표의 월'],
  codesHint: [
    'What the sheet’s own words stand for, such as D=08:00-20:00; N=20:00-08:00; X=off; AL=. One without a meaning leaves its date as it is.',
    '근무표에 쓴 약어의 뜻입니다(예: 주=08:00-20:00; 야=20:00-08:00; X=휴무; 연차=). 뜻을 비워 둔 약어는 그 날짜를 그대로 둡니다.',
  ],
  partial: ['Import the good rows, and leave out the bad ones', '오류가 있는 행은 빼고 나머지만 가져오기'],
  file: ['CSV or Excel file', 'CSV 또는 엑셀 파일'],
  holidayFile: ['CSV, Excel or calendar (ICS) file', 'CSV, 엑셀 또는 캘린더(ICS) 파일'],
  drop: ['Click to choose it, or drop it here.', '눌러서 고르거나 여기에 끌어다 놓으세요.'],
});

const EXPORTED = ['employees', 'permits', 'balances', 'leave-plans', 'absences', 'holidays', 'shifts'];
const NOTES: Partial<Record<string, 'payroll' | 'singleDates'>> = { absences: 'payroll', shifts: 'singleDates' };
const STATUSES = ['Approved', 'InApproval', 'Drafting', 'Planned', 'Rejected', 'Cancelled'];

function Export() {
  const { values, bind } = useFields({
    table: 'employees',
    on: today(),
    from: '',
    to: '',
    status: '',
    headers: language.value,
  });
  const { busy, problem, run } = useAction();
  const { table, on, from, to, status, headers } = values;
  const filters: Record<string, Query> = {
    balances: { on },
    'leave-plans': { from, to, status },
    absences: { from, to },
    shifts: { from, to },
  };
  const filter = filters[table] ?? {};

  const suffix = Object.values(filter).filter(Boolean).join('-') || today();
  const save = (format: string) =>
    downloadExport(`${table}.${format}`, { ...filter, headers }, `${table}-${suffix}.${format}`);

  return (
    <Card title={t('export')}>
      <div class="pair">
        <Select label={t('exportTable')} options={optionsOf(EXPORTED, tableName)} {...bind('table')} />
        <Select label={t('headers')} options={optionsOf(['en', 'ko'], t)} {...bind('headers')} />
        {'on' in filter && <Input kind="date" label={t('on')} {...bind('on')} />}
        {'from' in filter &&
          (['from', 'to'] as const).map((end) => (
            <Input kind="date" label={t(end)} {...bind(end)} optional={table !== 'absences'} />
          ))}
        {'status' in filter && (
          <Select
            label={word('status')}
            blank={t('anyStatus')}
            options={optionsOf(STATUSES, statusName)}
            {...bind('status')}
          />
        )}
      </div>
      {'from' in filter && <p class="muted">{t(NOTES[table] ?? 'reasons')}</p>}
      <div class="buttons">
        {Object.entries({ xlsx: word('downloadExcel'), csv: word('downloadCsv') }).map(([format, label]) => (
          <button
            aria-label={`${tableName(table)}: ${label}`}
            aria-busy={busy}
            disabled={table === 'absences' && !(from && to)}
            onClick={() => run(() => save(format))}
          >
            {label}
          </button>
        ))}
      </div>
      <ProblemNote problem={problem} />
    </Card>
  );
}

const IMPORTED = ['employees', 'permits', 'leave-plans', 'holidays', 'shifts'];

function Import() {
  const { values, bind } = useFields({
    table: IMPORTED.find((table) => table === route.value.params.table) ?? 'employees',
    encoding: '',
    dateOrder: '',
    sheet: '',
    year: '',
    completeYear: '',
    region: '',
    month: '',
    codes: '',
  });
  const [partial, setPartial] = useState(false);
  const [chosen, setChosen] = useState<{ file: File; count: number }>();
  const [imported, setImported] = useState<{ fileName: string; report: Report }>();
  const fileId = useId();
  const { table, encoding, dateOrder } = values;
  const ownOptions: Record<string, Query> = {
    employees: { partial },
    permits: { year: useSettled(values.year) },
    holidays: { completeYear: useSettled(values.completeYear), region: useSettled(values.region) },
    shifts: { month: useSettled(values.month), codes: useSettled(values.codes, 750) },
  };
  const options: Query = { encoding, dateOrder, sheet: useSettled(values.sheet), ...ownOptions[table] };

  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    setChosen({ file, count: (chosen?.count ?? 0) + 1 });
    setImported(undefined);
    // Else choosing the same file again, once corrected, would raise no event.
    input.value = '';
  }

  function chooseTable(next: string) {
    bind('table').onValue(next);
    setImported(undefined);
  }

  /** The file is done with, so that no later choice of a table or an option checks it again. */
  function finish(file: File, report: Report) {
    setChosen((last) => (last?.file === file ? undefined : last));
    setImported({ fileName: file.name, report });
  }

  return (
    <Card title={t('import')}>
      <p class="muted">
        {t('lead')} {!options.partial && t('allOrNone')}
      </p>
      <div class="pair">
        <Select label={t('importTable')} options={optionsOf(IMPORTED, tableName)} value={table} onValue={chooseTable} />
        <Select
          label={t('encoding')}
          blank="UTF-8"
          options={optionsOf(['cp949', 'windows-1252'], t)}
          {...bind('encoding')}
        />
        <Select label={t('dateOrder')} blank={t('ymd')} options={optionsOf(['mdy', 'dmy'], t)} {...bind('dateOrder')} />
        <Input label={t('sheet')} {...bind('sheet')} optional />
        {'year' in options && <Input kind="count" label={t('year')} {...bind('year')} optional />}
        {'region' in options && <Input label={t('region')} {...bind('region')} optional />}
        {'completeYear' in options && (
          <Input kind="count" label={t('completeYear')} {...bind('completeYear')} optional />
        )}
        {'month' in options && <Input kind="month" label={t('month')} {...bind('month')} optional />}
      </div>
      {'codes' in options && <Input label={word('codes')} hint={t('codesHint')} {...bind('codes')} optional />}
      {'partial' in options && (
        <Checkbox checked={partial} onChecked={setPartial}>
          {t('partial')}
        </Checkbox>
      )}
      <BlankFile table={table} />
      <div class="file">
        <input
          id={fileId}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.xls,.ics"
          onChange={(event) => choose(event.currentTarget)}
        />
        <label for={fileId}>
          <strong>{t(table === 'holidays' ? 'holidayFile' : 'file')}</strong>
          <span class="muted">{chosen?.file.name ?? t('drop')}</span>
        </label>
      </div>
      {chosen && (
        <Upload
          key={JSON.stringify([chosen.count, table, options])}
          file={chosen.file}
          table={table}
          options={options}
          onImported={(report) => finish(chosen.file, report)}
        />
      )}
      {imported && <Imported table={table} {...imported} />}
    </Card>
  );
}

export const FilesPage = () => (
  <>
    <PageHead title={word('files')} />
    <Import />
    <Export />
  </>
);
