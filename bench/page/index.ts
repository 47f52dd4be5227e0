// The benchmarks of the page, by the name that `cargo xtask bench` takes, in the order of the table.

import type { Benchmark } from "../measure.ts";
import { download } from "./download.ts";
import { keystroke } from "./keystroke.ts";
import { endurance, memory } from "./memory.ts";
import { mission } from "./mission.ts";
import { paint } from "./paint.ts";
import { timeline } from "./timeline.ts";

export const pageBenchmarks: Record<string, Benchmark> = { memory, endurance, keystroke, mission, paint, timeline, download };
