//! Says of each stuck wait what it waits for, who set that last, and which other wait holds it up.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashSet;

use super::waits::{Wait, Waiter};
use super::{MOST_REPORTED, Review, is_variable};
use tickscope_base::source::Span;
use tickscope_model::trace::network::StuckWait;
use tickscope_sqf::stuck::{Doubt, Input, Source};

const MOST_NAMED: usize = 3;

/// A wait's input, and the wait that holds up the code which would change it, by its position.
type Holdup<'r> = Option<(&'r Input, usize)>;

impl Review<'_> {
    /// One for each place and machine. A ring has only one, at its first place.
    pub(super) fn report(&self, steps: &mut usize) -> Vec<(Waiter, StuckWait)> {
        // `waitUntil {false}` means what it says.
        let (mut seen, tests_something) = (FxHashSet::default(), |wait: &&Wait| !subjects(wait).is_empty());
        let waits = self.waits.iter().filter(tests_something).filter(|wait| seen.insert((wait.machine, wait.span)));
        let mut waits: Vec<&Wait> = waits.take(MOST_REPORTED).collect();
        waits.sort_by_key(|wait| (wait.span, wait.machine));
        let holdups = self.holdups(&waits, steps);
        let stuck = waits.iter().enumerate().filter_map(|(index, wait)| {
            let ring = ring_from(index, &holdups);
            ring.iter().all(|(_, other)| *other >= index).then_some(())?;
            let game = &self.machines[wait.machine].game;
            let mut message = self.message(wait, holdups[index], &ring, &waits);
            message += match ring.iter().map(|(_, other)| waits[*other].doubt).fold(wait.doubt, Option::max) {
                Some(Doubt::Unseen) => ". Code that is missing, or made at run time, is taken not to end it",
                Some(Doubt::MadeName) => ". A name that is made at run time is taken to be another variable's",
                None => "",
            };
            let (machine, frame) = (game.role.id, game.clock.frame);
            Some((wait.waiter, StuckWait { machine, script: wait.script, frame, span: wait.span, message }))
        });
        stuck.collect()
    }

    fn holdups<'w>(&self, waits: &[&'w Wait], steps: &mut usize) -> Vec<Holdup<'w>> {
        let mut holdups: Vec<Holdup> = vec![None; waits.len()];
        for (position, holder) in waits.iter().enumerate() {
            let behind = self.behind(holder, steps);
            for (index, wait) in waits.iter().enumerate() {
                let is_held = |input: &&Input| holder.holds_up(&behind, wait, input);
                // Another script is a better reason than the wait's own, and one on its machine is the best.
                let rank = |other: usize| (other != index, waits[other].machine == wait.machine);
                if holdups[index].is_none_or(|(_, other)| rank(position) > rank(other)) {
                    holdups[index] = wait.inputs.iter().find(is_held).map(|input| (input, position)).or(holdups[index]);
                }
            }
        }
        holdups
    }

    fn message(&self, wait: &Wait, holdup: Holdup, ring: &[(&Input, usize)], waits: &[&Wait]) -> EcoString {
        let subjects = holdup.map_or_else(|| subjects(wait), |(input, _)| vec![input]);
        let states: Vec<_> = subjects.into_iter().take(MOST_NAMED).map(|input| self.state_of(wait, input)).collect();
        let mut text = eco_format!("This wait cannot end: {}", states.join("; "));
        let place = |index: usize| self.place(waits[index].span, waits[index].machine);
        text += match (holdup, ring) {
            (None, _) => ". Nothing that can still run changes that".into(),
            (Some(_), [_]) => ". Only code that comes after this wait could change that".into(),
            (Some((_, holder)), []) => {
                eco_format!(". It is held up by the wait at {}, which cannot end", place(holder))
            }
            (Some(_), _) => {
                let link = |(input, holder): &(&Input, usize)| {
                    eco_format!("waits for {}, which is held up by the wait at {}", name_of(input), place(*holder))
                };
                let links: Vec<_> = ring.iter().map(link).collect();
                eco_format!(". {} scripts wait for each other: this one {}", ring.len(), links.join("; that one "))
            }
        };
        text
    }

    fn state_of(&self, wait: &Wait, input: &Input) -> EcoString {
        let (name, runtime) = (name_of(input), &self.machines[wait.machine].runtime);
        let value = runtime.heap.shown(input.value).text;
        let set_elsewhere = self.machines.iter().enumerate().find_map(|(position, machine)| {
            Some(self.place(machine.runtime.last_write(&input.name)?, position)).filter(|_| position != wait.machine)
        });
        let last = runtime.last_write(&input.name).map(|span| self.line(span));
        match (input.source, last, set_elsewhere) {
            (Source::Script, ..) => "the script that it waits for never ends".into(),
            (Source::Local, ..) => eco_format!("{name} is {value}, and no other script can set a local variable"),
            (_, Some(line), _) if !input.value.is_nil() => eco_format!("{name} is {value}, and was last set at {line}"),
            (_, None, Some(place)) if !input.value.is_nil() => eco_format!("{name} is {value}, and was set at {place}"),
            _ if !input.value.is_nil() => eco_format!("{name} is {value}"),
            (_, Some(line), _) => eco_format!("{name} has no value here, and was last set at {line}"),
            (_, None, Some(place)) => eco_format!("{name} has no value here, as it was set at {place} and never sent"),
            _ => match self.writers_of(input).map(|span| self.line(span)).next() {
                Some(line) => eco_format!("{name} has no value, as {line} would set it and has not run"),
                None => eco_format!("{name} has no value"),
            },
        }
    }

    fn line(&self, span: Span) -> EcoString {
        let place = self.machines[0].runtime.sources.place(span);
        eco_format!("{}:{}", place.file, place.line)
    }

    fn place(&self, span: Span, machine: usize) -> EcoString {
        match self.machines.len() {
            1 => self.line(span),
            _ => eco_format!("{} on {}", self.line(span), self.machines[machine].game.role.name),
        }
    }
}

/// The inputs that are worth naming. Locals are only if there is nothing else, as they often just hold a limit or an owner.
fn subjects(wait: &Wait) -> Vec<&Input> {
    let is_shared = |input: &&Input| is_variable(input) || input.source == Source::Script;
    let shared: Vec<_> = wait.inputs.iter().filter(is_shared).collect();
    let contents = wait.inputs.iter().find(|input| input.source == Source::Contents);
    match (shared.is_empty(), contents) {
        (false, _) => shared,
        (true, Some(contents)) => vec![contents],
        (true, None) => wait.inputs.iter().filter(|input| !input.value.is(tickscope_sqf::Type::Code)).collect(),
    }
}

fn name_of(input: &Input) -> &str {
    if input.source == Source::Script { "a script's end" } else { &input.name }
}

/// The holdups that lead from a wait back to itself, if they do.
fn ring_from<'w>(start: usize, holdups: &[Holdup<'w>]) -> Vec<(&'w Input, usize)> {
    let chain: Vec<_> = std::iter::successors(holdups[start], |(_, next)| holdups[*next]).take(holdups.len()).collect();
    chain.iter().position(|(_, next)| *next == start).map_or(Vec::new(), |end| chain[..=end].to_vec())
}
