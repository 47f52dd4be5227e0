//! Long work on the command line: how far it has got, and stopping it with Ctrl-C.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the real clock paces only this display")]

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Status;

/// Work that ends sooner than this shows nothing.
const FIRST_REPORT: Duration = Duration::from_secs(1);
const ON_A_TERMINAL: Duration = Duration::from_millis(100);
/// A log keeps every line, so it gets few.
const IN_A_LOG: Duration = Duration::from_secs(10);

/// It writes to standard error, so a report on standard output stays whole.
pub struct Progress {
    is_interrupted: Arc<AtomicBool>,
    is_terminal: bool,
    next_report: Instant,
    /// The length of the line that is on the terminal.
    shown: usize,
}

impl Progress {
    /// From now on a first Ctrl-C asks the work to stop, and a second ends the program.
    pub fn start() -> Self {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        // Where no handler can be set, Ctrl-C ends the program as usual.
        let _ = flag::register_conditional_shutdown(SIGINT, Status::Interrupted as i32, is_interrupted.clone())
            .and_then(|_| flag::register(SIGINT, is_interrupted.clone()));
        let is_terminal = io::stderr().is_terminal();
        Self { is_interrupted, is_terminal, next_report: Instant::now() + FIRST_REPORT, shown: 0 }
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub fn report(&mut self, words: impl FnOnce() -> String) {
        let now = Instant::now();
        if now < self.next_report {
            return;
        }
        let line = format!("{}. Ctrl-C stops and reports on that much.", words());
        let _ = if self.is_terminal {
            self.shown = self.shown.max(line.len());
            write!(io::stderr(), "\r{line:<0$}", self.shown)
        } else {
            writeln!(io::stderr(), "{line}")
        };
        self.next_report = now + if self.is_terminal { ON_A_TERMINAL } else { IN_A_LOG };
    }

    /// Clears its line, and says whether the work was interrupted.
    pub fn finish(self) -> bool {
        if self.shown > 0 {
            // The terminal may have echoed "^C" after the line.
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.shown + 2));
        }
        self.is_interrupted()
    }
}
