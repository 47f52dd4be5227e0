//! ZScript's library and the engine's members, described from the declarations that scripts are compiled against.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashSet;

use super::owner::Words;
use super::ranking::{Origin, Ranking};
use super::{Card, Completion, Cursor, Description, Suggestion, Usage};
use crate::features::editor::highlight::{Kind, Token};
use tickscope_zquest::library::reference::{Declaration, Meaning, is_modelled, members_of, timing_note};

/// `text` has a letter at the cursor, so that a token is there.
pub fn complete(cursor: &Cursor, text: &str, tokens: &[Token]) -> Option<Completion> {
    let words = Words { text, tokens };
    let at = tokens.iter().position(|token| is_name(token) && token.bytes.contains(&cursor.byte))?;
    let (start, is_member) = (tokens[at].bytes.start, tokens[at].kind == Kind::Property);
    let owner = words.owner(at);

    let mut ranking = Ranking::new(&text[start..cursor.byte]).minding_case();
    let mut seen = FxHashSet::default();
    for (index, token) in tokens.iter().enumerate() {
        let is_in_place = index != at && is_name(token) && (token.kind == Kind::Property) == is_member;
        // An engine type's members are all known, so the file has none to add.
        if is_in_place && seen.insert(words.word(index)) && owner.is_none_or(str::is_empty) {
            ranking.offer(words.word(index), token.kind, Origin::File);
        }
    }
    ranking.prefer(seen);
    let known: Vec<_> = owner.into_iter().flat_map(members_of).collect();
    let owner = owner.unwrap_or_default();
    for declaration in known.iter().filter(|declaration| ranking.fits(&declaration.name)).collect::<Vec<_>>() {
        let origin = if is_modelled(owner, declaration) { Origin::Modelled } else { Origin::StandIn };
        ranking.offer(&declaration.name, kind_of(declaration), origin);
    }

    let options = ranking.best().into_iter().map(|(name, kind)| {
        let is_library = is_member || !words.declares(name);
        let found: Vec<_> = known.iter().copied().filter(|each| is_library && each.name == name).collect();
        let kind = Kind::NAMES[kind as usize];
        let detail = found.first().map_or_else(EcoString::new, |first| detail(owner, first));
        Suggestion { name: name.into(), kind, detail, card: card(owner, &found) }
    });
    Some(Completion { typed: cursor.byte - start, options: options.collect() })
}

pub fn describe(cursor: &Cursor, tokens: &[Token]) -> Option<Description> {
    let words = Words { text: cursor.text, tokens };
    let at = tokens.iter().position(|token| is_name(token) && cursor.touches(token))?;
    let (owner, name) = (words.owner(at)?, words.word(at));
    if owner.is_empty() && words.declares(name) {
        return None;
    }
    let found: Vec<_> = members_of(owner).filter(|each| each.name == name).collect();
    Some(cursor.description(&tokens[at], card(owner, &found)?))
}

fn is_name(token: &Token) -> bool {
    matches!(token.kind, Kind::Local | Kind::Global | Kind::Macro | Kind::Command | Kind::Keyword | Kind::Property)
}

fn kind_of(declaration: &Declaration) -> Kind {
    match declaration.meaning {
        _ if !declaration.owner.is_empty() => Kind::Property,
        Meaning::Type => Kind::Keyword,
        Meaning::Variable => Kind::Global,
        Meaning::Constant(_) => Kind::Macro,
        Meaning::Function(_) => Kind::Command,
    }
}

fn detail(owner: &str, declaration: &Declaration) -> EcoString {
    let detail = match &declaration.meaning {
        Meaning::Type => "type".into(),
        Meaning::Variable => declaration.type_name.clone(),
        Meaning::Constant(value) => value.clone(),
        Meaning::Function(_) => "function".into(),
    };
    if is_modelled(owner, declaration) { detail } else { eco_format!("stand-in · {detail}") }
}

/// `found` are the overloads of one name.
fn card(owner: &str, found: &[&Declaration]) -> Option<Card> {
    let mut forms = Vec::new();
    for Declaration { name, type_name, meaning, .. } in found {
        let after = match meaning {
            Meaning::Type => continue,
            Meaning::Variable => EcoString::new(),
            Meaning::Constant(value) => eco_format!("= {value}"),
            Meaning::Function(parameters) => eco_format!("({parameters})"),
        };
        let form = [type_name.clone(), name.clone(), after];
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    let first = found.first().filter(|_| !forms.is_empty())?;
    let modelled = is_modelled(owner, first);
    let note = match first.meaning {
        _ if modelled => timing_note(owner, &first.name),
        Meaning::Function(_) => Some("It does nothing here.".into()),
        _ => Some("It only keeps what is written to it.".into()),
    };
    Some(Card { usages: vec![Usage { forms, modelled, ..Usage::default() }], note })
}
