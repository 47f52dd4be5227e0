//! The short cut that the instruction loop takes for an operator on two numbers.

use crate::Value;
use crate::bytecode::Arithmetic;
use crate::commands::remainder;

impl Arithmetic {
    /// Nothing for other operands, a zero divisor or two origins to join, which the command itself sees to.
    #[inline(always)]
    pub(super) fn apply(self, left: Value, right: Value) -> Option<Value> {
        let (Some(a), Some(b)) = (left.as_number(), right.as_number()) else { return None };
        let result = match self {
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
        };
        if !left.may_have_origin() && !right.may_have_origin() {
            return Some(result);
        }
        match (left.origin(), right.origin()) {
            (Some(left), Some(right)) if left != right && result.can_have_origin() => None,
            (left, right) => Some(result.with_origin(left.or(right))),
        }
    }
}
