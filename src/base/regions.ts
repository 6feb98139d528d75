/** DE-BW lies within DE. */
export const isWithin = (region: string, regions: readonly string[]) =>
  regions.some((each) => `${region}-`.startsWith(`${each}-`));
