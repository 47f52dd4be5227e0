//! Keeps the best few of the names that fit what was typed.

use rustc_hash::FxHashSet;

use crate::features::editor::highlight::Kind;

const MOST: usize = 50;

/// Among names that fit equally well, the earlier origin wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    File,
    Modelled,
    StandIn,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    /// The start of a later part, as `pos` is of `getPosATL`.
    Part,
}

type Rank<'a> = (Fit, Origin, usize, &'a str);

pub struct Ranking<'a> {
    typed: &'a str,
    minds_case: bool,
    preferred: FxHashSet<&'a str>,
    best: Vec<(Rank<'a>, Kind)>,
}

impl<'a> Ranking<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self { typed, minds_case: false, preferred: FxHashSet::default(), best: Vec::new() }
    }

    /// For a language in which `Hero` and `hero` are two names. What is typed still fits either.
    pub fn minding_case(self) -> Self {
        Self { minds_case: true, ..self }
    }

    pub fn fits(&self, name: &str) -> bool {
        self.fit(name).is_some()
    }

    /// From now on these rank with the file's own names.
    pub fn prefer(&mut self, names: FxHashSet<&'a str>) {
        self.preferred = names;
    }

    /// A name that is offered again replaces the earlier offer.
    pub fn offer(&mut self, name: &'a str, kind: Kind, origin: Origin) {
        let Some(fit) = self.fit(name) else { return };
        let origin = if self.preferred.contains(name) { Origin::File } else { origin };
        let rank = (fit, origin, name.len(), name);
        self.best.retain(
            |((.., other), _)| if self.minds_case { *other != name } else { !other.eq_ignore_ascii_case(name) },
        );
        self.best.insert(self.best.partition_point(|(other, _)| *other < rank), (rank, kind));
        self.best.truncate(MOST);
    }

    pub fn best(&self) -> Vec<(&'a str, Kind)> {
        self.best.iter().map(|((.., name), kind)| (*name, *kind)).collect()
    }

    fn fit(&self, name: &str) -> Option<Fit> {
        let (name, typed) = (name.as_bytes(), self.typed.as_bytes());
        let fits_at = |at: usize| name.get(at..at + typed.len()).is_some_and(|part| part.eq_ignore_ascii_case(typed));
        let starts_part =
            |at: &usize| name[at - 1] == b'_' || (name[*at].is_ascii_uppercase() && !name[at - 1].is_ascii_uppercase());
        if fits_at(0) {
            Some(if name.len() == typed.len() { Fit::Whole } else { Fit::Start })
        } else {
            (1..name.len()).filter(starts_part).any(fits_at).then_some(Fit::Part)
        }
    }
}
