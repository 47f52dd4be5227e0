//! However the playhead got somewhere, a session shows what one that was opened there would.

use proptest::prelude::*;
use tickscope::features::projects::examples;
use tickscope::features::{compare, timeline, watch};
use tickscope::scenario::{ActionKind, Buttons, Freeze, HordeAction, MachineName, Scenario};
use tickscope::session::Session;
use tickscope::session::protocol::{Direction, Drawer, Request, Tab, Viewport};

use crate::{finish, seeded};

const FRAMES: u32 = 50;
const PANELS: [(Tab, Option<Drawer>); 4] =
    [(Tab::Why, None), (Tab::Watch, None), (Tab::Findings, Some(Drawer::Timeline)), (Tab::Log, Some(Drawer::Compare))];

/// Short of the last frame by more than the moves can add, so that no action makes the run longer.
fn moves(actions: Vec<ActionKind>) -> impl Strategy<Value = Vec<(Request, bool)>> {
    let request = prop_oneof![
        (1..FRAMES - 20).prop_map(Request::Seek),
        (-9..2).prop_map(Request::StepFrames),
        prop::sample::select(vec![Direction::Back, Direction::Forward]).prop_map(Request::StepTurn),
        prop::sample::select(actions).prop_map(Request::Act),
    ];
    prop::collection::vec((request, any::<bool>()), 6..14)
}

/// A move that is not patient leaves the tools half way, as the next key press would.
fn assert_path_is_forgotten(example: &str, variable: &str, on_map: bool, moves: &[(Request, bool)]) {
    let example = examples::all().into_iter().find(|it| it.name == example).unwrap();
    let scenario = Scenario { frames: FRAMES, ..example.scenario };
    for (tab, drawer) in PANELS {
        let open = |opened: &Scenario, frame| {
            let mut session = Session::default();
            session.handle(Request::Open { scenario: opened.to_json(), frame });
            session
                .handle(Request::Compare(compare::Request::Pin(Scenario { fps: 30.0, ..scenario.clone() }.to_json())));
            session.handle(Request::Look(Viewport {
                rows: 0..30,
                log: 0..30,
                file: scenario.files.keys().next().unwrap().into(),
                timeline: timeline::Look { width: 400, rows: 0..30, ..Default::default() },
                variables: watch::Look { name: variable.into(), rows: 0..30, ..Default::default() },
                tab,
                drawer,
                on_map,
                ..Viewport::default()
            }));
            finish(&mut session);
            session
        };
        let mut wanderer = open(&scenario, 1);
        for (request, is_patient) in moves {
            wanderer.handle(request.clone());
            if *is_patient {
                finish(&mut wanderer);
            } else {
                wanderer.work(|| false);
                wanderer.reply();
            }
        }
        let got = finish(&mut wanderer);
        let mut direct = open(&Scenario { actions: got.actions.clone(), ..scenario.clone() }, got.position.frame);
        direct.handle(Request::SelectTurn(got.position.turn));
        let wanted = finish(&mut direct);
        assert_eq!(got.position, wanted.position);
        assert_eq!(got.engine, wanted.engine);
        assert_eq!(got.tools, wanted.tools);
        assert_eq!(got, wanted);
    }
}

fn console(code: &str) -> ActionKind {
    ActionKind::Console { code: code.into(), machine: MachineName::Server }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..seeded(4) })]

    #[test]
    fn in_the_scheduler(moves in moves(vec![
        ActionKind::Fps(23.0),
        console("n = random 9; hint str n; 1 / 0"),
        console("0 spawn { while { true } do { n = random 1; systemChat str n; 2 call TS_fnc_work; sleep 0.03 } }"),
    ])) {
        assert_path_is_forgotten("three-kinds", "n", false, &moves);
    }

    #[test]
    fn in_the_zquest_frame(moves in moves(vec![
        ActionKind::Hold(Buttons(1)),
        ActionKind::Hold(Buttons(8)),
        ActionKind::Freeze(Freeze::Screen),
        ActionKind::Freeze(Freeze::None),
        ActionKind::Warp,
    ])) {
        assert_path_is_forgotten("twelve-scripts", "Hero->X", false, &moves);
    }

    #[test]
    fn in_the_hordes(moves in moves(vec![
        ActionKind::Horde(HordeAction::Create { position: [1000.0, 1000.0], options: Default::default() }),
        ActionKind::Horde(HordeAction::Pause(1.into())),
        ActionKind::Horde(HordeAction::Resume(1.into())),
        ActionKind::Join([900.0, 950.0]),
        console("n = count allUnits; hint str n"),
    ])) {
        assert_path_is_forgotten("three-waves", "n", true, &moves);
    }
}
