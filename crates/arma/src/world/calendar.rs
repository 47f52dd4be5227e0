//! The date and the time of day, which follow game time.

use tickscope_base::clock::{Nanos, to_seconds};

const LATEST_YEAR: f64 = 9999.0;

#[derive(Clone)]
pub struct Calendar {
    year: i32,
    /// Hours into `year`, at the game time `since`.
    hours: f64,
    since: Nanos,
    pub multiplier: f64,
}

impl Default for Calendar {
    fn default() -> Self {
        Self { year: 2035, hours: Self::hours_into_year([2035.0, 6.0, 24.0, 12.0, 0.0]), since: 0, multiplier: 1.0 }
    }
}

fn month_lengths(year: i32) -> [f64; 12] {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    [31, 28 + u8::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].map(f64::from)
}

fn year_hours(year: i32) -> f64 {
    24.0 * (337.0 + month_lengths(year)[1])
}

impl Calendar {
    pub fn hours_into_year([year, month, day, hour, minute]: [f64; 5]) -> f64 {
        let days: f64 = month_lengths(year as i32).iter().take((month - 1.0) as usize).sum();
        24.0 * (days + day - 1.0) + hour + minute / 60.0
    }

    /// Brings the calendar up to a game time, and then moves it by some hours.
    pub fn advance(&mut self, now: Nanos, hours: f64) {
        self.hours += to_seconds(now - self.since) * self.multiplier / 3600.0 + hours;
        self.since = now;
        (self.year, self.hours) = Self::normalised(self.year, self.hours);
    }

    pub fn set(&mut self, now: Nanos, date: [f64; 5]) {
        (self.year, self.hours) = Self::normalised(date[0].clamp(0.0, LATEST_YEAR) as i32, Self::hours_into_year(date));
        self.since = now;
    }

    pub fn hour_of_day(&self) -> f64 {
        libm::fmod(self.hours, 24.0)
    }

    pub fn date(&self) -> [f64; 5] {
        Self::date_at(self.year, self.hours)
    }

    /// Year, month, day, hour and minute.
    pub fn date_at(year: i32, hours: f64) -> [f64; 5] {
        let (year, hours) = Self::normalised(year, hours);
        // A whole minute must not round down to the one before it.
        let minutes = (hours * 60.0 + 1e-6) as u32;
        let (mut day, mut month) = (f64::from(minutes / 1440), 0);
        while month < 11 && day >= month_lengths(year)[month] {
            day -= month_lengths(year)[month];
            month += 1;
        }
        [year.into(), month as f64 + 1.0, day + 1.0, (minutes / 60 % 24).into(), (minutes % 60).into()]
    }

    /// A jump goes no further than a century, which bounds the loops.
    fn normalised(year: i32, hours: f64) -> (i32, f64) {
        let mut year = year.clamp(0, LATEST_YEAR as i32);
        let mut hours = if hours.is_nan() { 0.0 } else { hours.clamp(-876_600.0, 876_600.0) };
        while hours < 0.0 {
            year -= 1;
            hours += year_hours(year);
        }
        while hours >= year_hours(year) {
            hours -= year_hours(year);
            year += 1;
        }
        (year, hours)
    }
}
