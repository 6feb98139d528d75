// A list of leave has every column that a list of permits needs. Imported as one, it would grant the days that it spends.
import { dayNumber } from '../../base/dates.js';
import type { FileFault } from '../../base/sentences/files.js';
import { headerFrom, plainLabel, type Header, type Layout } from '../reading/header.rules.js';
import type { Line } from './importer.js';

/** Any list may give a reason. */
const COMMON_FIELDS = ['reason'];
/** Labels of a permit's dates or days that no list of leave would have. */
const GRANT_LABELS = /^valid|부여|발생|grant|entitle|allowance/;

/** The table that the header fits better than its own, going by the labels that only one table knows. */
export function betterFit(
  header: Header,
  layouts: Record<string, Layout>,
  own: string,
  rival: string,
): FileFault | undefined {
  const headers = Object.entries(layouts).map(([table, layout]) => ({
    table,
    ...headerFrom({ row: header.row, cells: header.labels }, layout),
  }));
  const labelsOnlyOf = (table: string) =>
    header.labels.filter((_, index) => {
      const [match, another] = headers.filter(({ fields }) => fields[index]);
      return !another && match?.table === table && !COMMON_FIELDS.includes(match.fields[index] ?? '');
    });
  const columns = labelsOnlyOf(rival);
  const fits = headers.some(({ table, score }) => table === rival && score >= 1);
  return fits && columns.length > labelsOnlyOf(own).length ? { code: 'wrong-table', table: rival, columns } : undefined;
}

/** A permit is valid for much longer than it takes to use it. Leave takes its days, their weekends and a holiday. */
export function looksLikeLeave(
  { labels, fields }: Header,
  lines: Line<{ validFrom?: string | null; validTo?: string | null; days: number }>[],
): boolean {
  const labelOf = (field: string) => plainLabel(labels[fields.indexOf(field)] ?? '');
  if (fields.includes('permit') || ['validFrom', 'validTo', 'days'].some((field) => GRANT_LABELS.test(labelOf(field))))
    return false;
  const filled = lines.filter(
    ({ value: { validFrom, validTo, days } }) =>
      validFrom && validTo && dayNumber(validTo) - dayNumber(validFrom) < (days * 7) / 5 + 4,
  );
  return filled.length > lines.length / 2;
}
