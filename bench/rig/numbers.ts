export const range = (length: number, from = 0) => Array.from({ length }, (_, index) => from + index);

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** By nearest rank. */
export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

export const median = (values: number[]) =>
  (percentile(values, 0.5) -
    percentile(
      values.map((value) => -value),
      0.5,
    )) /
  2;

/** Whole from 100 up, else three digits. */
export const figure = (value: number) =>
  value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
