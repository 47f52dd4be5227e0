//! Works out each number of an explanation afresh, from the detail of every frame, which `explain` does not have.

use tickscope::insight::why::{Evidence, Explanation, Fact, Part, Subject};
use tickscope::scenario::{Engine, HordeOption};
use tickscope::trace::ScriptId;
use tickscope::trace::arma::{ArmaFrame, Row, ScriptState};
use tickscope::trace::horde::{Controller, Decision, Ending, HordeFrame};
use tickscope::trace::zquest::{Step, Wait, ZquestFrame};
use tickscope::trace::{Clock, FrameDetail, Turn, TurnEnd};

use super::{Probed, words};

struct Audit<'a> {
    run: &'a Probed,
    subject: Subject,
    now: u32,
    script: Option<ScriptId>,
    parts: Vec<&'a Part>,
}

pub fn check(run: &Probed, subject: Subject, now: u32, explanation: &Explanation) {
    let text = words(explanation);
    let parts = explanation.sentences.iter().flat_map(|sentence| &sentence.parts).collect();
    let audit = Audit { run, subject, now, script: explanation.script, parts };
    assert!(!text.is_empty() && !text.contains("  "), "{subject:?} in frame {now}: {text}");
    assert!(explanation.sentences.iter().all(|it| it.to_string().ends_with('.')), "{text}");
    for (index, part) in audit.parts.iter().enumerate() {
        assert!(audit.holds(index, part) && reads_as_its_value(part), "{part:?} of {subject:?} in frame {now}: {text}");
    }
}

fn reads_as_its_value(part: &Part) -> bool {
    let words: Vec<_> = part.text.split([' ', ':']).collect();
    let number = words.iter().rev().find_map(|word| word.replace(',', "").parse::<f64>().ok());
    let unit = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)].into_iter().find(|(symbol, _)| words.last() == Some(symbol));
    match (part.fact, number, unit) {
        (Fact::Words | Fact::Code | Fact::Quote | Fact::Script, ..) => true,
        (_, Some(number), Some((_, unit))) => (number - part.value as f64 / unit).abs() < 0.00501,
        (_, Some(number), None) => number == part.value as f64,
        (_, None, _) => part.text == "start-up" && part.value == 0,
    }
}

