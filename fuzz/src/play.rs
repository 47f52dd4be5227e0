//! Runs a few frames as the page would, with one of the tools open, and steps back and forth.

use tickscope::features::why::Subject;
use tickscope::features::{compare, timeline, watch};
use tickscope::report;
use tickscope::scenario::{SETTINGS_FILE, Scenario};
use tickscope::session::Session;
use tickscope::session::protocol::{Direction, Drawer, Reply, Request, Tab, View, Viewport};
use tickscope::trace::ScriptId;

use crate::bundle;
use crate::languages::assert_in_text;

const MOST_FRAMES: u32 = 12;
/// One input in this many goes through a session too, which costs several plain runs.
const SESSION_RARITY: usize = 4;

pub fn folder(bytes: &[u8]) {
    if let Ok(scenario) = Scenario::from_folder(bundle::unpack(SETTINGS_FILE, bytes)) {
        play(Scenario { frames: scenario.frames.min(MOST_FRAMES), ..scenario });
    }
}

pub fn script(path: &str, text: &str) {
    play(Scenario { frames: 4, ..Scenario::from_files([(path, text)]) });
}

fn play(scenario: Scenario) {
    let run = report::run(&scenario);
    run.report();
    run.trace().diagnostics().iter().for_each(|entry| assert_in_text(&entry.diagnostic, run.sources()));
    let variety = scenario.files.values().flat_map(|text| text.bytes()).map(usize::from).sum::<usize>();
    if variety.is_multiple_of(SESSION_RARITY) {
        explore(&scenario, variety / SESSION_RARITY);
    }
}

fn explore(scenario: &Scenario, variety: usize) {
    let mut session = Session::default();
    session.handle(Request::Open { scenario: scenario.to_json(), frame: scenario.frames });
    session.handle(Request::Compare(compare::Request::Pin(Scenario { seed: 2, ..scenario.clone() }.to_json())));
    let mut ask = |request| settle(&mut session, request);
    let last = ask(Request::Look(viewport(scenario, variety)));
    ask(Request::Seek(1));
    ask(Request::StepTurn(Direction::Forward));
    ask(Request::ExportTrace);
    let again = ask(Request::Seek(last.position.frame));
    assert_eq!((again.log, again.problems), (last.log, last.problems), "stepping back changed the run");
}

fn settle(session: &mut Session, request: Request) -> View {
    session.handle(request);
    match session.finish() {
        Reply::View(view) => *view,
        other => panic!("no view: {other:?}"),
    }
}

fn viewport(scenario: &Scenario, variety: usize) -> Viewport {
    let (path, text) = scenario.files.first().map_or(("", ""), |(path, text)| (path, text));
    let mut viewport = Viewport { rows: 0..20, log: 0..20, file: path.into(), tab: Tab::Why, ..Viewport::default() };
    let number = (variety / 16 % 4) as u32;
    viewport.on_map = variety / 8 % 2 == 1;
    match variety % 8 {
        0 => viewport.why.subject = Some(Subject::Script(ScriptId(number))),
        1 => viewport.why.subject = Some(Subject::LogLine(number)),
        2 => viewport.why.subject = Some(Subject::Controller(number)),
        3 => viewport.why.subject = Some(Subject::Frame),
        4 => {
            let name = text.split(" = ").next().and_then(|before| before.split_whitespace().last()).unwrap_or("x");
            viewport.variables = watch::Look { name: name.into(), rows: 0..20, ..Default::default() };
            viewport.tab = Tab::Watch;
        }
        5 => {
            viewport.timeline = timeline::Look { width: 600, rows: 0..20, ..Default::default() };
            viewport.drawer = Some(Drawer::Timeline);
        }
        6 => viewport.drawer = Some(Drawer::Compare),
        _ => {}
    }
    viewport
}
