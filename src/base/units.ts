/** A day amount in ten-thousandths of a day. Whole numbers add up exactly, where 0.83 does not. */
export type Units = number;

export const UNITS_A_DAY = 10_000;

export const toUnits = (days: number): Units => Math.round(days * UNITS_A_DAY);

export const toDays = (units: Units) => units / UNITS_A_DAY;
