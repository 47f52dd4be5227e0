//! What work counts for towards the limits on instructions, where that is more than its instructions and elements.
//!
//! A step stands for real time, about that of a slow instruction, and takes no virtual time. Each figure is enough for
//! an endless loop of that work to be refused within seconds. `cargo xtask bench refusals` times such loops.

/// A command of the game's that has operands, or a stand-in. Most find an object, read a position or make an array.
pub const GAME_COMMAND: u64 = 8;
/// Wording a warning or an error and finding its repeats.
pub const DIAGNOSTIC: u64 = 12;
/// For each name that is compared with a misspelt one.
pub const SUGGESTION: u64 = 4;
pub const LOG_LINE: u64 = 16;
pub const FILE_SEARCH: u64 = 48;

/// Compiling a text, however short.
pub const COMPILATION: u64 = 32;
pub const COMPILED_INSTRUCTION: u64 = 8;
/// It may search the dictionary for a suggestion.
pub const SYNTAX_ERROR: u64 = 10_000;
/// Compiling a regular expression, however short.
pub const PATTERN: u64 = 128;

pub const PRINTED_NUMBER: u64 = 6;
/// With a set number of decimals.
pub const FIXED_NUMBER: u64 = 48;

/// For each value that a command makes in the heap, or enters in a hash map.
pub const MADE_VALUE: u64 = 2;

/// Making an object, a group or a marker.
pub const ENTITY: u64 = 32;
/// For each byte of a name from which a class's family is guessed.
pub const CLASS_BYTE: u64 = 8;
/// For each entry of a list whose group or object is looked up.
pub const LOOK_UP: u64 = 4;

/// Adding a handler or sending a message. Each is a script in the trace, so a frame can hold only so many.
pub const TRACED_SCRIPT: u64 = 256;
/// Calling a handler, which is a turn in the trace however little it does.
pub const HANDLER_CALL: u64 = 400;
pub const SQS_LINE: u64 = 8;
