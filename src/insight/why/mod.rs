//! Why something happened when it did, in a few sentences whose numbers carry their evidence.

use serde::{Deserialize, Serialize};

use crate::trace::ScriptId;

/// What to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Script(ScriptId),
    /// An index into the trace's log.
    LogLine(u32),
    /// A ZQuest timing point.
    Point(u8),
    /// A horde's controller, by its number.
    Controller(u32),
    Frame,
}
