//! Round times to mark, and how they are written.

use ecow::{EcoString, eco_format};

use tickscope_analysis::insight::timeline::Stretch;
use tickscope_base::clock::{MICROSECOND, MILLISECOND, Nanos, SECOND};

const TICK_PIXELS: f64 = 96.0;

/// At 1, 2 or 5 times a power of ten, from the last one before the stretch.
pub fn ticks(shown: Stretch, width: f32) -> impl Iterator<Item = (Nanos, EcoString)> {
    let least = ((shown.length as f64 * TICK_PIXELS / f64::from(width.max(1.0))) as Nanos).max(1);
    let power = Nanos::pow(10, least.ilog10());
    let step = [1, 2, 5].map(|times| times * power).into_iter().find(|&step| step >= least).unwrap_or(10 * power);
    (shown.start / step..=shown.end() / step).map(move |count| (count * step, written(count * step, shown.end(), step)))
}

/// To three figures.
pub fn duration(time: Nanos) -> EcoString {
    written(time, time, (time / 100).max(1))
}

/// In the unit that suits `size`, with enough decimals to show `precision`.
fn written(time: Nanos, size: Nanos, precision: Nanos) -> EcoString {
    let (unit, name) = match size {
        SECOND.. => (SECOND, "s"),
        MILLISECOND.. => (MILLISECOND, "ms"),
        _ => (MICROSECOND, "µs"),
    };
    let decimals = unit.ilog10().saturating_sub(precision.ilog10()) as usize;
    eco_format!("{:.decimals$} {name}", time as f64 / unit as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_tell_each_other_apart() {
        let labels = |start, length| ticks(Stretch { start, length }, 200.0).map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(labels(0, 10 * SECOND), ["0 s", "5 s", "10 s"]);
        assert_eq!(labels(61 * SECOND + 500, 4 * MICROSECOND), ["61.000000 s", "61.000002 s", "61.000004 s"]);
        assert_eq!([duration(500 * MILLISECOND), duration(1_234)], ["500 ms", "1.23 µs"]);
    }
}
