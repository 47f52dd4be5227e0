//! Arithmetic on 32-bit floats. Angles are in degrees.

use crate::command::{Command, binary, maths, nular, unary};
use crate::data::types::*;
use crate::{Fault, Outcome, Runtime, Value};
use tickscope_base::diagnostic::Severity;
use tickscope_base::random::Random;

pub const COMMANDS: &[Command] = &[
    binary(NUMBER, "+", NUMBER, |_, a, b| Ok((a.number()? + b.number()?).into())),
    binary(NUMBER, "-", NUMBER, |_, a, b| Ok((a.number()? - b.number()?).into())),
    binary(NUMBER, "*", NUMBER, |_, a, b| Ok((a.number()? * b.number()?).into())),
    binary(NUMBER, "/", NUMBER, |rt, a, b| divide(rt, a, b, |a, b| a / b)),
    binary(NUMBER, "%", NUMBER, |rt, a, b| divide(rt, a, b, remainder)),
    binary(NUMBER, "mod", NUMBER, |rt, a, b| divide(rt, a, b, remainder)),
    binary(NUMBER, "^", NUMBER, |_, a, b| Ok(libm::pow(a.number()?.into(), b.number()?.into()).into())),
    binary(NUMBER, "min", NUMBER, |_, a, b| Ok(if a.number()? < b.number()? { a } else { b })),
    binary(NUMBER, "max", NUMBER, |_, a, b| Ok(if a.number()? > b.number()? { a } else { b })),
    binary(NUMBER, "<", NUMBER, |_, a, b| Ok((a.number()? < b.number()?).into())),
    binary(NUMBER, ">", NUMBER, |_, a, b| Ok((a.number()? > b.number()?).into())),
    binary(NUMBER, "<=", NUMBER, |_, a, b| Ok((a.number()? <= b.number()?).into())),
    binary(NUMBER, ">=", NUMBER, |_, a, b| Ok((a.number()? >= b.number()?).into())),
    binary(NUMBER, "atan2", NUMBER, |_, a, b| {
        Ok(libm::atan2(a.number()?.into(), b.number()?.into()).to_degrees().into())
    }),
    maths("+", |x| x),
    maths("-", |x| -x),
    maths("abs", f32::abs),
    maths("floor", libm::floorf),
    maths("ceil", libm::ceilf),
    maths("round", |x| libm::floor(f64::from(x) + 0.5) as f32),
    maths("sqrt", libm::sqrtf),
    maths("exp", |x| libm::exp(x.into()) as f32),
    maths("ln", |x| libm::log(x.into()) as f32),
    maths("log", |x| libm::log10(x.into()) as f32),
    maths("sin", |x| libm::sin(x.to_radians().into()) as f32),
    maths("cos", |x| libm::cos(x.to_radians().into()) as f32),
    maths("tan", |x| libm::tan(x.to_radians().into()) as f32),
    maths("asin", |x| libm::asin(x.into()).to_degrees() as f32),
    maths("acos", |x| libm::acos(x.into()).to_degrees() as f32),
    maths("atan", |x| libm::atan(x.into()).to_degrees() as f32),
    maths("tg", |x| libm::tan(x.to_radians().into()) as f32),
    maths("atg", |x| libm::atan(x.into()).to_degrees() as f32),
    maths("deg", f32::to_degrees),
    maths("rad", f32::to_radians),
    nular("pi", |_| Ok(std::f32::consts::PI.into())),
    unary("finite", NUMBER, |_, x| Ok(x.number()?.is_finite().into())),
    unary("random", NUMBER, |rt, most| Ok((rt.random.unit() * most.number()?).into())),
    unary("random", ARRAY, bell_random),
    binary(NUMBER, "random", NUMBER, |_, seed, most| Ok((seeded(seed, 0, 0)? * most.number()?).into())),
    binary(NUMBER, "random", ARRAY, noise),
    unary("linearConversion", ARRAY, linear_conversion),
];

/// `a % b`, with the sign of `a`.
#[inline(always)]
pub fn remainder(a: f32, b: f32) -> f32 {
    // Scripts mostly divide whole numbers. Adding 2^23 leaves such a one in a float's low bits.
    const SHIFT: f32 = 8_388_608.0;
    let whole = |number: f32| {
        let bits = (number + SHIFT).to_bits();
        (number.to_bits() < SHIFT.to_bits() && f32::from_bits(bits) - SHIFT == number).then(|| bits - SHIFT.to_bits())
    };
    match (whole(a), whole(b)) {
        (Some(a), Some(b @ 1..)) => (a % b) as i32 as f32,
        _ => fractional_remainder(a, b),
    }
}

