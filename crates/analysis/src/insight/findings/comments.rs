//! Reads the comments that silence a finding: `// tickscope-ignore race`, at the end of its line or alone above it.

use ecow::eco_format;

use super::Kind;
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::source::{Sources, Span};
use tickscope_model::trace::Silences;

const MARK: &str = "tickscope-ignore";
/// A hunt has these kinds of break beside the findings.
const BREAKS: [&str; 3] = ["error", "warning", "value"];
/// Later warnings would only bury the first ones.
const MOST_WARNINGS: usize = 20;

/// Also gives a warning for each comment that names no kind, since it would look as if it worked.
pub(crate) fn silences(sources: &Sources) -> (Silences, Vec<Diagnostic>) {
    let (mut silences, mut warnings) = (Silences::default(), Vec::new());
    let known = || Kind::ALL.map(Kind::name).into_iter().chain(BREAKS);
    for (file, source) in sources.in_project().filter(|(_, source)| source.text.contains(MARK)) {
        let (mut end, mut kinds) = (0, Vec::new());
        for line in source.text.split_inclusive('\n') {
            let span = Span::new(file, end..end + line.len());
            end += line.len();
            for name in named_in(line) {
                match known().find(|kind| kind.eq_ignore_ascii_case(name)) {
                    Some(kind) => kinds.push(kind),
                    None if warnings.len() < MOST_WARNINGS => warnings.push(unknown(span, name, known())),
                    None => {}
                }
            }
            if !is_only_comment(line) {
                kinds.drain(..).for_each(|kind| silences.add(span, kind));
            }
        }
    }
    (silences, warnings)
}

/// The names after the mark, which commas part. Whatever follows them is the writer's reason.
fn named_in(line: &str) -> Vec<&str> {
    let opens_comment = |before: &str| ["//", "/*"].iter().any(|it| before.ends_with(it)) || before.trim_start() == ";";
    let Some((_, mut rest)) = line.split_once(MARK).filter(|(before, _)| opens_comment(before.trim_end())) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', ':']);
        let length = rest.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '-').unwrap_or(rest.len());
        names.push(&rest[..length]);
        let Some(more) = rest[length..].trim_start().strip_prefix(',') else { return names };
        rest = more;
    }
}

/// SQS begins a comment with `;`.
fn is_only_comment(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("//")
        || line.starts_with(';')
        || (line.starts_with("/*") && line.find("*/") == line.len().checked_sub(2))
}

fn unknown<'k>(span: Span, name: &str, known: impl Iterator<Item = &'k str>) -> Diagnostic {
    let hint = match nearest(name, known).filter(|_| !name.is_empty()) {
        Some(kind) => eco_format!("Did you mean {kind}?"),
        None => eco_format!("Name the finding after it, as in `// {MARK} race`."),
    };
    Diagnostic::warning(span, "This comment silences nothing, because it names no kind of finding").with_hint(hint)
}