impl Audit<'_> {
    fn holds(&self, index: usize, part: &Part) -> bool {
        let (trace, value) = (&self.run.trace, part.value);
        let (frame, turn) = match (part.fact, part.evidence) {
            (Fact::Words, _) => return !part.text.contains(|letter: char| letter.is_ascii_digit() || letter == '{'),
            (Fact::Code | Fact::Quote, _) => return true,
            (Fact::Line, Some(Evidence::Source(span))) => return u64::from(self.run.sources.place(span).line) == value,
            (Fact::Script, Some(Evidence::Subject { subject: Subject::Script(id), .. })) => {
                return *trace.name_of(id) == part.text;
            }
            (Fact::Point, Some(Evidence::Subject { subject, .. })) => return subject == Subject::Point(value as u8),
            (_, Some(Evidence::Playhead { frame, turn })) => (frame, turn),
            _ => return false,
        };
        if part.text.starts_with("frame ") && u64::from(frame) != value {
            return false;
        }
        let summary = &trace.frames()[frame as usize];
        value
            == match part.fact {
                Fact::Frame => return frame == self.now || frame == trace.last_frame(),
                Fact::CreatedIn => trace.scripts()[self.script.unwrap().0 as usize].created_frame.into(),
                Fact::PrintedIn => {
                    let Subject::LogLine(line) = self.subject else { return false };
                    trace.log()[line as usize].frame.into()
                }
                Fact::RanIn => {
                    let ran = trace.turns(value as u32).iter().any(|it| Some(it.script) == self.script);
                    return ran && turn.is_none_or(|turn| Some(self.turn(frame, turn).script) == self.script);
                }
                Fact::StoppedIn => {
                    let next = self.stated(Fact::RanIn).unwrap_or(self.now + 1);
                    let ran = |frame| trace.turns(frame).iter().any(|it| Some(it.script) == self.script);
                    return ran(value as u32) && !(value as u32 + 1..next).any(ran);
                }
                Fact::Queued => self.arma(frame).queue.len() as u64,
                Fact::Served => self.arma(frame).queue.iter().filter(|row| row.turn.is_some()).count() as u64,
                Fact::Budget => self.arma(frame).budget,
                Fact::FrameLength => summary.length,
                Fact::SetLength => summary.set_length,
                Fact::ScheduledTime => {
                    self.arma(frame).queue.iter().filter_map(|row| row.turn).map(|it| it.length).sum()
                }
                Fact::UnscheduledTime => summary.unscheduled_time,
                Fact::TurnLength => match turn {
                    Some(turn) => self.turn(frame, turn).length,
                    None => trace.turns(0).iter().rfind(|it| Some(it.script) == self.script).unwrap().length,
                },
                _ if self.run.scenario.engine == Engine::Zquest => self.in_zquest(part, frame, turn),
                _ if matches!(self.subject, Subject::Controller(_)) => self.of_horde(part, frame),
                _ => self.in_queue(index, part, frame, turn),
            }
    }

    fn in_queue(&self, index: usize, part: &Part, frame: u32, turn: Option<u32>) -> u64 {
        let frames = self.run.trace.frames();
        let stopped = self.stated(Fact::StoppedIn);
        let after = stopped.map_or(1, |stopped| stopped + 1);
        let could_run = |frame: &u32| {
            let runs = |row: &Row| row.turn.is_some_and(|turn| turn.end != TurnEnd::StillAsleep);
            self.row(*frame).is_some_and(|row| runs(row) || !matches!(row.state, ScriptState::Asleep { .. }))
        };
        let due = || (after..frames.len() as u32).find(could_run).unwrap();
        // Every turn that the queue gave from the evidence's frame until the subject's.
        let ahead = || {
            let end = if self.script.is_some() { frames.len() as u32 } else { frame + 1 };
            let turns = (frame..end).flat_map(|frame| &self.arma(frame).queue).filter_map(|row| row.turn);
            turns.take_while(|turn| Some(turn.script) != self.script)
        };
        let blamed = || {
            let named = if part.fact == Fact::Share {
                self.parts[index..].iter().find(is_name)
            } else {
                self.parts[..index].iter().rfind(is_name)
            };
            let scripts = self.run.trace.scripts();
            let named = &scripts[named.unwrap().value as usize];
            let is_alike = move |id: ScriptId| {
                let other = &scripts[id.0 as usize];
                id == named.id
                    || named.origin.is_some() && other.origin == named.origin
                    || named.is_background() && other.is_background()
            };
            ahead().filter(move |turn| turn.end != TurnEnd::StillAsleep && is_alike(turn.script))
        };
        let turn = || self.turn(frame, turn.unwrap());
        let waits =
            |frame: &u32| self.row(*frame).and_then(|row| row.turn).is_some_and(|it| it.end == TurnEnd::Waiting);
        match (part.fact, self.row(frame).map(|row| row.state)) {
            (Fact::Asked, _) => {
                if let TurnEnd::Slept(sleep) = turn().end {
                    sleep.asked
                } else {
                    u64::MAX
                }
            }
            (Fact::Late, Some(ScriptState::Due { sleep, late })) if sleep.clock == Clock::Game => late,
            (Fact::Late, Some(ScriptState::Due { sleep, .. } | ScriptState::Asleep { sleep, .. })) => {
                turn().start - sleep.deadline
            }
            (Fact::SleepLeft, Some(ScriptState::Asleep { left, .. })) => left,
            (Fact::DueIn, _) => due().into(),
            (Fact::FramesMissed, _) => (frame - due()).into(),
            (Fact::RealSleep, _) => {
                frames[self.stated(Fact::RanIn).unwrap_or_else(due) as usize].start - frames[after as usize - 1].start
            }
            (Fact::TestedIn, _) => {
                (after..due()).rfind(|frame| self.row(*frame).unwrap().turn.is_some()).unwrap().into()
            }
            (Fact::Ahead, _) => {
                self.arma(frame).queue.iter().take_while(|row| Some(row.script) != self.script).count() as u64
            }
            (Fact::TimeAhead, _) => ahead().map(|turn| turn.length).sum(),
            (Fact::SleeperTime, _) => ahead().filter(|it| it.end == TurnEnd::StillAsleep).map(|it| it.length).sum(),
            (Fact::Share, _) => blamed().map(|turn| turn.length).sum(),
            (Fact::Siblings, _) => {
                blamed().map(|it| it.script).collect::<std::collections::BTreeSet<_>>().len() as u64 - 1
            }
            (Fact::TurnsWaiting, _) => (frame..after).filter(waits).count() as u64,
            (Fact::WaitingSince, _) => (frame..after).find(waits).unwrap().into(),
            (Fact::Overrun, _) => {
                let cycle = self.arma(frame);
                let start = if cycle.budget_per_script { turn().start } else { cycle.cycle_start };
                turn().start + turn().length - start - cycle.budget
            }
            (Fact::SinceLast, _) => {
                let mut calls = (1..=frame).flat_map(|frame| self.run.trace.turns(frame));
                let previous = calls.rfind(|it| Some(it.script) == self.script && it.start < turn().start);
                turn().start
                    - previous
                        .map_or_else(|| frames[self.stated(Fact::CreatedIn).unwrap() as usize].start, |it| it.start)
            }
            _ => u64::MAX,
        }
    }

    fn in_zquest(&self, part: &Part, frame: u32, turn: Option<u32>) -> u64 {
        let detail = self.zquest(frame);
        let step = || -> &Step { &detail.steps[(turn.unwrap() - u32::from(frame == 1)) as usize] };
        let is_own = |script| Some(script) == self.script;
        match part.fact {
            Fact::Point => step().point.unwrap().into(),
            Fact::Runs if turn.is_none() => {
                self.run.trace.turns(frame).iter().filter(|it| it.end != TurnEnd::Terminated).count() as u64
            }
            Fact::Runs => step().runs.len() as u64,
            Fact::Changes => step().changes.len() as u64,
            Fact::RanBefore if is_own(step().runs[part.value as usize].script) => part.value,
            Fact::SetIn if self.run.scenario.actions.iter().any(|action| action.frame == frame) => frame.into(),
            Fact::FramesLeft => {
                let last = detail.steps.iter().flat_map(|step| &step.runs).rfind(|run| is_own(run.script));
                let before = detail.scripts.iter().find(|it| is_own(it.script)).unwrap().wait;
                if let Wait::Frames { left, .. } = last.map_or(before, |run| run.wait) {
                    u64::from(left) - u64::from(last.is_none())
                } else {
                    u64::MAX
                }
            }
            _ => u64::MAX,
        }
    }

    fn of_horde(&self, part: &Part, frame: u32) -> u64 {
        let Subject::Controller(number) = self.subject else { return u64::MAX };
        let hordes = |frame: u32| -> &HordeFrame { self.arma(frame).horde.as_ref().unwrap() };
        let at = |frame: u32| -> Option<&Controller> { hordes(frame).controllers.get(number as usize - 1) };
        let passes =
            || (1..=self.now).filter(|frame| hordes(*frame).pass.as_ref().is_some_and(|pass| pass.frame == *frame));
        let decisions = || passes().filter_map(|frame| Some((frame, at(frame)?.decision?)));
        let job_of = |(_, decision)| if let Decision::Launched { job } = decision { Some(job) } else { None };
        let cancelled = || {
            let ended = passes()
                .flat_map(|frame| hordes(frame).pass.iter().flat_map(|it| &it.ended).map(move |it| (frame, *it)));
            ended.filter(|(_, (job, ending))| {
                *ending != Ending::Landed && decisions().filter_map(job_of).any(|own| own == *job)
            })
        };
        let (it, time) = (at(self.now).unwrap(), |frame: u32| self.run.trace.frames()[frame as usize].game_time);
        let number = match (part.fact, it.decision) {
            (Fact::PassIn, _) => passes().next_back().unwrap(),
            (Fact::PassGap, _) => {
                return time(frame) - passes().rfind(|pass| *pass < frame).map_or(time(frame) - part.value, time);
            }
            (Fact::TimeLeft, _) => return it.next - time(frame),
            (Fact::StateSince, _) => (1..=self.now)
                .rev()
                .take_while(|frame| at(*frame).is_some_and(|then| then.state == it.state))
                .last()
                .unwrap_or(0),
            (Fact::LaunchIn, _) => {
                decisions()
                    .rfind(|(_, it)| matches!(it, Decision::Launched { .. } | Decision::Skipped { .. }))
                    .unwrap()
                    .0
            }
            (Fact::HeldSince, latest) => decisions().rev().take_while(|(_, it)| Some(*it) == latest).last().unwrap().0,
            (Fact::Job, Some(Decision::Launched { job })) if u64::from(job) == part.value => job,
            (Fact::Job, _) => cancelled().next_back().unwrap().1.0,
            (Fact::CancelledIn, _) => cancelled().next_back().unwrap().0,
            (Fact::Cancelled, _) => cancelled().count() as u32,
            (Fact::Launched, _) => decisions().filter_map(job_of).count() as u32,
            (Fact::Skipped, _) => decisions().filter(|(_, it)| matches!(it, Decision::Skipped { .. })).count() as u32,
            (Fact::Rejected(obstacle), Some(Decision::Skipped { rejections })) => rejections[usize::from(obstacle)],
            (Fact::Wave, _) => it.wave,
            (Fact::Living, _) => it.living,
            (Fact::Incoming, _) => {
                hordes(frame).jobs.iter().filter(|job| job.controller == Some(number)).count() as u32
            }
            (Fact::Limit, _) => it.options[HordeOption::MaxAlive] as u32,
            (Fact::PendingJobs, _) => hordes(frame).jobs.len() as u32,
            _ => u32::MAX,
        };
        number.into()
    }

    fn stated(&self, fact: Fact) -> Option<u32> {
        self.parts.iter().find(|part| part.fact == fact).map(|part| part.value as u32)
    }

    fn arma(&self, frame: u32) -> &ArmaFrame {
        let FrameDetail::Arma(detail) = &self.run.details[frame as usize - 1].1 else { panic!("not Arma") };
        detail
    }

    fn zquest(&self, frame: u32) -> &ZquestFrame {
        let FrameDetail::Zquest(detail) = &self.run.details[frame as usize - 1].1 else { panic!("not ZQuest") };
        detail
    }

    fn row(&self, frame: u32) -> Option<&Row> {
        self.arma(frame).queue.iter().find(|row| Some(row.script) == self.script)
    }

    fn turn(&self, frame: u32, index: u32) -> Turn {
        let ArmaFrame { before, queue, after, .. } = self.arma(frame);
        before.iter().chain(queue).chain(after).filter_map(|row| row.turn).nth(index as usize).unwrap()
    }
}

fn is_name(part: &&&Part) -> bool {
    part.fact == Fact::Script
}
