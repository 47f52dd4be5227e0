//! The formats of `printf` and `sprintf`.

use ecow::eco_format;

use super::Vm;
use super::arrays::character;
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;

const MOST_DIGITS: usize = 99;

impl Vm {
    pub(super) fn format(&mut self, format: Fixed, values: &[Fixed]) -> String {
        let format = self.text(format);
        let (mut text, mut rest, mut values) = (String::new(), format.as_str(), values.iter());
        while let Some((before, after)) = rest.split_once('%') {
            text.push_str(before);
            let unpadded = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = after[..after.len() - unpadded.len()].parse().unwrap_or(0);
            let (is_array, unpadded) = unpadded.strip_prefix('a').map_or((false, unpadded), |rest| (true, rest));
            let Some(letter) = unpadded.chars().next().filter(|letter| "dipflscxXbB".contains(*letter)) else {
                text.push('%');
                rest = after.strip_prefix('%').unwrap_or(after);
                continue;
            };
            rest = &unpadded[1..];
            let Some(&value) = values.next() else {
                self.error(eco_format!("The format has a `%{letter}` with no value left for it"));
                continue;
            };
            let items = if is_array { self.elements(value) } else { vec![value] };
            text.push_str(if is_array { "{ " } else { "" });
            for (index, item) in items.into_iter().enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                text.push_str(&self.formatted(letter, digits, item));
                if text.len() > limits::LENGTH {
                    self.error(eco_format!("A string cannot be longer than {}, which is the limit", limits::LENGTH));
                    self.charge(text.len());
                    return String::new();
                }
            }
            text.push_str(if is_array { " }" } else { "" });
        }
        text + rest
    }

    fn formatted(&mut self, letter: char, digits: usize, value: Fixed) -> String {
        self.charge(16);
        let whole = i64::from(value.int());
        match letter {
            's' => self.text(value).to_string(),
            'c' => character(value).into(),
            'i' | 'p' => in_base(whole, 10, digits),
            'l' => in_base(value.0.into(), 10, digits),
            'x' => in_base(whole, 16, digits),
            'X' => in_base(whole, 16, digits).to_ascii_uppercase(),
            'b' => in_base(whole, 2, digits),
            'B' => in_base((value.0 as u32).into(), 2, digits),
            _ => {
                let plain = value.to_string();
                let fraction = plain.find('.').map_or(if letter == 'f' { ".0" } else { "" }, |point| &plain[point..]);
                String::from(if value.0 < 0 { "-" } else { "" }) + &in_base(whole.abs(), 10, digits) + fraction
            }
        }
    }
}

/// With zeros in front, up to `least_digits`.
pub fn in_base(number: i64, base: u32, least_digits: usize) -> String {
    let (mut digits, mut rest) = (String::new(), number.unsigned_abs() as u32);
    while rest > 0 || digits.len() < least_digits.clamp(1, MOST_DIGITS) {
        digits.insert(0, char::from_digit(rest % base, base).unwrap_or('0'));
        rest /= base;
    }
    if number < 0 {
        digits.insert(0, '-');
    }
    digits
}
