//! Globals that a script expects of a mission that is not here. The person can give them a value as for a stand-in.

use ecow::{EcoString, eco_format};

use crate::{Runtime, Symbol};
use tickscope_base::limits::SCENARIO_BYTES;
use tickscope_base::stand_in::StandInUse;

/// Hints are not worth more searching than this in one run.
const MOST_SEARCHED_BYTES: usize = 8 * SCENARIO_BYTES;

impl Runtime {
    /// What to do about a global that has no value, if no file sets it.
    pub(crate) fn missing_global_hint(&mut self, name: &EcoString) -> Option<EcoString> {
        let is_set = |symbol: Symbol| self.assigned.contains(&symbol) || !self.globals[symbol.index()].is_nil();
        if self.symbols.find(name).is_some_and(is_set) || name.starts_with('_') {
            return None;
        }
        if !self.stand_ins.missing_globals.contains_key(name) {
            let is_missing = !self.is_mentioned(name, is_being_set);
            self.stand_ins.missing_globals.insert(name.clone(), is_missing);
            if is_missing {
                self.list_missing_global(name, EcoString::new());
            }
        }
        self.stand_ins.missing_globals[name].then(|| {
            eco_format!(
                "Add the script that sets it, put `{name} = …;` at the top, or give it a value under the stand-ins."
            )
        })
    }

    pub(super) fn list_missing_global(&mut self, name: &str, result: EcoString) {
        self.stand_ins.first_uses.push(StandInUse { name: name.into(), span: self.current_span(), cost: 0, result });
    }

    /// Whether a file has `name`, outside comments, between texts that `fits` accepts. A name that a macro builds has a symbol and no mention,
    /// and then, as in any doubt, the answer is yes.
    pub(super) fn is_mentioned(&mut self, name: &str, fits: fn(&str, &str) -> bool) -> bool {
        let (key, mut is_built) = (name.to_ascii_lowercase(), self.symbols.find(name).is_some());
        for (_, file) in self.sources.iter() {
            self.stand_ins.searched_bytes = self.stand_ins.searched_bytes.saturating_add(64 + file.text.len());
            if self.stand_ins.searched_bytes > MOST_SEARCHED_BYTES {
                return true;
            }
            if !file.mentions(&key) {
                continue;
            }
            let text = crate::preprocess::strip_comments(&file.text).text.to_ascii_lowercase();
            for (at, _) in text.match_indices(key.as_str()) {
                let (before, after) = (&text[..at], &text[at + key.len()..]);
                let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
                if before.ends_with(is_name) || after.starts_with(is_name) {
                    continue;
                }
                if fits(before, after) {
                    return true;
                }
                is_built = false;
            }
        }
        is_built
    }
}

/// `name = …`, or `"name", …` as in `setVariable` or a function that may set it.
pub(super) fn is_being_set(before: &str, after: &str) -> bool {
    let is_read = before.trim_end_matches(['"', '\'', '[', ' ', '\t', '\n']).ends_with("getvariable");
    match after.strip_prefix(['"', '\'']) {
        Some(rest) => !is_read && rest.trim_start().starts_with(','),
        None => after.trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('=')),
    }
}
