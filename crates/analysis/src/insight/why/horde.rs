//! Why a horde's controller did or did not launch a unit.

use ecow::eco_format;

use super::sentence::Prose;
use super::{Evidence, Fact, Part, Records, Replay};
use tickscope_arma::PASS_PERIOD;
use tickscope_model::scenario::{HordeOption, HordeTick};
use tickscope_model::trace::horde::{
    Controller, Decision, Ending, History, HordeFrame, HordeState, OBSTACLES, PASS_FUNCTION, Pass,
};

pub fn controller(records: Records, frame: u32, number: u32, prose: &mut Prose) -> Result<(), Replay> {
    let index = (number as usize).wrapping_sub(1);
    let hordes = records.arma(frame)?.horde.as_ref();
    let Some((hordes, controller, history)) =
        hordes.and_then(|hordes| Some((hordes, hordes.controllers.get(index)?, hordes.histories.get(index)?)))
    else {
        prose.say("It does not exist {}.", &[Part::frame(Fact::Frame, frame, None)]);
        return Ok(());
    };
    let now = Evidence::at(frame, None);
    match (controller.state, controller.decision, &hordes.pass) {
        (HordeState::Running, Some(decision), Some(pass)) if decision != Decision::NotRunning => {
            decided(hordes, controller, history, decision, pass, now, prose);
        }
        (state, ..) => resting(state, controller, history, prose),
    }
    if controller.state == HordeState::Running {
        pace(records, frame, hordes.pass.as_ref(), prose);
    }
    let count = |fact, count, noun| Part::count(fact, count, noun, now);
    prose.say("So far it has launched {}", &[count(Fact::Launched, history.launched, "unit")]);
    if controller.skipped > 0 {
        prose.add(", and skipped {} for want of a place", &[count(Fact::Skipped, controller.skipped, "")]);
        prose.add(": every site that those tried was {}", &[Part::words(&history.obstacles())]);
    }
    prose.add(".", &[]);
    if let Some((frame, job, ending)) = history.last_cancelled {
        let cause = match ending {
            Ending::PayloadDied => "its unit died",
            Ending::TakenOver => "a player took its unit",
            Ending::ControllerStopped => "the horde was stopped",
            Ending::Landed | Ending::Cancelled => "a script ended it",
        };
        let (flights, when) =
            (count(Fact::Cancelled, history.cancelled, "flight"), Part::frame(Fact::CancelledIn, frame, None));
        prose.say(
            "It has had {} cancelled, most lately {} {}, because {}.",
            &[flights, job_part(job, frame), when, Part::words(cause)],
        );
    }
    Ok(())
}

fn job_part(job: u32, frame: u32) -> Part {
    Part::new(Fact::Job, job.into(), eco_format!("job {job}"), Evidence::at(frame, None))
}

/// A controller that no pass has had reason to consider since its state changed.
fn resting(state: HordeState, controller: &Controller, history: &History, prose: &mut Prose) {
    let (opening, consequence) = match state {
        HordeState::Running if controller.decision.is_none() => ("It was created", ", and waits for its first pass."),
        HordeState::Running => ("It was resumed", ", and waits for the next pass."),
        HordeState::Paused => ("It was paused", ", so it launches nothing. Flights under way still land."),
        _ if controller.is_removed => return prose.say("It was removed, with its units.", &[]),
        HordeState::Stopped if controller.incoming > 0 => ("It was stopped", ", so the next pass cancels its flights."),
        HordeState::Stopped => ("It was stopped", ", which is final. Its living units stay."),
        HordeState::Complete => ("Its last wave ended", ", so it is complete."),
    };
    prose.say(opening, &[]);
    if history.state == state {
        prose.add(" {}", &[Part::frame(Fact::StateSince, history.state_since, None)]);
    }
    prose.add(consequence, &[]);
}

