//! Virtual time. It is an integer, so a run is the same on every machine.

/// A moment or a duration, in nanoseconds.
pub type Nanos = u64;

pub const MICROSECOND: Nanos = 1_000;
pub const MILLISECOND: Nanos = 1_000_000;
pub const SECOND: Nanos = 1_000_000_000;

/// About 36 years. Durations are capped here so that adding a few cannot overflow.
pub const FOREVER: Nanos = 1 << 60;

pub fn to_seconds(time: Nanos) -> f64 {
    time as f64 / SECOND as f64
}

/// `count` times `unit`, to the nearest nanosecond. Negative counts and NaN give 0.
pub fn duration(count: f64, unit: Nanos) -> Nanos {
    (libm::round(count * unit as f64) as Nanos).min(FOREVER)
}

/// A script's delay, to the nearest microsecond, so that `0.1` as a 32-bit float is a tenth of a second.
pub fn delay(seconds: f32) -> Nanos {
    // Above a few seconds a float's own error passes a microsecond, so go by the digits that were typed.
    let typed = if seconds < 4.0 { f64::from(seconds) } else { seconds.to_string().parse().unwrap_or(0.0) };
    duration(typed, SECOND / MICROSECOND).saturating_mul(MICROSECOND).min(FOREVER)
}

/// Deals out frame lengths that never drift: any `fps` frames in a row add up to exactly one second.
#[derive(Clone, Debug)]
pub struct FramePacer {
    millihertz: u64,
    remainder: u64,
}

impl FramePacer {
    pub fn new(fps: f64) -> Self {
        Self { millihertz: duration(fps, 1_000).max(1), remainder: 0 }
    }

    pub fn fps(&self) -> f64 {
        self.millihertz as f64 / 1_000.0
    }

    pub fn next_length(&mut self) -> Nanos {
        let owed = SECOND * 1_000 + self.remainder;
        self.remainder = owed % self.millihertz;
        owed / self.millihertz
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_frames_is_exactly_a_second() {
        for fps in 1..=1000 {
            let mut pacer = FramePacer::new(f64::from(fps));
            pacer.next_length();
            assert_eq!((0..fps).map(|_| pacer.next_length()).sum::<Nanos>(), SECOND);
        }
    }

    #[test]
    fn delays_are_what_was_typed() {
        assert_eq!(delay(0.1), 100 * MILLISECOND);
        assert_eq!(delay(60.2), 60_200 * MILLISECOND);
        assert_eq!([delay(-1.0), delay(f32::NAN), delay(f32::INFINITY)], [0, 0, FOREVER]);
    }
}
