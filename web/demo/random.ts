import { createHash } from 'node:crypto';

/** Chance that repeats itself: the same seed gives the same draws. */
export class Random {
  private readonly seed: string;
  private draws = 0;

  constructor(seed: string) {
    this.seed = seed;
  }

  private digest(): Buffer {
    return createHash('sha256').update(`${this.seed}/${this.draws++}`).digest();
  }

  between(low: number, high: number): number {
    return low + (this.digest().readUInt32BE() / 2 ** 32) * (high - low);
  }

  /** From `low` to `high`, both included. */
  whole(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.whole(0, choices.length - 1)]!;
  }

  sha(): string {
    return this.digest().toString('hex').slice(0, 40);
  }
}
