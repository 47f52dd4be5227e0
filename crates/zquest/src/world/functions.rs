//! The members that are too long for a row of the table.

use ecow::eco_format;

use super::World;
use super::access::Call;
use super::object::{Class, Field, MOST_SPRITES, Object};
use super::transition::Destination;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{Direction, HEIGHT, WIDTH};

/// What a pixel of a walk costs, in instructions.
const PIXEL_STEPS: usize = 32;
const WT_SCROLLING: i32 = 3;

pub fn whole(number: u16) -> Fixed {
    Fixed::from_int(number.into())
}

pub fn item(id: usize) -> Object {
    Object::new(Class::ItemData, id as u32)
}

pub fn degrees(world: &World, weapon: Object, _: usize) -> Fixed {
    Fixed::from_f64(world.value(weapon, Field::Angle).to_f64().to_degrees())
}

/// `SCROLL_DIR`, which is -1 at rest, and then the offsets of the new screen and of the old one.
pub fn scrolling(world: &World, _: Object, index: usize) -> Fixed {
    let scroll = world.transition.and_then(|transition| Some((transition.direction? as i32, transition.scroll())));
    let values = scroll.map_or([-1, 0, 0, 0, 0], |(dir, [x, y])| {
        let [dx, dy] = super::sprites::offset(dir);
        [dir, x + dx * WIDTH, y + dy * HEIGHT, x, y]
    });
    Fixed::from_int(values.get(index).copied().unwrap_or(0))
}

/// As in the game, a new script starts with cleared arguments.
pub fn set_script(world: &mut World, object: Object, _: usize, script: Fixed) {
    world.enlist(object);
    world.last_serial = world.last_serial.wrapping_add(1);
    let serial = world.last_serial;
    let assignment = &mut world.thing_mut(object).assignment;
    (assignment.script, assignment.serial) = (script.int().max(0) as u32, serial);
    if !matches!(object.class(), Some(Class::ItemData | Class::ComboData | Class::Screen | Class::Dmap)) {
        assignment.init_d = Default::default();
    }
}

/// An item's two scripts share their arguments.
pub fn set_init_d(world: &mut World, object: Object, index: usize, value: Fixed) {
    let thing = world.thing_mut(object);
    (thing.assignment.init_d[index], thing.pickup.init_d[index]) = (value, value);
}

/// Lists count from 1.
pub fn load(world: &mut World, call: &mut Call, class: Class) -> Fixed {
    let (list, number) = (world.list(class), call.int(0));
    list.get((number - 1) as usize).map(|sprite| sprite.0).unwrap_or_else(|| {
        world.complain(
            call,
            &eco_format!("has no number {number}: it counts from 1, and the screen has {}", list.len()),
        );
        Fixed::ZERO
    })
}

pub fn load_numbered(world: &mut World, call: &mut Call, class: Class, first: i32, last: i32) -> Fixed {
    let number = call.int(0);
    if (first..=last).contains(&number) {
        return Object::new(class, number as u32).0;
    }
    world.complain(call, &eco_format!("has no number {number}: it goes from {first} to {last}"));
    Fixed::ZERO
}

/// Only the thing with this number is modelled.
pub fn load_if(world: &mut World, call: &mut Call, number: i32, object: Object) -> Fixed {
    if call.int(0) == number {
        object.0
    } else {
        world.stand_in_call(call.machine, Some(call.this), call.name, call.arguments)
    }
}

pub fn create(world: &mut World, call: &mut Call, class: Class) -> Fixed {
    world.create(class, call.int(0)).map(|sprite| sprite.0).unwrap_or_else(|| {
        world.complain(call, &eco_format!("made nothing: the screen holds {MOST_SPRITES} of a kind at most"));
        Fixed::ZERO
    })
}

pub fn remove(world: &mut World, call: &mut Call) -> Fixed {
    world.remove(call.this);
    Fixed::ZERO
}

fn paid_walk(world: &mut World, call: &mut Call, dir: i32, distance: Fixed) -> bool {
    call.machine.charge(PIXEL_STEPS * (1 + distance.int().clamp(0, WIDTH) as usize));
    world.walk(call.this, dir, distance)
}

pub fn move_along(world: &mut World, call: &mut Call) -> Fixed {
    paid_walk(world, call, call.int(0), call.value(1)).into()
}

pub fn move_by(world: &mut World, call: &mut Call) -> Fixed {
    let mut is_whole_way = true;
    for (distance, back) in [(call.value(0), Direction::Left), (call.value(1), Direction::Up)] {
        let dir = back as i32 + i32::from(distance.0 > 0);
        is_whole_way &= paid_walk(world, call, dir, Fixed(distance.0.saturating_abs()));
    }
    is_whole_way.into()
}

/// It takes a direction and a distance, or the older array of them.
pub fn can_move(world: &mut World, call: &mut Call) -> Fixed {
    let given = listed_arguments(call);
    let start = [Field::X, Field::Y].map(|axis| (axis, world.value(call.this, axis)));
    let dir = given.first().map_or(-1, |dir| dir.int());
    let is_clear = paid_walk(world, call, dir, given.get(1).copied().unwrap_or(Fixed::ONE));
    for (axis, value) in start {
        world.write(call.this, axis, value);
    }
    is_clear.into()
}

pub fn warp(world: &mut World, call: &mut Call) -> Fixed {
    world.destination =
        Some(Destination { dmap: call.value(0), screen: call.value(1), position: None, scrolls: false });
    Fixed::ZERO
}

/// `WarpEx` takes a type, a DMap, a screen and a position, or the older array of them. The rest is look and sound.
pub fn warp_with_options(world: &mut World, call: &mut Call) -> Fixed {
    let &[kind, dmap, screen, x, y, ..] = listed_arguments(call).as_slice() else {
        world.complain(call, "needs a type of warp, a DMap, a screen and a position");
        return Fixed::ZERO;
    };
    // A negative x names a return square, unless y is negative too, which keeps the Hero's place.
    let position = match [x.int(), y.int()] {
        [..0, ..0] => Some(world.position(World::HERO)),
        [..0, _] => None,
        given => Some(given),
    };
    world.destination = Some(Destination { dmap, screen, position, scrolls: kind.int() == WT_SCROLLING });
    Fixed::ZERO
}

fn listed_arguments(call: &mut Call) -> Vec<Fixed> {
    if call.arguments.len() == 1 { call.machine.elements(call.value(0)) } else { call.arguments.to_vec() }
}

pub fn message(world: &mut World, call: &mut Call) -> Fixed {
    world.open_message(call.int(0));
    Fixed::ZERO
}

pub fn set_render_target(world: &mut World, call: &mut Call) -> Fixed {
    world.write(World::SCREEN, Field::RenderTarget, call.value(0));
    Fixed::ZERO
}
