//! Fixed-point arithmetic, the same whether the compiler folds it or the machine runs it.

use tickscope_base::fixed::Fixed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    SameTruth,
    OtherTruth,
    /// The size of the difference.
    Apart,
    /// These work on whole numbers, or on all 32 bits when `long` is true.
    Power {
        long: bool,
    },
    Bits {
        operation: Bits,
        long: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bits {
    And,
    AndNot,
    Or,
    Xor,
    Left,
    Right,
}

impl Operator {
    pub fn divides_by_zero(self, right: Fixed) -> bool {
        right.0 == 0 && matches!(self, Self::Divide | Self::Remainder)
    }

    pub fn apply(self, left: Fixed, right: Fixed) -> Fixed {
        const SCALE: i64 = Fixed::SCALE as i64;
        let (a, b) = (left.0, right.0);
        match self {
            Self::Add => Fixed(a.wrapping_add(b)),
            Self::Subtract => Fixed(a.wrapping_sub(b)),
            Self::Multiply => Fixed((i64::from(a) * i64::from(b) / SCALE) as i32),
            Self::Divide if b == 0 => Fixed(if a < 0 { -i32::MAX } else { i32::MAX }),
            Self::Divide => Fixed((i64::from(a) * SCALE / i64::from(b)) as i32),
            Self::Remainder => Fixed(a.checked_rem(b).unwrap_or(0)),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::SameTruth => ((a == 0) == (b == 0)).into(),
            Self::OtherTruth => ((a == 0) != (b == 0)).into(),
            Self::Apart => Fixed(a.saturating_sub(b).saturating_abs()),
            Self::Power { long: true } => from_raw(libm::pow(a.into(), b.into())),
            Self::Power { long: false } => truncated(libm::pow(left.to_f64(), right.to_f64())),
            Self::Bits { operation, long: true } => Fixed(operation.apply(a, b, right.int())),
            Self::Bits { operation, long: false } => {
                Fixed::from_int(operation.apply(left.int(), right.int(), right.int()))
            }
        }
    }
}

impl Bits {
    fn apply(self, a: i32, b: i32, places: i32) -> i32 {
        match self {
            Self::And => a & b,
            Self::AndNot => a & !b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Left => a.wrapping_shl(places as u32),
            Self::Right => a.wrapping_shr(places as u32),
        }
    }
}

/// Cuts a result to four decimals. The nudge keeps an exact one, such as the sine of 30°, from falling just short.
pub fn truncated(number: f64) -> Fixed {
    from_raw(number * f64::from(Fixed::SCALE) + 1e-6f64.copysign(number))
}

/// What does not fit becomes the least number, as in the game.
fn from_raw(raw: f64) -> Fixed {
    Fixed(if raw.abs() < 2_147_483_648.0 { raw as i32 } else { i32::MIN })
}
