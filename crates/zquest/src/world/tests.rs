use super::access::COUNTER;
use super::*;
use tickscope_base::ScriptId;
use tickscope_base::source::Sources;
use tickscope_model::trace::scene::{Combo, Shape, SpriteKind};
use tickscope_zscript::{Host, Name, Reply, Vm, compile};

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
    fn get(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>) -> Fixed {
        self.0.get(machine, object, name, index)
    }

    fn set(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>, value: Fixed) {
        self.0.set(machine, object, name, index, value);
    }

    fn call(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, arguments: &[Fixed]) -> Reply {
        Reply::Value(self.0.call(machine, ScriptId(0), object, name, arguments))
    }

    fn print(&mut self, _: &mut Vm, _: ecow::EcoString) {}
}

fn after(statements: &str) -> World {
    let sources = Sources::new([("main.zs", &*format!("global script Active {{ void run() {{ {statements} }} }}"))]);
    let (program, errors) = compile(&sources, &[sources.find("main.zs").unwrap()], &crate::library::LIBRARY);
    let program = program.unwrap_or_else(|| panic!("{errors:?}"));
    let mut host = Direct(world());
    host.0.bind(&program.names);
    let mut machine = Vm::new(program, Random::new(1, 1));
    for mut coroutine in [machine.initializer(), machine.start(0, Fixed::ZERO, &[])] {
        machine.run(&mut coroutine, &mut host);
    }
    host.0
}

#[test]
fn draws_queue_render_and_clear() {
    let mut world = after(
        r#"Screen->Rectangle(6, 20, 10, 5, 14, 1, 1, 0, 0, 0, false, OP_TRANS);
        Screen->Circle(2, 8, 9, 3, 1, 2, 0, 0, 0, true, OP_OPAQUE);
        Screen->DrawString(7, 100, 0, 0, 1, -1, TF_CENTERED, "Hi", OP_OPAQUE);
        Screen->DrawInteger(7, 0, 0, 0, 1, -1, 0, 0, -0.256, 2, OP_OPAQUE);
        Screen->SetRenderTarget(RT_BITMAP0);
        Screen->FastTile(0, 0, 0, 1, 2, OP_OPAQUE);"#,
    );
    let scene = world.scene(&|_| None);
    let draws: Vec<_> = scene.draws.into_iter().map(|draw| (draw.layer, draw.is_translucent, draw.shape)).collect();
    let expected = [
        (6, true, Shape::Rectangle { corner: [5.0, 10.0], size: [16.0, 5.0], is_filled: false }),
        (2, false, Shape::Ellipse { center: [8.0, 9.0], radii: [6.0; 2], is_filled: true }),
        (7, false, Shape::Text { corner: [92.0, 0.0], text: "Hi".into() }),
        (7, false, Shape::Text { corner: [0.0; 2], text: "-0.25".into() }),
    ];
    assert_eq!((scene.rendered, draws), (0, expected.to_vec()));
    world.perform(Work::Render);
    assert_eq!(world.scene(&|_| None).rendered, 4);
    world.perform(Work::ClearDraws);
    assert_eq!(world.scene(&|_| None).draws, []);
}

#[test]
fn extreme_values_in_any_member_break_nothing() {
    for value in ["214748", "-214748", "0", "1L"] {
        let mut statements = String::new();
        for (class, object) in [
            (Class::Hero, "Hero"),
            (Class::Ffc, "Screen->LoadFFC(1)"),
            (Class::Enemy, "Screen->CreateNPC(1)"),
            (Class::LWeapon, "Screen->CreateLWeapon(2)"),
            (Class::EWeapon, "Screen->CreateEWeapon(2)"),
            (Class::ItemSprite, "Screen->CreateItem(1)"),
            (Class::Screen, "Screen"),
            (Class::Game, "Game"),
        ] {
            let arguments = [value; 16].join(", ");
            let uses = members::names_of(class).filter(|name| *name != "Remove");
            let uses = uses.map(|name| format!("o->{name} = {value}; o->{name}[0] = {value}; o->{name}({arguments});"));
            statements += &format!("{{ untyped o = {object}; {} }}", uses.collect::<String>());
        }
        let mut world = after(&statements);
        play(&mut world, "right", 3);
        world.begin_warp();
        while !world.advance_warp() {}
        world.put(HERO, Field::X, 0);
        world.begin_scroll(Direction::Left);
        while !world.advance_scroll() {}
        // `WarpEx` has chosen the row, and it must be one of the screen's.
        let [x, y] = world.position(HERO);
        assert!(x == 240 && (0..=160).contains(&y), "{value}: {x}, {y}");
    }
}
