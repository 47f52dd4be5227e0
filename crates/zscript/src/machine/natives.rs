//! The prelude's functions that need the machine.

use ecow::eco_format;

use super::Vm;
use super::format::in_base;
use crate::Host;
use crate::program::Claim;
use tickscope_base::fixed::Fixed;
use tickscope_base::random::Random;

type Native = fn(&mut Vm, &mut dyn Host, &[Fixed]) -> Fixed;

/// The greatest size that an `int` can state.
const MOST_ELEMENTS: usize = (i32::MAX / Fixed::SCALE) as usize;
const FAILED: Fixed = Fixed::from_int(-1);

/// The prelude declares each, so it is given the right number of arguments.
pub const NATIVES: &[(&str, Native)] = &[
    ("Rand", |machine, _, a| {
        let count = a[0].int();
        Fixed::from_int(machine.random.below(count.unsigned_abs() as usize) as i32 * count.signum())
    }),
    ("SRand", |machine, _, a| {
        machine.random = Random::new(a[0].0 as u64, 0);
        Fixed::ZERO
    }),
    ("SizeOfArray", |machine, _, a| machine.array(a[0]).map_or(FAILED, |elements| count(elements.len()))),
    ("IsValidArray", |machine, _, a| machine.heap.get(a[0]).is_some().into()),
    ("ResizeArray", resize),
    ("ArrayPushAt", |machine, _, a| push(machine, a[0], a[1], a[2].int() as usize, a[3])),
    ("ArrayPushBack", |machine, _, a| push(machine, a[0], a[1], usize::MAX, a[2])),
    ("ArrayPushFront", |machine, _, a| push(machine, a[0], a[1], 0, a[2])),
    ("ArrayPopAt", |machine, _, a| pop(machine, a[0], a[1].int() as usize)),
    ("ArrayPopBack", |machine, _, a| pop(machine, a[0], usize::MAX)),
    ("ArrayPopFront", |machine, _, a| pop(machine, a[0], 0)),
    ("RefCount", reference_count),
    ("GC", |machine, _, _| {
        machine.collect_cycles();
        Fixed::ZERO
    }),
    ("OwnObject", |machine, _, a| {
        machine.own(a[0]);
        Fixed::ZERO
    }),
    ("GlobalObject", |machine, _, a| {
        if let Some(count) = machine.counts.by_pointer.get_mut(&a[0]) {
            count.is_global = true;
            let owners_reference = count.owner.take().map(|_| a[0]);
            machine.counts.release(owners_reference.into_iter());
        }
        Fixed::ZERO
    }),
    ("__IsReference", |machine, _, a| machine.is_reference(a[0], a[1]).into()),
    ("__Counted", |machine, _, a| {
        if machine.program.clean_up.is_some() {
            machine.counts.of(a[0]);
        }
        a[0]
    }),
    ("DestroyArray", |machine, _, a| {
        machine.heap.free(a[0]);
        Fixed::ZERO
    }),
    ("strlen", |machine, _, a| count(machine.text(a[0]).chars().count())),
    ("printf", |machine, host, a| printf(machine, host, a[0], &a[1..])),
    ("sprintf", |machine, _, a| sprintf(machine, a[0], a[1], &a[2..])),
    ("printfa", |machine, host, a| {
        let values = machine.elements(a[1]);
        printf(machine, host, a[0], &values)
    }),
    ("sprintfa", |machine, _, a| {
        let values = machine.elements(a[2]);
        sprintf(machine, a[0], a[1], &values)
    }),
    ("Trace", |machine, host, a| {
        let (sign, size) = (if a[0].0 < 0 { "-" } else { "" }, a[0].0.unsigned_abs());
        machine.print(host, &eco_format!("{sign}{}.{:04}\n", size / 10_000, size % 10_000));
        Fixed::ZERO
    }),
    ("TraceToBase", |machine, host, a| {
        let base = a[1].int().clamp(2, 36) as u32;
        let digits = in_base(a[0].0.div_euclid(Fixed::SCALE).into(), base, a[2].int().max(0) as usize);
        let (sign, digits) = digits.split_at(digits.starts_with('-').into());
        let (prefix, suffix) = (if base == 16 { "0x" } else { "" }, if base == 2 { "b" } else { "" });
        machine.print(host, &eco_format!("{sign}{prefix}{}{suffix}\n", digits.to_ascii_uppercase()));
        Fixed::ZERO
    }),
];

fn count(count: usize) -> Fixed {
    Fixed::from_int(count.min(MOST_ELEMENTS) as i32)
}

/// Gives the array, for the compiler's own use.
fn resize(machine: &mut Vm, _: &mut dyn Host, a: &[Fixed]) -> Fixed {
    let size = a[1].int().max(0) as usize;
    if let Some(before) = machine.array(a[0]).map(|elements| elements.len()) {
        machine.charge(size.abs_diff(before) / 8);
        machine.counts.truncate(a[0], size);
        machine.heap.edit(a[0], |elements| {
            elements.resize(size, Fixed::ZERO);
            elements.shrink_to(2 * size);
        });
    }
    a[0]
}

/// A `long`. The engine has a reference of its own to a member that is read whole, and the pool has one to a new array.
fn reference_count(machine: &mut Vm, _: &mut dyn Host, a: &[Fixed]) -> Fixed {
    Fixed(match machine.counts.by_pointer.get(&a[0]) {
        Some(count) => count.references as i32 + i32::from(machine.heap.viewed(a[0]).is_some()),
        None if machine.heap.get(a[0]).is_some() => 1,
        None => -1,
    })
}

/// The compiler adds `claim` to the script's arguments, as an index into [`Claim::ALL`].
fn push(machine: &mut Vm, array: Fixed, value: Fixed, index: usize, claim: Fixed) -> Fixed {
    let Some(size) = machine.array(array).map(|elements| elements.len()) else { return Fixed::ZERO };
    if size >= MOST_ELEMENTS {
        machine.error(eco_format!("An array cannot have more than {MOST_ELEMENTS} elements, which is the limit"));
        return Fixed::ZERO;
    }
    let index = size.min(index);
    machine.charge((size - index) / 32);
    machine.counts.insert_element(&machine.heap, array, index, value, Claim::ALL[claim.0 as usize]);
    machine.heap.edit(array, |elements| elements.insert(index, value));
    Fixed::ONE
}

fn pop(machine: &mut Vm, array: Fixed, index: usize) -> Fixed {
    let Some(size) = machine.array(array).map(|elements| elements.len()) else { return FAILED };
    if size == 0 {
        machine.error("There is nothing to pop from an empty array".into());
        return FAILED;
    }
    let index = (size - 1).min(index);
    machine.charge((size - index) / 32);
    machine.counts.remove_element(array, index);
    machine.heap.edit(array, |elements| elements.remove(index)).unwrap_or(FAILED)
}

fn printf(machine: &mut Vm, host: &mut dyn Host, format: Fixed, values: &[Fixed]) -> Fixed {
    let text = machine.format(format, values);
    machine.print(host, &text);
    Fixed::ZERO
}

fn sprintf(machine: &mut Vm, buffer: Fixed, format: Fixed, values: &[Fixed]) -> Fixed {
    let text = machine.format(format, values);
    machine.write_text(buffer, &text);
    count(text.chars().count())
}
