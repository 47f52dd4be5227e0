use super::camera::{Camera, distance};
use super::gesture::Gesture;
use super::targets::{Target, Tool, ToolEffect, following, nearest};
use super::*;
use tickscope_model::scenario::{HordeAction, HordeOptions, HordeRef, OptionChanges, PayloadRef};
use tickscope_model::trace::horde::{Flight, Job, Player, Rejection, Trail, Unit};

const CAMERA: Camera = Camera { center: [1000.0, 1000.0], scale: 2.0, size: [400.0, 300.0] };
const FLIGHT: Flight = Flight { from: [900.0, 1000.0], to: [1040.0, 1000.0], start: SECOND, end: 4 * SECOND };

fn busy_frame() -> HordeFrame {
    let controller = Controller {
        number: 1,
        origin: HordeRef::Placed(1),
        is_removed: false,
        center: [1100.0, 1000.0],
        options: HordeOptions::default(),
        state: HordeState::Running,
        wave: 1,
        remaining: 9,
        next: 0,
        living: 2,
        incoming: 1,
        skipped: 0,
        decision: None,
    };
    let unit = |id, east| Unit { id, controller: Some(1), launch: id - 6, position: [east, 1020.0] };
    HordeFrame {
        players: vec![Player { name: "Player 1".into(), position: [800.0, 900.0], is_alive: true, joined_at: None }],
        controllers: vec![controller],
        jobs: vec![Job { id: 3, controller: Some(1), launch: 3, class: "Zombie".into(), unit: None, flight: FLIGHT }],
        trails: vec![Trail { job: 3, controller: Some(1), flight: FLIGHT, closes: 6 * SECOND }],
        units: vec![unit(7, 1010.0), unit(8, 1014.0)],
        rejections: vec![Rejection { controller: 1, position: [1013.0, 1020.0], obstacle: Obstacle::Slope, at: 0 }],
        ..HordeFrame::default()
    }
}

fn launch(number: u32) -> PayloadRef {
    PayloadRef { horde: Some(HordeRef::Placed(1)), number }
}

fn click(tool: Tool, place: Point) -> ToolEffect {
    let frame = busy_frame();
    let target = nearest(&tool.targets(&frame, 4 * SECOND), place, 7.0).map(|(target, _)| target);
    tool.apply(&frame, (target, place), 1, &OptionChanges::default())
}

#[test]
fn north_is_up_and_a_zoom_holds_the_place_under_the_pointer() {
    assert_eq!(CAMERA.to_screen([1010.0, 1020.0]), [220.0, 110.0]);
    let zoomed = CAMERA.moved([220.0, 110.0], [220.0, 110.0], 2.0);
    assert_eq!((zoomed.scale, zoomed.to_world([220.0, 110.0])), (4.0, [1010.0, 1020.0]));
    assert_eq!((CAMERA.scale_bar(), zoomed.scale_bar()), (50, 20));
    assert_eq!(CAMERA.moved([0.0; 2], [1e6, 1e6], 1.0).center, [0.0, 2000.0]);
}

#[test]
fn a_fit_shows_every_disc_and_player_or_else_the_whole_map() {
    let camera = Camera::fitting(&busy_frame(), CAMERA.size);
    for place in [[800.0, 900.0], [1250.0, 1000.0], [1100.0, 1150.0], [1100.0, 850.0]] {
        assert!(camera.shows(camera.to_screen(place), -10.0), "{place:?}");
    }
    assert!(camera.scale > 0.7);
    assert_eq!(Camera::fitting(&HordeFrame::default(), CAMERA.size).center, [1000.0; 2]);
}

#[test]
fn a_shaky_press_clicks_a_drag_pans_and_a_pinch_zooms() {
    let mut gesture = Gesture::default();
    gesture.press(1, [100.0, 100.0]);
    assert_eq!(gesture.slide(1, [102.0, 101.0], CAMERA), None);
    assert!(gesture.release(1));

    gesture.press(1, [100.0, 100.0]);
    assert_eq!(gesture.slide(1, [120.0, 100.0], CAMERA).unwrap().center, [990.0, 1000.0]);
    gesture.press(2, [170.0, 100.0]);
    assert_eq!(gesture.slide(2, [220.0, 100.0], CAMERA).unwrap().scale, 4.0);
    assert!(!gesture.release(1) && !gesture.release(2));
}

#[test]
fn each_tool_takes_the_nearest_target_of_its_own_kind() {
    assert_eq!(click(Tool::Kill, [1013.0, 1020.0]), ToolEffect::Act(HordeAction::Kill(launch(2))));
    assert_eq!(click(Tool::Kill, [1030.0, 1020.0]), ToolEffect::Nothing);
    assert_eq!(click(Tool::TakeOver, [1041.0, 1000.0]), ToolEffect::Act(HordeAction::TakeOver(launch(3))));
    assert_eq!(click(Tool::MovePlayer, [801.0, 900.0]), ToolEffect::Choose(1));
    assert_eq!(click(Tool::Join, [-40.0, 10.4]), ToolEffect::Join([0.0, 10.0]));
    assert_eq!(click(Tool::Select, [1240.0, 1000.0]), ToolEffect::Select(1));
    assert_eq!(click(Tool::Select, [1260.0, 1000.0]), ToolEffect::Nothing);
}

#[test]
fn jumping_goes_round_the_targets() {
    let targets = Tool::Kill.targets(&busy_frame(), 0);
    let jump = |from: Option<u32>, is_forward| following(&targets, from.map(Target::Unit), is_forward).unwrap().0;
    let landed = [jump(None, true), jump(Some(7), true), jump(Some(8), true), jump(None, false)];
    assert_eq!(landed, [7, 8, 7, 8].map(Target::Unit));
    assert_eq!(following(&[], None, true), None);
}

#[test]
fn a_flight_ends_on_its_destination_and_its_trail_fades_over_the_window() {
    assert_eq!([0, 9].map(|seconds| Arc::of(&FLIGHT, seconds * SECOND).head), [FLIGHT.from, FLIGHT.to]);
    let trail = &busy_frame().trails[0];
    assert_eq!([2, 4, 5, 6].map(|seconds| strength(trail, seconds * SECOND)), [1.0, 1.0, 0.5, 0.0]);
}

#[test]
fn a_ring_has_two_outlines_at_the_right_distances() {
    let from_middle = |point| distance(point, [10.0, 10.0]);
    let ring = |node: usize| 2.0 - (from_middle([(node % 21) as f32, (node / 21) as f32]) - 5.5).abs();
    let loops = contour::outlines(&(0..21 * 21).map(ring).collect::<Vec<_>>(), 21, 0.0);
    assert_eq!(loops.len(), 2);
    for (points, radius) in loops.iter().zip([7.5, 3.5]) {
        assert!(points.iter().all(|point| (from_middle(*point) - radius).abs() < 0.1));
    }
}
