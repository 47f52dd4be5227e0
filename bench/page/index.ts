// The benchmarks of the page, by the name that `cargo xtask bench` takes, in the order of the table.

import type { Benchmark } from "../measure.ts";

export const pageBenchmarks: Record<string, Benchmark> = {};
