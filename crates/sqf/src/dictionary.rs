//! Which words are commands, and in which forms. SQF cannot be parsed without knowing.

use std::sync::LazyLock;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::data::Type;

/// A command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Nular,
    Unary,
    Binary,
}

/// One form of a command: unary `count` and binary `count` are two operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operator(u16);

struct Entry {
    name: &'static str,
    /// The wiki's name for each form's return type.
    returns: [Option<&'static str>; 3],
}

struct Dictionary {
    entries: Vec<Entry>,
    by_name: FxHashMap<EcoString, Word>,
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let mut entries = Vec::new();
    let mut returns = [None; 3];
    for line in include_str!("dictionary.txt").lines().filter(|line| !line.starts_with(';')) {
        if let Some(heading) = line.strip_prefix('[') {
            let mut types = heading.trim_end_matches(']').split(' ');
            returns = std::array::from_fn(|_| types.next().filter(|name| *name != "-"));
        } else {
            entries.extend(line.split_whitespace().map(|name| Entry { name, returns }));
        }
    }
    let by_name = (0..).zip(&entries).map(|(index, entry)| (lower(entry.name), Word(index))).collect();
    Dictionary { entries, by_name }
});

fn lower(name: &str) -> EcoString {
    EcoString::from(name).to_ascii_lowercase()
}

/// Looks a name up in any letter case.
pub fn find(name: &str) -> Option<Word> {
    if name.starts_with('_') { None } else { DICTIONARY.by_name.get(&lower(name)).copied() }
}

pub fn words() -> impl ExactSizeIterator<Item = Word> {
    (0..DICTIONARY.entries.len() as u16).map(Word)
}

impl Form {
    pub const ALL: [Self; 3] = [Self::Nular, Self::Unary, Self::Binary];
}

impl Word {
    pub fn name(self) -> &'static str {
        DICTIONARY.entries[usize::from(self.0)].name
    }

    pub fn form(self, form: Form) -> Option<Operator> {
        DICTIONARY.entries[usize::from(self.0)].returns[form as usize].map(|_| Operator(self.0 * 3 + form as u16))
    }
}

impl Operator {
    pub fn find(name: &str, form: Form) -> Option<Self> {
        find(name)?.form(form)
    }

    /// The size of a table indexed by [`Operator::index`].
    pub fn count() -> usize {
        words().len() * 3
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn name(self) -> &'static str {
        Word(self.0 / 3).name()
    }

    pub fn form(self) -> Form {
        Form::ALL[self.index() % 3]
    }

    /// The return type as the wiki names it.
    pub fn returns_name(self) -> &'static str {
        DICTIONARY.entries[self.index() / 3].returns[self.index() % 3].unwrap_or("Nothing")
    }

    pub fn returns(self) -> Type {
        match self.returns_name() {
            "Nothing" => Type::Nil,
            "Boolean" => Type::Bool,
            "Number" => Type::Number,
            "String" => Type::String,
            "Array" | "Position" => Type::Array,
            "Code" => Type::Code,
            "HashMap" => Type::HashMap,
            "Namespace" => Type::Namespace,
            "Object" => Type::Object,
            "Group" => Type::Group,
            "Side" => Type::Side,
            "ScriptHandle" => Type::Script,
            "Config" => Type::Config,
            "Control" => Type::Control,
            "Display" => Type::Display,
            "Location" => Type::Location,
            "Task" => Type::Task,
            "TeamMember" => Type::TeamMember,
            "DiaryRecord" => Type::DiaryRecord,
            "StructuredText" => Type::Text,
            _ => Type::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_is_listed_twice() {
        for word in super::words() {
            assert_eq!(super::find(word.name()), Some(word), "{}", word.name());
        }
    }
}
