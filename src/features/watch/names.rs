//! The variables that Arma's scripts assign, found in their text.

use ecow::EcoString;

use crate::features::editor::highlight::{Kind, Language};
use tickscope_base::source::Sources;

/// Those given to `=`, `setVariable` or `for`, and the locals that strings name. A name may be repeated.
pub fn assigned_names(sources: &Sources) -> Vec<EcoString> {
    let mut names = Vec::new();
    for (_, file) in sources.in_project() {
        let Some(language) = Language::of(&file.path) else { continue };
        let mut command = "";
        for token in (language.tokens)(&file.text) {
            let (word, rest) = (&file.text[token.bytes.clone()], file.text[token.bytes.end..].trim_start());
            let quoted = word.trim_matches(['"', '\'']);
            let is_name = quoted.len() > 1 && quoted.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            match token.kind {
                Kind::Local | Kind::Global if rest.starts_with('=') && !rest.starts_with("==") => {
                    names.push(word.into());
                }
                Kind::String if is_name && (quoted.starts_with('_') || command.eq_ignore_ascii_case("setVariable")) => {
                    names.push(quoted.into());
                }
                _ => {}
            }
            if token.kind != Kind::Bracket {
                command = word;
            }
        }
    }
    names
}
