// Totals and remarks, which people write among and under a table's rows.

const TOTAL =
  /(^|[\s[(<])(합 ?계|총 ?계|소 ?계|누 ?계|총 ?합계?|총 ?원|계|평 ?균|(sub-?|grand )?totals?|sum|average)($|[\s:()\]>])/i;

export const isTotal = (text: unknown) => typeof text === 'string' && TOTAL.test(text);

/** Words, where an id would be one piece that starts with a letter or digit. */
export const isRemark = (text: string) => /^[^\p{L}\p{N}]|[\s:]/u.test(text);

/** For a row that cannot be imported anyway. `first` is the cell that would say whose or which day's it is. */
export function isFooter(first: string, cells: string[], givesOnlyAmounts: boolean): boolean {
  if (first === '') return givesOnlyAmounts || cells.some(isTotal);
  return (
    isTotal(first) || (/\p{L}/u.test(first) && isRemark(first) && cells.filter((cell) => cell.trim()).length === 1)
  );
}
