//! The bounds that keep any input from hanging a run or exhausting memory.

pub const MEGABYTE: usize = 1024 * 1024;

pub const FILE_BYTES: usize = 2 * MEGABYTE;
/// For the files that tools write: the editor's, an addon's whole config, and string tables.
pub const GENERATED_FILE_BYTES: usize = 10 * MEGABYTE;
pub const SCENARIO_BYTES: usize = 32 * MEGABYTE;
/// The game's own log, in which a calibration's result is looked for.
pub const REPORT_FILE_BYTES: usize = 64 * MEGABYTE;
pub const MACRO_OUTPUT_BYTES: usize = 32 * MEGABYTE;
/// Brackets, blocks, macros and includes inside one another.
pub const NESTING: usize = 256;
pub const CALL_DEPTH: usize = 10_000;
pub const LIVE_SCRIPTS: usize = 100_000;
/// Elements in an array, or bytes in a string.
pub const LENGTH: usize = 9_999_999;
pub const SCRIPT_MEMORY_BYTES: usize = 256 * MEGABYTE;
/// Instructions without a chance to suspend. A fuzzer writes endless loops all the time, and must get past them.
#[allow(unexpected_cfgs, reason = "`cargo xtask fuzz` sets it")]
pub const UNBROKEN_INSTRUCTIONS: u64 = if cfg!(fuzzing) { 200_000 } else { 50_000_000 };
/// For all scripts together in one frame, and for all the runaways of a run.
pub const FRAME_INSTRUCTIONS: u64 = 4 * UNBROKEN_INSTRUCTIONS;
/// What a runaway counts for at least, so that a hundred of them halt the run however cheap they are.
pub const LEAST_WASTE: u64 = FRAME_INSTRUCTIONS / 100;
pub const FPS: std::ops::RangeInclusive<f64> = 1.0..=1000.0;
/// Scripts in a background load.
pub const BACKGROUND_LOAD: u32 = 1000;
/// Values in one sweep.
pub const SWEEP_VALUES: usize = 200;
/// Of one ZScript script in one slot.
pub const INSTANCES: u32 = 256;
/// Arguments that a slot can give to `run`.
pub const INIT_D: usize = 8;
/// The length of `npc->Attributes[]`.
pub const ENEMY_ATTRIBUTES: usize = 32;
/// The highest number in a quest's table of enemies.
pub const ENEMY_ID: u32 = 511;
pub const ZSCRIPT_NUMBER: std::ops::RangeInclusive<f64> = -214_748.364_7..=214_748.364_7;
pub const TRACE_BYTES: usize = 256 * MEGABYTE;
/// Turns and log in a trace of the page, which plays on without end and never gets its memory back. It is room for a
/// million turns.
pub const PAGE_DETAIL_BYTES: usize = 64 * MEGABYTE;
/// One frame's share of the trace. A trace can drop early frames, but not part of its newest.
pub const FRAME_LOG_BYTES: usize = TRACE_BYTES / 4;
/// Players in an Arma world, late joiners included.
pub const PLAYERS: usize = 100;
pub const HEADLESS_CLIENTS: u32 = 64;
/// One way between two machines, and the most jitter on top of that.
pub const LATENCY_MS: std::ops::RangeInclusive<f64> = 0.0..=60_000.0;
/// Kills a second by each player.
pub const KILL_RATE: std::ops::RangeInclusive<f64> = 0.0..=1000.0;

/// The start of a script's text, for a name or a message that must stay within `bytes`.
pub fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The most that text within `limit` can take on a disk. Limits count UTF-8 with `\n` line ends, and UTF-16 with CRLF
/// takes up to four times that, after its byte-order mark.
pub const fn as_saved(limit: usize) -> usize {
    4 * limit + 2
}

/// Of each kind in `arma.schedule`.
pub const SCHEDULE_CHANGES: usize = 100;
/// The schedules that one hunt may try.
pub const HUNT_RUNS: u32 = 100_000;
