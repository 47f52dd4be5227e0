use super::access::COUNTER;
use super::*;
use crate::trace::scene::{Combo, SpriteKind};

const HERO: Object = World::HERO;
const SPRITES: [Carrier; 5] = [Carrier::Ffc, Carrier::Enemy, Carrier::EWeapon, Carrier::LWeapon, Carrier::ItemSprite];
const SCRIPT: Assignment = Assignment { script: 1, init_d: [Fixed::ZERO; 8], serial: 0 };

fn world() -> World {
    World::new(Random::new(1, 0))
}

/// Runs frames with a button held and no scripts, and gives what happened in them.
fn play(world: &mut World, button: &str, frames: u32) -> Vec<Happening> {
    use Work::*;
    world.held = Buttons::named(button).unwrap_or_default();
    let mut all = Vec::new();
    for _ in 0..frames {
        for work in [ReadInput, MoveFfcs, MoveBlocks, ConveyItems, MoveEWeapons, ClearHitBy, MoveHero, Collide] {
            world.perform(work);
        }
        for sprite in [Carrier::Enemy, Carrier::LWeapon].map(|carrier| world.carriers(carrier)).concat() {
            world.update(sprite);
        }
        while !world.happenings.is_empty() {
            for happening in world.take_happenings() {
                if let Happening::Event { number, data } = &happening {
                    world.answer(*number, data);
                }
                all.push(happening);
            }
        }
    }
    all
}

#[test]
fn a_full_screen_of_default_instances_stands_still_and_does_no_harm() {
    let mut world = world();
    for (carrier, most) in SPRITES.into_iter().zip([128, 255, 255, 255, 255]) {
        assert_eq!(std::iter::from_fn(|| world.place(carrier, None, SCRIPT, false)).count(), most);
    }
    let before = world.scene(&|_| None);
    assert_eq!(play(&mut world, "", 3), []);
    assert_eq!(world.scene(&|_| None), before);
}

#[test]
fn a_few_default_instances_each_have_a_place_of_their_own() {
    let mut world = world();
    let placed = SPRITES.repeat(6).into_iter().map(|carrier| world.place(carrier, None, SCRIPT, false).unwrap());
    let placed: Vec<_> = placed.collect();
    let places: std::collections::BTreeSet<_> = placed.iter().map(|sprite| world.position(*sprite)).collect();
    assert_eq!(places.len(), 30);
}

#[test]
fn the_hero_leaves_by_each_edge_untouched_and_comes_in_at_the_opposite_one() {
    for (button, direction, frames, arrival) in [
        ("up", Direction::Up, 54, [120, 160]),
        ("down", Direction::Down, 54, [120, 0]),
        ("left", Direction::Left, 81, [240, 80]),
        ("right", Direction::Right, 81, [0, 80]),
    ] {
        let mut world = world();
        SPRITES.repeat(6).into_iter().for_each(|carrier| _ = world.place(carrier, None, SCRIPT, false));
        assert_eq!(play(&mut world, button, frames), [Happening::LeftScreen(direction)]);
        world.begin_scroll(direction);
        assert_eq!(world.carriers(Carrier::Enemy), []);
        while !world.advance_scroll() {}
        assert_eq!(world.position(HERO), arrival);
        assert_eq!(world.carriers(Carrier::Enemy).len(), 6);
    }
}

#[test]
fn a_wall_stops_the_hero() {
    let mut world = world();
    world.put(HERO, Field::Y, 32);
    play(&mut world, "left", 100);
    assert_eq!(world.position(HERO), [16, 32]);
}

#[test]
fn a_pushed_block_slides_one_place_from_any_side() {
    for (button, [x, y], target) in
        [("right", [150, 112], 124), ("left", [200, 112], 122), ("down", [176, 90], 139), ("up", [176, 128], 107)]
    {
        let mut world = world();
        world.put_all(HERO, &[(Field::X, x), (Field::Y, y)]);
        play(&mut world, button, 20);
        assert!(world.scene(&|_| None).sprites.iter().any(|sprite| sprite.kind == SpriteKind::MovingBlock), "{button}");
        play(&mut world, "", 32);
        let combos = world.scene(&|_| None).combos;
        assert_eq!([combos[123], combos[target]], [Combo::Floor, Combo::Solid], "{button}");
    }
}

#[test]
fn a_conveyor_carries_an_item() {
    let mut world = world();
    let item = world.place(Carrier::ItemSprite, Some([160, 144]), SCRIPT, false).unwrap();
    play(&mut world, "", 9);
    assert_eq!(world.position(item), [166, 144]);
}

#[test]
fn an_enemy_hurts_the_hero_once_and_knocks_the_hero_back() {
    let mut world = world();
    world.place(Carrier::Enemy, Some([130, 80]), SCRIPT, false);
    play(&mut world, "", 20);
    assert_eq!(world.stored(World::GAME, COUNTER, 0), Fixed::from_int(40));
    assert_eq!(world.position(HERO), [88, 80]);
}

#[test]
fn four_swings_kill_an_enemy() {
    let mut world = world();
    let enemy = world.place(Carrier::Enemy, Some([120, 100]), SCRIPT, false).unwrap();
    for _ in 0..4 {
        assert!(world.assignment(enemy).is_some());
        play(&mut world, "a", 20);
        play(&mut world, "", 20);
    }
    assert!(world.assignment(enemy).is_none());
    assert_eq!(world.carriers(Carrier::LWeapon), []);
}

#[test]
fn a_held_message_stays_and_a_scripts_message_ends() {
    let mut world = world();
    world.open_message(7);
    world.show_message(false);
    (0..4).for_each(|_| world.perform(Work::AdvanceMessage));
    assert_eq!(world.scene(&|_| None).message.unwrap(), "This");
    (0..60).for_each(|_| world.perform(Work::AdvanceMessage));
    assert!(!world.has_message());
    world.show_message(true);
    (0..600).for_each(|_| world.perform(Work::AdvanceMessage));
    assert!(world.has_message());
}

#[test]
fn classes_are_listed_in_the_order_of_their_variants() {
    assert!(Class::ALL.iter().enumerate().all(|(index, (class, _))| *class as usize == index));
}

/// Lets a script reach the world with no pipeline between them.
struct Direct(World);

impl Host for Direct {
    fn get(&mut self, machine: &mut Machine, object: Option<Fixed>, name: Name, index: Option<Fixed>) -> Fixed {
        self.0.get(machine, object, name, index)
    }

    fn set(&mut self, machine: &mut Machine, object: Option<Fixed>, name: Name, index: Option<Fixed>, value: Fixed) {
        self.0.set(machine, object, name, index, value);
    }

    fn call(&mut self, machine: &mut Machine, object: Option<Fixed>, name: Name, arguments: &[Fixed]) -> Reply {
        Reply::Value(self.0.call(machine, ScriptId(0), object, name, arguments))
    }

    fn print(&mut self, _: &mut Machine, _: ecow::EcoString) {}
}
