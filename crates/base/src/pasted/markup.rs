//! What marks code as code in a post, and gets copied with it: Markdown's fences and forums' `[code]` tags.

const CLOSING_TAG: &str = "[/code]";
/// Names that follow a fence even where the code goes on in the same line.
const LANGUAGES: [&str; 5] = ["sqf", "sqs", "cpp", "hpp", "zscript"];
/// As in `[code lang="sqf" title="My script"]`. The bound keeps a long line cheap.
const LONGEST_TAG: usize = 80;

/// Whether `text` could hold any markup. Most files do not, and need no scan.
pub fn may_be_in(text: &str) -> bool {
    text.contains('`')
        || text.contains("~~~")
        || text.match_indices('[').any(|(at, _)| opening_tag(&text[at..]).or(closing_tag(&text[at..])).is_some())
}

/// The length of the fence that starts `text`, with the name of its language.
pub fn fence(text: &str, starts_line: bool) -> Option<usize> {
    let mark = if starts_line && text.starts_with('~') { '~' } else { '`' };
    let after = text.trim_start_matches(mark);
    let marks = text.len() - after.len();
    if marks < 3 {
        return None;
    }
    let after_name = after.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || "+#-".contains(next));
    let name = &after[..after.len() - after_name.len()];
    let is_known = LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_language = line_end(after_name).is_some() || (is_known && after_name.starts_with(' '));
    Some(marks + if is_language { name.len() } else { 0 })
}

/// The length of the `[code]` or `[code=sqf]` that starts `text`. The first is also an array in SQF, so it is markup
/// only where its place says so.
pub fn opening_tag(text: &str) -> Option<usize> {
    let after = strip_prefix(text, "[code")?;
    let end = after.bytes().take(LONGEST_TAG).take_while(|byte| *byte != b'\n').position(|byte| byte == b']')?;
    let name = after[..end].split_once('=').map(|(name, _)| name);
    let is_attribute =
        |name: &str| name.is_empty() || name.starts_with(' ') && name[1..].chars().all(char::is_alphabetic);
    (end == 0 || name.is_some_and(is_attribute) && !after[..end].contains("=="))
        .then_some(text.len() - after.len() + end + 1)
}

pub fn closing_tag(text: &str) -> Option<usize> {
    strip_prefix(text, CLOSING_TAG).map(|_| CLOSING_TAG.len())
}

/// The length of the blank rest of a line, with its line break.
pub fn line_end(text: &str) -> Option<usize> {
    let after = text.trim_start_matches([' ', '\t', '\r']);
    (after.is_empty() || after.starts_with('\n')).then(|| text.len() - after.len() + usize::from(!after.is_empty()))
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