#[inline(never)]
fn fractional_remainder(a: f32, b: f32) -> f32 {
    let (a_wide, b_wide) = (f64::from(a), f64::from(b));
    let quotient = a_wide / b_wide;
    // Below 2^24, a double holds the whole quotient's product with `b` exactly.
    if a >= 0.0 && b > 0.0 && b < f32::INFINITY && quotient < 16_777_216.0 {
        (a_wide - f64::from(quotient as i32) * b_wide) as f32
    } else {
        libm::fmodf(a, b)
    }
}

/// Dividing by zero is the one error that lets the script go on.
fn divide(rt: &mut Runtime, a: Value, b: Value, operation: fn(f32, f32) -> f32) -> Outcome {
    if b.number()? == 0.0 {
        rt.report(Severity::Error, Fault::new("Zero Divisor").with_hint("The result is 0, and the script goes on."));
        return Ok(0_u32.into());
    }
    Ok(operation(a.number()?, b.number()?).into())
}

/// The mean of four draws, with each half stretched to its side of the middle.
fn bell_random(rt: &mut Runtime, list: Value) -> Outcome {
    let [least, middle, most] = rt.heap.arguments(list, 3)?;
    let offset = (0..4).map(|_| rt.random.unit()).sum::<f32>() / 2.0 - 1.0;
    let reach = if offset < 0.0 { middle.number()? - least.number()? } else { most.number()? - middle.number()? };
    Ok((middle.number()? + offset * reach).into())
}

/// From 0 to 1, and always the same for one seed and cell. A seed's fraction is dropped.
fn seeded(seed: Value, column: i32, row: i32) -> Outcome<f32> {
    let bits = |whole: i32| u64::from(whole as u32);
    let state = (bits(seed.number()? as i32) << 32 | bits(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Ok(Random::new(state ^ state >> 29, bits(row)).unit())
}

/// A texture of seeded values at whole positions, blended between them.
fn noise(rt: &mut Runtime, seed: Value, position: Value) -> Outcome {
    let [x, y] = rt.heap.arguments(position, 2)?;
    let (x, y) = (x.number()?, y.number()?);
    let (left, top) = (libm::floorf(x), libm::floorf(y));
    let along = |row: f32| -> Outcome<f32> {
        let (start, end) = (seeded(seed, left as i32, row as i32)?, seeded(seed, (left + 1.0) as i32, row as i32)?);
        Ok(start + (x - left) * (end - start))
    };
    let (start, end) = (along(top)?, along(top + 1.0)?);
    Ok((start + (y - top) * (end - start)).into())
}

/// How far `value` is on the way from `start` to `end`.
pub fn progress(start: Value, end: Value, value: Value, clip: Value) -> Outcome<f32> {
    let width = end.number()? - start.number()?;
    let share = if width == 0.0 { 0.0 } else { (value.number()? - start.number()?) / width };
    Ok(if clip.or(false).boolean()? { share.clamp(0.0, 1.0) } else { share })
}

fn linear_conversion(rt: &mut Runtime, list: Value) -> Outcome {
    let [from_start, from_end, value, to_start, to_end, clip] = rt.heap.arguments(list, 5)?;
    let share = progress(from_start, from_end, value, clip)?;
    Ok((to_start.number()? + share * (to_end.number()? - to_start.number()?)).into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_short_cut_gives_the_exact_remainder() {
        let edges = [0.0, -0.0, 0.1, 1.0, 3.0, -7.0, 16_777_215.0, 16_777_216.0, 1e-45, f32::MAX, f32::INFINITY];
        let scattered = (0..400_u32).map(|n| f32::from_bits(0x3800_0000 + (n.wrapping_mul(2_654_435_761) >> 3)));
        let numbers: Vec<f32> = scattered.chain(edges).collect();
        for (a, b) in numbers.iter().flat_map(|&a| numbers.iter().flat_map(move |&b| [(a, b), (a.round() * b, b)])) {
            let (found, exact) = (super::remainder(a, b), libm::fmodf(a, b));
            assert!(found.to_bits() == exact.to_bits() || (found.is_nan() && exact.is_nan()), "{a} % {b}");
        }
    }
}
