// What a benchmark is given, and the rows of the table that it gives back.

import type { Browser } from "playwright-core";

export interface Context {
  browser: Browser;
  /** The address of the playground, ending in a slash. */
  url: string;
  /** Whether the builds are the unoptimised ones. */
  dev: boolean;
}

/** One figure, against its targets. */
export interface Row {
  measure: string;
  unit: "×" | "s" | "ms" | "MB" | "KB";
  better: "higher" | "lower";
  /** A row without targets only explains another. */
  must?: number;
  aim?: number;
  native?: number;
  /** In Chromium. */
  wasm?: number;
  /** Printed under the table: what the figure is made of, or why there is none. */
  note?: string;
}

export type Benchmark = (context: Context) => Promise<Row[]>;
