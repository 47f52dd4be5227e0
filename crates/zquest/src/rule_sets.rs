//! Says so when a run meets a point on which the manual and the engine's code contradict each other.

use ecow::eco_format;

use super::Engine;
use super::script::Waiting;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;
use tickscope_model::scenario::Rules;

#[derive(Clone, Copy)]
pub enum Contradiction {
    FrozenTiming,
    AtLeast,
    MessageText,
}

impl Contradiction {
    pub fn note(self, rules: Rules, span: Option<Span>) -> Diagnostic {
        let [manual, code] = match self {
            Self::FrozenTiming => ["a freeze skips this timing", "this timing fires during a freeze"],
            Self::AtLeast => {
                ["this waits only for a timing that is ahead", "this waits only for a timing that is past"]
            }
            Self::MessageText => ["a message advances before this timing", "a message advances after this timing"],
        };
        let (followed, other) = match rules {
            Rules::Documented => (eco_format!("the manual, {manual}"), eco_format!("the engine's code, {code}")),
            Rules::Source => (eco_format!("the engine's code, {code}"), eco_format!("the manual, {manual}")),
        };
        Diagnostic::note(span, eco_format!("This run depends on the choice of rules: by {followed}"))
            .with_hint(eco_format!("By {other}. The setting `zquest.rules` chooses."))
    }
}

impl Engine {
    /// For a timing that one rule set fires and the other skips.
    pub(super) fn note_scripts_awaiting(&mut self, timing: u8) {
        for script in self.game.scripts.all() {
            if matches!(script.waiting, Waiting::Timing { point, .. } if point == timing) {
                let span = script.coroutine.as_ref().and_then(|coroutine| self.machine.span_of(coroutine));
                self.machine.diagnostics.add(Contradiction::FrozenTiming.note(self.game.rules, span));
            }
        }
    }
}
