//! Numbers as people read them.

use tickscope_base::clock::{MICROSECOND, MILLISECOND, Nanos, SECOND, to_seconds};

/// To three or so figures, in whichever unit suits.
pub fn duration(time: Nanos) -> String {
    match time {
        0 => "0 ms".into(),
        _ if time < 10 * MICROSECOND => format!("{:.1} µs", time as f64 / MICROSECOND as f64),
        _ if time < 100 * MICROSECOND => format!("{:.0} µs", time as f64 / MICROSECOND as f64),
        _ if time < SECOND => milliseconds(time),
        _ => seconds(time),
    }
}

pub fn milliseconds(time: Nanos) -> String {
    let decimals = usize::from(time < 100 * MILLISECOND) + usize::from(time < 10 * MILLISECOND);
    format!("{:.decimals$} ms", time as f64 / MILLISECOND as f64)
}

/// In hundredths, unless that would round it to nothing.
pub fn seconds(time: Nanos) -> String {
    if (1..5 * MILLISECOND).contains(&time) { duration(time) } else { format!("{:.2} s", to_seconds(time)) }
}

/// With commas between thousands.
pub fn count(number: u32) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// "1 script" or "2 scripts".
pub fn plural(number: u32, noun: &str) -> String {
    tickscope_base::words::counted(count(number), noun)
}

/// A CSS percentage.
pub fn share(part: u64, whole: u64) -> String {
    format!("{:.2}%", (part as f64 / whole.max(1) as f64).min(1.0) * 100.0)
}
