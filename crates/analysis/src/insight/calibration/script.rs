//! Puts the script together: a driver that is called in every frame, and the list of steps that it works through.
//!
//! The driver is an EachFrame handler, so it keeps to its deadline however busy the scheduler is. The debug console
//! has no preprocessor, so the script can have no comments.
//!
//! A step's code is called once a frame until it gives a list of numbers. It sees these:
//!
//! | Variable | Holds |
//! |---|---|
//! | `_state` | A hash map of its own, to share with the scripts that it starts |
//! | `_began`, `_seconds`, `_frames` | When it began, and how long it has lasted. `_frames` is 0 at the first call |
//! | `_made` | A list for the scripts, objects, groups, markers and handlers to remove afterwards, and for code to call then |
//! | `_at`, `_alone` | A place in the world, and whether this is the server and no other player is on it |

use super::result::{MARK, VERSION};
use super::{experiments, probes};

/// The driver's one variable.
pub const GLOBAL: &str = "TS_calibration";
/// The name of the record that says how many steps were not reached.
pub const OUT_OF_TIME: &str = "late";

/// A console cannot write a file, and SQS and FSMs run only from one. With these beside the mission, their rules are
/// tested too.
pub const FSM_FILE: &str = "tickscope.fsm";
pub const FSM_SCRIPT: &str = include_str!("tickscope.fsm");
pub const SQS_FILE: &str = "tickscope.sqs";
pub const SQS_SCRIPT: &str = r#"_frame = diag_frameNo
_end = diag_tickTime + 0.02
#again
? diag_frameNo == _frame && diag_tickTime < _end : goto "again"
_this set ["result", [parseNumber (diag_frameNo != _frame)]]
"#;

pub fn script() -> String {
    let step = |(name, code): &(&str, &str)| format!("[\"{name}\", {{{code}}}]");
    let (first, last) = (experiments::UNDISTURBED.iter().map(step), experiments::OTHERS.iter().map(step));
    with_steps(first.chain(probes::steps("0.03")).chain(last))
}

/// The probes alone, each run as few times as it can be.
pub(super) fn brief_probes() -> String {
    with_steps(probes::steps("0"))
}

fn with_steps(steps: impl Iterator<Item = String>) -> String {
    // The game quotes a script in its error messages, and that must not look like a result.
    let (start, end) = MARK.split_at(4);
    include_str!("driver.sqf")
        .replace("STEPS", &steps.collect::<Vec<_>>().join(",\n"))
        .replace("GLOBAL", GLOBAL)
        .replace("SQS_FILE", SQS_FILE)
        .replace("FSM_FILE", FSM_FILE)
        .replace("OUT_OF_TIME", OUT_OF_TIME)
        .replace("VERSION", &VERSION.to_string())
        .replace("MARK", &format!("\"{start}\" + \"{end}\""))
}
