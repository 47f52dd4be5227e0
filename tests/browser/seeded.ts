/** Whole numbers below a bound, always the same ones. The seed is from 1 to 2^31 - 2. */
export function seeded(state: number): (bound: number) => number {
  return (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
}
