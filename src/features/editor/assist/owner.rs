//! Finds the type of what stands before a ZScript `->`. It reads only tokens, since half-typed code does not compile.

use crate::features::editor::highlight::{Kind, Token};
use tickscope_zquest::library::reference::{Meaning, members_of, type_named};

/// How many `->` in a row are followed.
const LONGEST_CHAIN: usize = 16;

pub struct Words<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
}

impl<'a> Words<'a> {
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    /// The engine type that the name at `index` is a member of: "" if it is no member, and None if that is unknown.
    pub fn owner(&self, index: usize) -> Option<&'static str> {
        self.owner_within(index, LONGEST_CHAIN)
    }

    /// Whether the file declares this name, and so shadows the library's.
    pub fn declares(&self, name: &str) -> bool {
        (1..self.tokens.len()).any(|index| self.word(index) == name && self.declared_type(index).is_some())
    }

    fn owner_within(&self, index: usize, links: usize) -> Option<&'static str> {
        if self.tokens[index].kind != Kind::Property {
            return Some("");
        }
        let object = self.name_before(index)?;
        let (owner, name) = (self.owner_within(object, links.checked_sub(1)?)?, self.word(object));
        let from_library = || {
            let found = members_of(owner).find(|each| each.name == name && each.meaning != Meaning::Type)?;
            Some(found.type_name.trim_end_matches("[]"))
        };
        let from_file = if owner.is_empty() { self.type_in_file(object) } else { None };
        Some(&type_named(from_file.or_else(from_library)?)?.name)
    }

    /// Goes back over any arguments and indexes, to the `LoadNPC` of `LoadNPC(1)->X`.
    fn name_before(&self, index: usize) -> Option<usize> {
        let mut open = 0usize;
        (0..index).rev().find(|&earlier| {
            let is_outside = open == 0;
            match self.word(earlier) {
                ")" | "]" => open += 1,
                "(" | "[" => open = open.saturating_sub(1),
                _ => return is_outside,
            }
            false
        })
    }

    /// By the nearest declaration above, or else the first below.
    fn type_in_file(&self, object: usize) -> Option<&'a str> {
        let name = self.word(object);
        let mut places = (1..object).rev().chain(object + 1..self.tokens.len());
        places.find_map(|index| match self.word(index) {
            "script" if name == "this" && index < object => Some(match self.word(index - 1) {
                "item" => "itemdata",
                "generic" => "genericdata",
                "link" | "player" => "hero",
                kind => kind,
            }),
            word if word == name => self.declared_type(index),
            _ => None,
        })
    }

    /// The word before the name at `index`, if the two make a declaration such as `npc boss` or `npc[] all`.
    fn declared_type(&self, index: usize) -> Option<&'a str> {
        let is_array = index > 2 && self.word(index - 1) == "]" && self.word(index - 2) == "[";
        let before = if is_array { index - 3 } else { index - 1 };
        let gap = &self.text[self.tokens[index - 1].bytes.end..self.tokens[index].bytes.start];
        let is_type = matches!(self.tokens[before].kind, Kind::Keyword | Kind::Local | Kind::Global | Kind::Macro)
            && !matches!(self.word(before), "return" | "else" | "do" | "case" | "in" | "and" | "or" | "not" | "new");
        (is_type && gap.chars().all(|c| c == ' ' || c == '\t')).then(|| self.word(before))
    }
}
