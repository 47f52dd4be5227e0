//! Doing a sweep's or a hunt's runs on all cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use clap::Args;
use crossbeam_channel::unbounded;
use tickscope::insight::search::{Job, Outcome, Search, Worker};

use crate::progress::Progress;

/// How often the progress line and Ctrl-C are looked at.
const GLANCE: Duration = Duration::from_millis(50);
/// As the main thread has. Parsers recurse, within a limit that assumes it.
const STACK_BYTES: usize = 8 << 20;

#[derive(Args)]
pub struct Threads {
    /// How many runs go side by side. The answer is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    threads: Option<u16>,
}

impl Threads {
    /// Does a search to its end, or until Ctrl-C, and says whether it was interrupted.
    pub fn search<S: Search>(&self, search: &mut S, words: impl Fn(&S) -> String) -> bool {
        let count =
            self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
        let (scenario, must_stop, mut progress) =
            (search.scenario().clone(), AtomicBool::new(false), Progress::start());
        thread::scope(|scope| {
            let ((give, jobs), (answer, answers)) = (unbounded::<(usize, Job<S>)>(), unbounded());
            for _ in 0..count {
                let (jobs, answer, scenario, must_stop) = (jobs.clone(), answer.clone(), &scenario, &must_stop);
                let work = move || {
                    let (mut worker, mut go_on) = (None, || !must_stop.load(Ordering::Relaxed));
                    for (number, job) in jobs {
                        let worker = worker.get_or_insert_with(|| S::Worker::new(scenario.clone()));
                        // A worker that panicked would leave its round waiting for ever.
                        let work =
                            std::panic::AssertUnwindSafe(|| go_on().then(|| worker.work(&job, &mut go_on)).flatten());
                        let _ = answer.send((number, std::panic::catch_unwind(work)));
                    }
                };
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .expect("a thread can be started");
            }
            while !progress.is_interrupted() {
                let round = search.next_jobs();
                let mut outcomes: Vec<Option<Option<Outcome<S>>>> = round.iter().map(|_| None).collect();
                if round.is_empty() {
                    break;
                }
                round.into_iter().enumerate().for_each(|job| _ = give.send(job));
                let mut next = 0;
                while next < outcomes.len() {
                    match answers.recv_timeout(GLANCE) {
                        Ok((number, Ok(outcome))) => outcomes[number] = Some(outcome),
                        Ok((_, Err(panic))) => std::panic::resume_unwind(panic),
                        Err(_) => {}
                    }
                    while let Some(outcome) = outcomes.get_mut(next).and_then(Option::take) {
                        outcome.into_iter().for_each(|outcome| search.take(outcome));
                        next += 1;
                    }
                    must_stop.store(progress.is_interrupted(), Ordering::Relaxed);
                    progress.report(|| format!("{:.0}%, {}", search.share_done() * 100.0, words(search)));
                }
            }
        });
        progress.finish()
    }
}
