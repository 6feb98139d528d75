import { createHash } from 'node:crypto';

/** Random choices that the same seed repeats. */
export class Dice {
  private throws = 0;

  constructor(readonly seed: string | number) {}

  /** From 0 up to, but not including, `limit`. */
  below(limit: number) {
    return createHash('sha256').update(`${this.seed}/${this.throws++}`).digest().readUIntBE(0, 6) % limit;
  }

  percent(chance: number) {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  shuffle<T>(items: T[]) {
    const keyed = items.map((item) => ({ item, key: this.below(2 ** 40) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
