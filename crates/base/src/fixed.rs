//! ZScript's one kind of value.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A 32-bit integer that counts ten-thousandths. A `long`, an array and an object are the raw integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fixed(pub i32);

impl Fixed {
    pub const SCALE: i32 = 10_000;
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(Self::SCALE);

    pub const fn from_int(whole: i32) -> Self {
        Self(whole.wrapping_mul(Self::SCALE))
    }

    /// Without its fraction.
    pub const fn int(self) -> i32 {
        self.0 / Self::SCALE
    }

    pub fn from_f64(number: f64) -> Self {
        Self(libm::round(number * f64::from(Self::SCALE)) as i32)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::SCALE)
    }

    pub const fn is_true(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Fixed {
    fn from(truth: bool) -> Self {
        Self::from_int(truth.into())
    }
}

/// With decimals only where there are some, as `%d` prints.
impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let text = format!("{sign}{}.{:04}", size / 10_000, size % 10_000);
        formatter.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
