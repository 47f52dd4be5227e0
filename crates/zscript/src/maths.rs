//! The functions whose result depends only on their arguments, so that a constant may use them.

use std::f64::consts::PI;

use super::operator::truncated;
use tickscope_base::fixed::Fixed;

type Function = fn(&[Fixed]) -> Fixed;

/// The prelude declares each, so it is given the right number of arguments.
pub const MATHS: &[(&str, Function)] = &[
    ("Sin", |a| truncated(libm::sin(a[0].to_f64().to_radians()))),
    ("Cos", |a| truncated(libm::cos(a[0].to_f64().to_radians()))),
    ("Tan", |a| truncated(libm::tan(a[0].to_f64().to_radians()))),
    ("ArcSin", |a| truncated(libm::asin(a[0].to_f64().clamp(-1.0, 1.0)))),
    ("ArcCos", |a| truncated(libm::acos(a[0].to_f64().clamp(-1.0, 1.0)))),
    ("ArcTan", |a| truncated(libm::atan2(a[1].to_f64(), a[0].to_f64()))),
    ("DegToRad", |a| Fixed::from_f64(a[0].to_f64().to_radians())),
    ("DegtoRad", |a| Fixed::from_f64(a[0].to_f64().to_radians())),
    ("RadToDeg", |a| Fixed::from_f64(a[0].to_f64().to_degrees())),
    ("RadtoDeg", |a| Fixed::from_f64(a[0].to_f64().to_degrees())),
    ("WrapRadians", |a| wrapped(a[0], PI)),
    ("WrapDegrees", |a| wrapped(a[0], 180.0)),
    ("Sqrt", |a| if a[0].0 < 0 { Fixed::from_int(-1) } else { truncated(libm::sqrt(a[0].to_f64())) }),
    ("Pow", |a| truncated(libm::pow(a[0].to_f64(), a[1].to_f64()))),
    ("InvPow", |a| truncated(libm::pow(a[0].to_f64(), 1.0 / a[1].to_f64()))),
    ("Ln", |a| if a[0].0 > 0 { truncated(libm::log(a[0].to_f64())) } else { Fixed::ZERO }),
    ("Log10", |a| if a[0].0 > 0 { truncated(libm::log10(a[0].to_f64())) } else { Fixed::ZERO }),
    // Past 40! every bit has wrapped away.
    ("Factorial", |a| Fixed::from_int((1..=a[0].int().min(40)).fold((a[0].0 >= 0).into(), i32::wrapping_mul))),
    ("Abs", |a| Fixed(a[0].0.wrapping_abs())),
    ("Floor", |a| Fixed::from_int(a[0].0.div_euclid(Fixed::SCALE))),
    ("Ceiling", |a| Fixed::from_int(libm::ceil(a[0].to_f64()) as i32)),
    ("Round", |a| Fixed::from_int(libm::round(a[0].to_f64()) as i32)),
    ("RoundAway", |a| Fixed::from_int(a[0].int() + (a[0].0 % Fixed::SCALE).signum())),
    ("Truncate", |a| Fixed::from_int(a[0].int())),
    ("Min", |a| a.iter().copied().min().unwrap_or_default()),
    ("Max", |a| a.iter().copied().max().unwrap_or_default()),
    ("Distance", distance),
    ("LongDistance", distance),
];

fn distance(a: &[Fixed]) -> Fixed {
    let (x, y) = (a[2].to_f64() - a[0].to_f64(), a[3].to_f64() - a[1].to_f64());
    truncated(libm::sqrt(x * x + y * y))
}

fn wrapped(angle: Fixed, half_turn: f64) -> Fixed {
    let turns = libm::floor((angle.to_f64() + half_turn) / (2.0 * half_turn));
    Fixed::from_f64(angle.to_f64() - turns * 2.0 * half_turn)
}
