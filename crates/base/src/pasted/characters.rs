//! The characters and entities that take the place of plain ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Quote,
    Space,
    Invisible,
    Dash,
    Entity,
    Markup,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Quote => "a curly quote",
            Self::Space => "a non-breaking or other special space",
            Self::Invisible => "invisible, like a zero-width space",
            Self::Dash => "a long dash",
            Self::Entity => "an HTML entity",
            Self::Markup => "a post's markup for code",
        }
    }
}

/// One character as a reader sees it.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    pub length: usize,
    /// The character that is shown, which for an entity is the one that it names.
    pub shown: char,
    /// Without a cause, this is the character itself.
    pub plain: &'a str,
    pub cause: Option<Cause>,
}

const ENTITIES: [(&str, char); 13] = [
    ("quot", '"'),
    ("apos", '\''),
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("nbsp", '\u{a0}'),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("minus", '−'),
];
/// Forums write some of these as numbers, so that their own markup does not take them.
const PUNCTUATION: &str = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

/// The first unit of `text`. At its end, the length is 0.
pub fn read(text: &str) -> Character<'_> {
    let Some(first) = text.chars().next() else { return Character { length: 0, shown: '\0', plain: "", cause: None } };
    if first == '&'
        && let Some((length, shown)) = entity(text)
        && let Some(plain) = plain_form(shown)
    {
        return Character { length, shown, plain, cause: Some(Cause::Entity) };
    }
    let length = first.len_utf8();
    match look_alike(first) {
        Some((cause, plain)) => Character { length, shown: first, plain, cause: Some(cause) },
        None => Character { length, shown: first, plain: &text[..length], cause: None },
    }
}

pub fn plain_form(shown: char) -> Option<&'static str> {
    look_alike(shown).map(|(_, plain)| plain).or_else(|| PUNCTUATION.find(shown).map(|at| &PUNCTUATION[at..=at]))
}

fn look_alike(found: char) -> Option<(Cause, &'static str)> {
    Some(match found {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => (Cause::Quote, "\""),
        '‘' | '’' | '‚' | '‛' | '′' => (Cause::Quote, "'"),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => (Cause::Space, " "),
        '\u{2028}' | '\u{2029}' => (Cause::Space, "\n"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => (Cause::Invisible, ""),
        '\u{2010}'..='\u{2015}' | '−' => (Cause::Dash, "-"),
        _ => return None,
    })
}

/// The length of the entity that starts `text`, and the character that it names.
fn entity(text: &str) -> Option<(usize, char)> {
    let end = text.bytes().take(10).position(|byte| byte == b';')?;
    let name = &text[1..end];
    let shown = match name.strip_prefix('#') {
        Some(number) => {
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    Some((end + 1, shown))
}
