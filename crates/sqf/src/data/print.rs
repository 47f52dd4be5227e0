//! Values as text, the way the game prints them.

use std::fmt::Write;

use super::{Heap, Key, Type, Value, check_length};
use crate::{Outcome, steps};

/// Whether a string on its own is quoted. Strings inside an array always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// As `str` prints.
    Always,
    /// As `format` prints.
    Nested,
}

impl Heap {
    pub fn print(&mut self, value: Value, quotes: Quotes) -> Outcome<String> {
        let mut text = String::new();
        self.write(&mut text, value, quotes)?;
        Ok(text)
    }

    /// Appends to `out`, and fails as soon as that passes the length limit.
    #[inline(always)]
    pub fn write(&mut self, out: &mut String, value: Value, quotes: Quotes) -> Outcome<()> {
        match self.as_text(value) {
            Some(text) if quotes == Quotes::Nested => append(out, text),
            _ if value.is(Type::Array) || value.is(Type::HashMap) => attempt!(self.write_container(out, value)),
            _ => self.write_counted(out, value),
        }
        check_length(out.len())
    }

    fn write_counted(&mut self, out: &mut String, value: Value) {
        match (value.as_number(), self.decimals) {
            (Some(number), None) => {
                self.steps += steps::PRINTED_NUMBER;
                write_number(out, number);
            }
            (Some(number), Some(decimals)) => {
                self.steps += steps::FIXED_NUMBER;
                write_fixed(out, number, decimals);
            }
            (None, _) => self.write_single(out, value),
        }
    }

    fn write_container(&mut self, out: &mut String, container: Value) -> Outcome<()> {
        let mut open = vec![(container, 0)];
        out.push('[');
        while let Some((container, position)) = open.last_mut() {
            let is_map = container.is(Type::HashMap);
            let (key, item) = if is_map {
                self[container.map()?].get_index(*position).map(|(key, value)| (key, *value)).unzip()
            } else {
                (None, self.items(*container)?.get(*position).copied())
            };
            if *position > 0 {
                out.push_str(match (is_map, item.is_some()) {
                    (true, true) => "],",
                    (true, false) => "]",
                    (false, true) => ",",
                    (false, false) => "",
                });
            }
            *position += 1;
            if let Some(key) = key {
                out.push('[');
                self.write_key(out, key);
                out.push(',');
            }
            match item {
                Some(item) if item.is(Type::Array) || item.is(Type::HashMap) => {
                    out.push('[');
                    open.push((item, 0));
                }
                Some(item) => self.write_counted(out, item),
                None => {
                    out.push(']');
                    open.pop();
                }
            }
            check_length(out.len())?;
            self.pay(1)?;
        }
        Ok(())
    }

    pub(super) fn write_key(&self, out: &mut String, key: &Key) {
        match key {
            Key::Plain(value) => self.write_single(out, *value),
            Key::String(text) => write_quoted(out, text),
            Key::Code(text) => out.extend(["{", text, "}"]),
            Key::Array(keys) => {
                out.push('[');
                for (index, key) in keys.iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    self.write_key(out, key);
                }
                out.push(']');
            }
        }
    }

    pub(super) fn write_single(&self, out: &mut String, value: Value) {
        match value.kind() {
            Type::Number => match self.decimals {
                None => write_number(out, f32::from_bits(value.id())),
                Some(decimals) => write_fixed(out, f32::from_bits(value.id()), decimals),
            },
            Type::Nil if value == Value::VACANT => out.push_str("<null>"),
            Type::Bool => out.push_str(if value == Value::TRUE { "true" } else { "false" }),
            Type::String => write_quoted(out, &self.strings[value.id()]),
            Type::Text => out.push_str(&self.strings[value.id()]),
            Type::Code => out.extend(["{", self.chunk(value).text_of(value), "}"]),
            kind => out.push_str(self.handles.label(value).map_or(null_label(kind), |label| label)),
        }
    }
}