fn decided(
    hordes: &HordeFrame,
    controller: &Controller,
    history: &History,
    decision: Decision,
    pass: &Pass,
    now: Evidence,
    prose: &mut Prose,
) {
    let then = Evidence::at(pass.frame, None);
    let wave = Part::new(Fact::Wave, controller.wave.into(), eco_format!("wave {}", controller.wave), now);
    let launch = Part::frame(Fact::LaunchIn, history.last_launch, None);
    let count = |fact, count| Part::count(fact, count, "", now);
    prose.say("The latest pass, {}, ", &[Part::frame(Fact::PassIn, pass.frame, None)]);
    match decision {
        Decision::Launched { job } => {
            let parts = [job_part(job, pass.frame), wave];
            prose.add("launched {} of {}: the launch was due, there was room, and a site was found.", &parts);
        }
        Decision::Skipped { rejections } => {
            prose.add("found no place to land. Of the sites that it tried", &[]);
            for (obstacle, rejected) in (0..).zip(rejections).filter(|(_, rejected)| *rejected > 0) {
                let verb = Part::words(if rejected == 1 { "was" } else { "were" });
                let rejected = Part::count(Fact::Rejected(obstacle), rejected, "", then);
                prose.add(", {} {} {}", &[rejected, verb, Part::words(OBSTACLES[usize::from(obstacle)])]);
            }
            prose.add(".", &[]);
            prose.say(
                "That uses up the launch, so {} comes up short. More `attempts` or another `radius` may help.",
                &[wave],
            );
        }
        Decision::LaunchInterval { left } => {
            let parts = [launch, Part::time(Fact::TimeLeft, left, then)];
            prose.add("launched nothing: the `launchInterval` that began {} had {} to run.", &parts);
        }
        Decision::WaveDelay { left } => {
            let parts = [wave, launch, Part::time(Fact::TimeLeft, left, then)];
            prose.add("launched nothing: {} used its last launch {}, and the `waveDelay` had {} to run.", &parts);
        }
        Decision::AtLivingLimit => {
            let limit = count(Fact::Limit, controller.options[HordeOption::MaxAlive] as u32);
            let parts = [count(Fact::Living, controller.living), count(Fact::Incoming, controller.incoming), limit];
            prose.add(
                "launched nothing: the horde was full. It has {} living and {} incoming, and `maxAlive` is {}.",
                &parts,
            );
        }
        Decision::AtJobCap => {
            let jobs = Part::count(Fact::PendingJobs, hordes.jobs.len() as u32, "job", now);
            prose.add(
                "launched nothing: the job table, which all hordes share in order of creation, was full. It holds {}.",
                &[jobs],
            );
        }
        Decision::Landing | Decision::NotRunning => {
            let incoming = Part::count(Fact::Incoming, controller.incoming, "flight", now);
            prose.add(
                "launched nothing: the last wave used its last launch {}, and has {} to end.",
                &[launch, incoming],
            );
        }
    }
    if matches!(decision, Decision::AtLivingLimit | Decision::AtJobCap) && history.decided_since < pass.frame {
        prose.say("That has held it up since {_}.", &[Part::frame(Fact::HeldSince, history.decided_since, None)]);
    }
}

/// Says so if passes come late, since each launches at most one unit.
fn pace(records: Records, frame: u32, pass: Option<&Pass>, prose: &mut Prose) {
    let Some(pass) = pass else { return };
    let is_scheduled = records.scenario.arma.horde_tick == HordeTick::Scheduled;
    let age = records.summary(frame).game_time.saturating_sub(pass.at);
    let (gap, at, text) = match age > pass.gap {
        true => (age, frame, "The next pass is late: there has been none for {}"),
        false => (pass.gap, pass.frame, "Passes are late: the latest came {} after the one before"),
    };
    if gap <= PASS_PERIOD * 3 / 2 {
        return;
    }
    prose.say(text, &[Part::time(Fact::PassGap, gap, Evidence::at(at, None))]);
    prose.add(", and each launches at most one unit.", &[]);
    let ticker = records.trace.scripts().iter().find(|it| it.kind.is_queued() && it.name == PASS_FUNCTION);
    match ticker.filter(|_| is_scheduled) {
        Some(ticker) => prose.say(
            "The pass is a scheduled script, {}, and waits for its turn like any other.",
            &[records.name(ticker.id, at)],
        ),
        None => prose.say("A pass runs at most once a frame, and missed ones are not made up for.", &[]),
    }
}
