//! The rules of the model that an experiment can test, and what a game said of each.

use super::Settings;
use super::result::{Measurements, listed};
use super::scheduler::BUDGET;
use tickscope_model::scenario::{Budget, NewScripts, SqsLimit, Ties};

pub const NOT_TESTED: &str = "Rules of start-up, of a mod, of a second machine or of a script error are not tested.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Contradicted,
    Confirmed,
    Untested,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Contradicted => "contradicted",
            Self::Confirmed => "confirmed",
            Self::Untested => "not tested",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckedRule {
    pub text: &'static str,
    pub verdict: Verdict,
    /// What was done about a contradiction, or what a test would need. Empty for a rule that is confirmed.
    pub remark: String,
    /// For a contradiction that we should hear of: the experiment's name and its numbers.
    pub(super) evidence: Option<String>,
}

type Setter = fn(&mut Settings, bool);

struct Rule {
    text: &'static str,
    experiment: &'static str,
    holds: fn(&[f64]) -> Option<bool>,
    /// Sets its switch by whether it holds.
    switch: Option<Setter>,
    /// False where the game is known to be free to differ.
    is_promised: bool,
    needs: &'static str,
}

const fn rule(text: &'static str, experiment: &'static str, holds: fn(&[f64]) -> Option<bool>) -> Rule {
    Rule { text, experiment, holds, switch: None, is_promised: true, needs: "a game that is less busy" }
}

impl Rule {
    const fn switch(self, set: Setter) -> Self {
        Self { switch: Some(set), ..self }
    }

    const fn needs(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }
}

fn is_zero<const AT: usize>(numbers: &[f64]) -> Option<bool> {
    numbers.get(AT).map(|number| *number == 0.0)
}

fn is_set<const AT: usize>(numbers: &[f64]) -> Option<bool> {
    numbers.get(AT).map(|number| *number > 0.0)
}

const ALONE: &str = "a server or a preview with no other player on it";
const FSM: &str = "tickscope.fsm in the mission's folder";
const SERVER: &str = "the server of a multiplayer game";

const RULES: &[Rule] = &[
    rule("All scheduled scripts share one timer", "budget", is_zero::<0>)
        .switch(|it, holds| it.budget = Some(if holds { Budget::Shared } else { Budget::PerScript })),
    rule("A new script joins the queue at the back", "newScripts", is_zero::<0>)
        .switch(|it, holds| it.new_scripts = Some(if holds { NewScripts::Back } else { NewScripts::Front })),
    rule("Scripts that are started together keep their order", "ties", |swaps| Some(*swaps.first()? <= 2.0))
        .switch(|it, holds| it.ties = Some(if holds { Ties::Created } else { Ties::Shuffled })),
    rule("The timer cuts off an SQS script", "sqs", is_set::<0>)
        .switch(|it, holds| it.sqs = Some(if holds { SqsLimit::Limited } else { SqsLimit::Uninterrupted }))
        .needs("tickscope.sqs in the mission's folder"),
    rule("An FSM runs a state's precondition, a link's precondition, its condition and its action", "fsm", is_set::<0>)
        .needs(FSM),
    rule("An FSM tests its first links in the turn in which it starts", "fsm", is_zero::<1>).needs(FSM),
    rule("An FSM follows one link in a turn", "fsm", is_set::<2>).needs(FSM),
    rule("An FSM's code is unscheduled", "fsm", is_zero::<3>).needs(FSM),
    rule("An FSM's locals go when it completes", "fsm", is_set::<4>).needs(FSM),
    // A shorter turn may be other scripts' doing.
    rule("The timer runs for 3 ms", "slice", |slice| {
        slice.first().filter(|it| **it > 0.85 * BUDGET).map(|it| *it < 1.25 * BUDGET)
    }),
    rule("The timer can cut a script off inside an expression", "cut", is_set::<0>),
    rule("`sleep 0` ends a script's turn", "sleep", is_set::<0>),
    rule("`uiSleep 0` ends a script's turn", "sleep", is_set::<1>),
    rule("A script that a scheduled script starts waits for a later frame", "sleep", is_set::<2>),
    rule("EachFrame handlers run in the order added", "handlers", |calls| Some(calls.get(..2)? == [1.0, 2.0])),
    rule("An EachFrame handler that another adds first runs in the next frame", "handlers", is_set::<2>),
    rule("EachFrame handlers run before the scheduler", "phases", is_set::<0>),
    rule("Draw3D handlers run after the scheduler", "phases", is_zero::<1>)
        .needs("a machine that is drawing the world"),
    rule("Triggers are tested after the EachFrame handlers", "trigger", is_set::<0>),
    rule("Actions' conditions are tested after the EachFrame handlers", "action", is_set::<0>)
        .needs("a player who is in the world, with no menu open"),
    rule("The server handles its call to itself in a later frame", "message", is_set::<0>).needs(SERVER),
    rule("Messages are handled before the EachFrame handlers", "message", |it| {
        is_zero::<1>(it).filter(|_| it[0] > 0.0)
    })
    .needs("the server of a multiplayer game, and a call that takes a frame"),
    rule("`EntityCreated` fires after the command that made the unit has returned", "unit", is_zero::<0>).needs(ALONE),
    rule("A dead unit leaves its group at once", "unit", is_zero::<1>).needs(ALONE),
    rule("A loading screen stops `time`, except on a dedicated server", "loading", |it| {
        Some(it.first()? == it.get(1)?)
    })
    .needs(ALONE),
    Rule {
        is_promised: false,
        ..rule("A hash map's keys have the order in which they were added", "values", is_set::<0>)
    },
    rule("`compileFinal` of a hash map gives a copy", "values", is_set::<1>),
    rule("`toJSON` writes null for an element that JSON cannot hold", "values", is_set::<2>),
];

/// Also sets the switches. Contradictions come first.
pub fn check(measured: &Measurements, settings: &mut Settings) -> Vec<CheckedRule> {
    let check = |rule: &Rule| {
        let numbers = measured.get(rule.experiment);
        let holds = numbers.and_then(rule.holds);
        rule.switch.zip(holds).into_iter().for_each(|(set, holds)| set(settings, holds));
        let (verdict, remark) = match (holds, rule.switch) {
            (Some(true), _) => (Verdict::Confirmed, String::new()),
            (Some(false), Some(_)) => (Verdict::Contradicted, "The measured settings follow your game.".into()),
            (Some(false), None) if !rule.is_promised => {
                (Verdict::Contradicted, "The game promises none, so do not rely on ours.".into())
            }
            (Some(false), None) => (Verdict::Contradicted, "No setting changes this, so please report it.".into()),
            (None, _) if !measured.has(rule.experiment) => (Verdict::Untested, "Its test did not end in time.".into()),
            (None, _) => (Verdict::Untested, format!("It needs {}.", rule.needs)),
        };
        let is_news = holds == Some(false) && rule.switch.is_none() && rule.is_promised;
        let evidence = is_news.then(|| format!("{}: {}", rule.experiment, listed(numbers.unwrap_or_default())));
        CheckedRule { text: rule.text, verdict, remark, evidence }
    };
    let mut rules: Vec<_> = RULES.iter().map(check).collect();
    rules.sort_by_key(|rule| rule.verdict);
    rules
}
