export const inOwnLanguage = (text: string) => text;
export const fieldName = (text: string) => text;
export const causeName = (text: string) => text;
