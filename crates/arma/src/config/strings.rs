//! `stringtable.xml`, in English.

use ecow::{EcoString, eco_format};
use quick_xml::Reader;
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Sources, Span};

/// The best first. A key that has neither takes its first language.
const LANGUAGES: [&str; 2] = ["English", "Original"];

/// Texts by key in lower case.
#[derive(Default)]
pub struct Strings(FxHashMap<EcoString, EcoString>);

impl Strings {
    pub fn get(&self, key: &str) -> Option<&EcoString> {
        self.0.get(&EcoString::from(key.strip_prefix('$').unwrap_or(key)).to_ascii_lowercase())
    }

    /// The keys before a fault are kept.
    pub fn add(&mut self, sources: &Sources, file: FileId) -> Result<(), Diagnostic> {
        let text = &sources.get(file).text;
        let mut reader = Reader::from_str(text);
        // Tables of missions that are played have bare `&`s and misspelt end tags.
        let config = reader.config_mut();
        (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) = (true, true, false);
        self.read(&mut reader, text).map_err(|error| {
            let at = text.floor_char_boundary(reader.error_position() as usize);
            Diagnostic::warning(Span::new(file, at..at), eco_format!("The string table cannot be read on: {error}"))
        })
    }

    fn read(&mut self, reader: &mut Reader<&[u8]>, text: &str) -> quick_xml::Result<()> {
        // The open key, and the rank of the best language that it has had.
        let mut key: Option<(EcoString, usize)> = None;
        loop {
            match (reader.read_event()?, &mut key) {
                (Event::Eof, _) => return Ok(()),
                (Event::End(_), _) => key = None,
                (Event::Start(tag), Some((id, best))) => {
                    let inside = contents(reader)?;
                    let is_it = |name: &&str| tag.name().as_ref().eq_ignore_ascii_case(name.as_bytes());
                    let rank = LANGUAGES.iter().position(is_it).unwrap_or(LANGUAGES.len());
                    if let Some(raw) = text.get(inside).filter(|_| rank < *best) {
                        *best = rank;
                        self.0.insert(id.clone(), plain(raw));
                    }
                }
                (Event::Start(tag), None) if tag.name().as_ref().eq_ignore_ascii_case(b"Key") => {
                    let id =
                        tag.attributes().flatten().next().map(|id| String::from_utf8_lossy(&id.value).into_owned());
                    key = id.map(|id| (id.to_ascii_lowercase().into(), usize::MAX));
                }
                _ => {}
            }
        }
    }
}

/// Reads to the end of the element that has just begun, whatever its end tag is called.
fn contents(reader: &mut Reader<&[u8]>) -> quick_xml::Result<std::ops::Range<usize>> {
    let start = reader.buffer_position() as usize;
    loop {
        let end = reader.buffer_position() as usize;
        if matches!(reader.read_event()?, Event::End(_) | Event::Eof) {
            return Ok(start..end);
        }
    }
}

fn plain(raw: &str) -> EcoString {
    match raw.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(literal) => literal.into(),
        None => quick_xml::escape::unescape(raw).as_deref().unwrap_or(raw).into(),
    }
}