fn null_label(kind: Type) -> &'static str {
    match kind {
        Type::Nil | Type::Unknown => "any",
        Type::Object => "<NULL-object>",
        Type::Group => "<NULL-group>",
        Type::Script => "<NULL-script>",
        Type::Side => "UNKNOWN",
        Type::Config => "",
        Type::Control => "No control",
        Type::Display => "No display",
        Type::Location => "No location",
        Type::Task => "No task",
        Type::DiaryRecord => "No diary record",
        _ => kind.label(),
    }
}

pub(super) fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for piece in text.split_inclusive('"') {
        out.push_str(piece);
        out.push_str(if piece.ends_with('"') { "\"" } else { "" });
    }
    out.push('"');
}

/// Six significant digits, and three in an exponent.
#[inline(always)]
pub fn write_number(out: &mut String, number: f32) {
    let whole = number as u32;
    if whole < 1_000_000 && (whole as f32).to_bits() == number.to_bits() {
        write_whole(out, whole);
    } else {
        write_any_number(out, number);
    }
}

#[inline(never)]
fn write_any_number(out: &mut String, number: f32) {
    // The sign of a NaN differs between machines, so it is never shown.
    if number.is_nan() {
        return out.push_str("-1.#IND");
    }
    if number.is_sign_negative() {
        out.push('-');
    }
    let size = number.abs();
    if size < 1e6 && (size as u32) as f32 == size {
        return write_whole(out, size as u32);
    }
    if size.is_infinite() {
        return out.push_str("1.#INF");
    }
    let mut exponent = libm::floor(libm::log10(size.into())) as i32;
    let mut digits = libm::round(f64::from(size) * libm::pow(10.0, (5 - exponent).into())) as u32;
    if digits >= 1_000_000 {
        (digits, exponent) = (digits / 10, exponent + 1);
    }
    let scientific = !(-4..6).contains(&exponent);
    let decimals = if scientific { 5 } else { (5 - exponent) as u32 };
    let (whole, fraction) = (digits / 10_u32.pow(decimals), digits % 10_u32.pow(decimals));
    write_whole(out, whole);
    if fraction > 0 {
        let _ = write!(out, ".{fraction:0width$}", width = decimals as usize);
        out.truncate(out.trim_end_matches('0').len());
    }
    if scientific {
        let _ = write!(out, "e{exponent:+04}");
    }
}

/// With this many decimals, and never an exponent.
pub fn write_fixed(out: &mut String, number: f32, decimals: u8) {
    if !number.is_finite() {
        return write_number(out, number);
    }
    // The game rounds an exact half away from zero, and Rust to the even digit.
    let number = f64::from(number);
    let is_half = libm::fmod(number.abs() * f64::from(2_u32 << decimals), 2.0) == 1.0;
    let nudge = if is_half { libm::pow(0.1, decimals.into()).copysign(number) / 4.0 } else { -0.0 };
    let _ = write!(out, "{:.*}", usize::from(decimals), number + nudge);
}

/// Most pieces are a separator or a digit, for which a call to copy memory costs more than the copy.
#[inline(always)]
pub fn append(out: &mut String, piece: &str) {
    match *piece.as_bytes() {
        [] => {}
        [letter] if letter.is_ascii() => out.push(letter.into()),
        _ => out.push_str(piece),
    }
}

fn write_whole(out: &mut String, whole: u32) {
    append(out, itoa::Buffer::new().format(whole));
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_print_as_in_the_game() {
        let cases = [
            (0.0, "0"),
            (-12.5, "-12.5"),
            (999_999.0, "999999"),
            (999_999.5, "1e+006"),
            (1_234_567.0, "1.23457e+006"),
            (0.0001, "0.0001"),
            (0.000_012_5, "1.25e-005"),
            (0.01, "0.01"),
            (100.25, "100.25"),
            (f32::MAX, "3.40282e+038"),
            (f32::NEG_INFINITY, "-1.#INF"),
        ];
        for (number, expected) in cases {
            let mut text = String::new();
            super::write_number(&mut text, number);
            assert_eq!(text, expected);
        }
    }
}
