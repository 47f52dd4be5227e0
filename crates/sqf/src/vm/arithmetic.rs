//! The short cut that the instruction loop takes for an operator on two numbers.

use crate::Value;
use crate::bytecode::Arithmetic;
use crate::commands::remainder;

impl Arithmetic {
    /// Nothing for other operands, a zero divisor or two origins to join, which the command itself sees to.
    #[inline(always)]
    pub(super) fn apply(self, left: Value, right: Value) -> Option<Value> {
        match (left.as_plain_number(), right.as_plain_number()) {
            (Some(a), Some(b)) => self.of(a, b),
            _ => self.apply_to_marked(left, right),
        }
    }

    /// The same with a literal on the right. The result has the origin of the left, if that has one.
    #[inline(always)]
    pub(super) fn with_number(self, left: Value, right: f32) -> Option<Value> {
        Some(self.of(left.as_number()?, right)?.marked_like(left))
    }

    #[inline(never)]
    fn apply_to_marked(self, left: Value, right: Value) -> Option<Value> {
        let result = self.of(left.as_number()?, right.as_number()?)?;
        match (left.origin(), right.origin()) {
            // A comparison nearly always goes to a branch, so its origins are not worth joining.
            (Some(left), Some(right)) if left != right && result.as_boolean().is_none() => None,
            (left, right) => Some(result.with_origin(left.or(right))),
        }
    }

    #[inline(always)]
    fn of(self, a: f32, b: f32) -> Option<Value> {
        Some(match self {
            Self::Add => Value::from(a + b),
            Self::Subtract => Value::from(a - b),
            Self::Multiply => Value::from(a * b),
            Self::Divide | Self::Remainder if b == 0.0 => return None,
            Self::Divide => Value::from(a / b),
            Self::Remainder => Value::from(remainder(a, b)),
            Self::Less => Value::from(a < b),
            Self::Greater => Value::from(a > b),
            Self::AtMost => Value::from(a <= b),
            Self::AtLeast => Value::from(a >= b),
            Self::Equal => Value::from(a == b),
            Self::Unequal => Value::from(a != b),
        })
    }
}
