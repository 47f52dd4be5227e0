//! A sweep or a hunt in the page. The page plans it, and a pool of workers makes its runs, so that playback goes on.

mod pool;
mod subject;
mod worker;

use js_sys::Date;
use yew::Callback;

pub use self::pool::Heard;
use self::pool::{Planner, Pool};
pub use self::subject::Subject;
pub use self::worker::Kind;
use super::host::Host;
use tickscope_analysis::insight::search::Search;

/// Progress is drawn no oftener than this.
const REDRAW_MS: f64 = 80.0;

/// A search that is under way, or over. Dropping it ends its workers, wherever they have got to.
pub struct Searching<S> {
    pub search: S,
    pub state: State,
    drawn_at: f64,
    /// Whether an outcome has come since then.
    has_news: bool,
}

pub enum State {
    Working(Pool),
    Cancelled,
    /// With a clause such as "it ran out of memory".
    Failed(String),
    Done,
}

impl<S: Search> Searching<S> {
    /// Whatever `on_heard` gets must be passed to [`Self::hear`].
    pub fn start(host: &Host, kind: Kind, mut search: S, on_heard: Callback<Heard>) -> Self {
        let mut pool = Pool::new(host, kind, search.scenario(), on_heard);
        let state = if pool.begin_round(&mut search) { State::Working(pool) } else { State::Done };
        Self { search, state, drawn_at: 0.0, has_news: false }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, State::Working(_))
    }

    /// Says whether it is time to draw the search again.
    pub fn hear(&mut self, heard: Heard) -> bool {
        let State::Working(pool) = &mut self.state else { return false };
        self.has_news |= !heard.is_heartbeat();
        match pool.hear(heard, &mut self.search) {
            Ok(true) if !self.has_news || (Date::now() - self.drawn_at).abs() < REDRAW_MS => return false,
            Ok(true) => (self.drawn_at, self.has_news) = (Date::now(), false),
            Ok(false) => self.state = State::Done,
            Err(reason) => self.stop(State::Failed(reason)),
        }
        true
    }

    /// The search keeps every outcome that has arrived.
    pub fn cancel(&mut self) {
        self.stop(State::Cancelled);
    }

    fn stop(&mut self, state: State) {
        if let State::Working(pool) = &mut self.state {
            pool.give_the_rest(&mut self.search);
            self.state = state;
        }
    }
}

impl<S: Search> Planner for S {
    fn next_round(&mut self) -> Vec<Vec<u8>> {
        self.next_jobs().iter().map(|job| postcard::to_allocvec(job).unwrap_or_default()).collect()
    }

    fn take_bytes(&mut self, outcome: &[u8]) -> postcard::Result<()> {
        postcard::from_bytes(outcome).map(|outcome| self.take(outcome))
    }
}
