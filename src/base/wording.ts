// A fact is stored as a code with its values. Sentences are made from it: English here, and both languages in the console.

/** How to say each code. */
export type Sentences = Record<string, (values: never) => string>;

/** One of the codes, with the values that its sentence takes. */
export type FactOf<Catalog extends Sentences> = {
  [Code in keyof Catalog]: { code: Code } & (Parameters<Catalog[Code]> extends [infer Values] ? Values : unknown);
}[keyof Catalog];

export const sentenceFor = <Catalog extends Sentences>(catalog: Catalog, fact: FactOf<Catalog>) =>
  (catalog[fact.code] as (values: unknown) => string)(fact);
