// What an import says about a file, in Korean.
import { FIELD_FAULTS, translate, type Rule } from './server-text.js';
import { leaveTypeName } from './words.js';

const CELL_FAULTS: Rule[] = [
  [/^(".*") is not a (?:real )?date/s, (cell) => `${cell}: 올바른 날짜가 아닙니다. 2027-03-08 형식으로 입력해 주세요.`],
  [/^(".*") has no four-digit year/s, (cell) => `${cell}: 연도를 네 자리로 입력해 주세요.`],
  [/^(".*") looks like a spreadsheet's day number/s, (cell) => `${cell}: 셀 서식을 날짜로 바꾼 뒤 다시 저장해 주세요.`],
  [/^(".*") can mean \d{4}-/s, (cell) => `${cell}: 월과 일을 구분할 수 없습니다. 위에서 날짜 순서를 골라 주세요.`],
  [/^(".*") is not a number/s, (cell) => `${cell}: 15, 7.5처럼 숫자로 입력해 주세요.`],
  [/^(".*") is not a year/s, (cell) => `${cell}: 2027처럼 연도를 입력해 주세요.`],
  [/^(".*") is not a time/s, (cell) => `${cell}: 14:00 형식으로 입력해 주세요.`],
  [/^(".*") is a spreadsheet error/s, (cell) => `${cell}: 수식 오류입니다. 수식을 고치거나 값을 직접 입력해 주세요.`],
  [
    /^(".*") is a formula with no value/s,
    (cell) => `${cell}: 계산되지 않은 수식입니다. 엑셀에서 열어 다시 저장해 주세요.`,
  ],
  [
    /^(".*") is a long number/s,
    (cell) => `${cell}: 엑셀이 반올림한 숫자입니다. 셀 서식을 텍스트로 바꿔 다시 입력해 주세요.`,
  ],
];

/** From "Row 3" or "Rows 2, 3 and 590 more". */
const rowsIn = (rows: string) =>
  rows.replace(/^Rows? (.*?\d)(?: and (\d+) more)?$/, (_, named: string, more?: string) =>
    more ? `${named}행 외 ${more}건` : `${named}행`,
  );

const LAYOUT_FAULTS: Rule[] = [
  [/^is missing from the header\. Add a column \w+ \(([^)]*)\)/, (label) => `머리글에 “${label}” 열이 필요합니다.`],
  [
    /^can mean the last working day/,
    () => '마지막 근무일인지 그다음 날인지 확인한 뒤, 열 이름을 “마지막 근무일”로 바꿔 주세요.',
  ],
  [/^holds \w+, as column (\w+) does/, (column) => `${column}열과 같은 항목입니다. 둘 중 하나를 지워 주세요.`],
  [/^repeats row (\d+)\./, (row) => `${row}행과 중복됩니다.`],
  [/^has more cells than the header/, () => '머리글보다 칸이 많습니다. 쉼표가 든 값은 큰따옴표로 감싸 주세요.'],
  [/ looks like a total or a remark/, () => '합계나 비고 행으로 보입니다. 이 행을 지워 주세요.'],
  [/^The file is empty/, () => '빈 파일입니다.'],
  [/^The file is an old \.xls/, () => '예전 형식(.xls)이거나 암호가 걸린 파일입니다. 암호 없이 xlsx로 저장해 주세요.'],
  [
    /^The file is not xlsx, and its text/,
    () => '글자를 읽을 수 없습니다. 엑셀에서 저장한 CSV라면 위에서 CP949를 골라 주세요.',
  ],
  [/^Several sheets fit: (.*)\. Name one/s, (names) => `${names} 중 가져올 시트의 이름을 위에 입력해 주세요.`],
  [/^The workbook has no sheet .*\. Its sheets are (.*)\.$/s, (sheets) => `그런 시트가 없습니다. 시트 목록: ${sheets}`],
];

const REFUSALS: Rule[] = [
  [/^There is no employee (.*)\. Add the/s, (id) => `등록되지 않은 사번입니다: ${id}`],
  [
    /^(.*) is unknown, but (.*) exists\./s,
    (id, twin) => `${id} 사번은 없고 ${twin} 사번이 있습니다. 앞자리 0을 확인해 주세요.`,
  ],
  [/^There is no leave type (.*)\. Use one of/s, (name) => `등록되지 않은 휴가 종류입니다: ${name}`],
  [
    / needs ([\d.]+) days of (.*), and the permits valid on those dates leave ([\d.]+)\. /s,
    (requested, type, available) =>
      `${leaveTypeName(type)} 잔여 일수가 부족합니다. 신청 ${requested}일, 사용 가능 ${available}일.`,
  ],
  [/ already has that time on ([\d-]+) /, (date) => `${date}에 이미 다른 신청이 있습니다.`],
  [/^Those dates and times hold no working time/, () => '이 기간에 근무일(근무 시간)이 없습니다.'],
  [
    /^Those dates count as ([\d.]+) days, not ([\d.]+)\. /,
    (counted, given) => `계산한 일수는 ${given}일이 아니라 ${counted}일입니다.`,
  ],
  [/^The approvalId .* belongs to another plan/s, () => '이미 다른 신청에 쓰인 결재번호입니다.'],
  [/^There are no holidays for \S+ in (\d+)/, (year) => `${year}년 휴일을 먼저 가져와 주세요.`],
  [/ is employed .* Choose dates within that/, () => '재직 기간을 벗어난 날짜입니다.'],
  [/^That would leave booked days without a permit/, () => '이미 신청했거나 사용한 휴가가 있어 줄일 수 없습니다.'],
  [/^must not be more than days/, () => '사용 일수가 부여 일수보다 많습니다.'],
  [/^does not say which half/, () => '오전반차 또는 오후반차로 적어 주세요.'],
];

const WARNINGS: Rule[] = [
  [
    /^Only the sheet (.*) was read, not (.*)\.$/s,
    (read, others) => `${read} 시트만 읽었습니다. 읽지 않은 시트: ${others}`,
  ],
  [
    /^(Row[^:]*): the employee was not known/,
    (rows) => `${rowsIn(rows)}: 등록되지 않은 직원이 사번만으로 새로 등록됩니다.`,
  ],
  [
    /^(Row[^:]*): these days come on top/,
    (rows) => `${rowsIn(rows)}: 종류와 기간이 같은 부여가 이미 있습니다. 중복이 아닌지 확인해 주세요.`,
  ],
  [
    /^(Row[^:]*): without a status/,
    (rows) => `${rowsIn(rows)}: 상태가 없어 일수만 예약됩니다. 이미 사용한 휴가는 상태를 “승인”으로 적어 주세요.`,
  ],
  [
    /^(\S+) (\d+) becomes covered: .*? normal day\.(.*)$/s,
    (region, year, rest) =>
      `${region} ${year}년 휴가를 신청할 수 있게 됩니다. 파일에 없는 날은 휴일이 아닙니다.${rest}`,
  ],
  [
    /^(\S+) (\d+) stays without a calendar/,
    (region, year) => `${region} ${year}년 공휴일 전체를 가져오기 전에는 그해 휴가를 신청할 수 없습니다.`,
  ],
];

const RULES = [...CELL_FAULTS, ...LAYOUT_FAULTS, ...REFUSALS, ...WARNINGS, ...FIELD_FAULTS];

export const fileText = (sentence: string) => translate(RULES, sentence);
