//! The start of a value's text, for a watch. Unlike printing, it costs the script nothing.

use super::{Heap, Type, Value, write_number};
use tickscope_base::limits::clipped;
use tickscope_base::observation::{SHOWN_BYTES, Shown};

impl Heap {
    pub fn shown(&self, value: Value) -> Shown {
        let mut text = String::new();
        self.write_start(&mut text, value);
        if text.len() > SHOWN_BYTES {
            text.truncate(text.floor_char_boundary(SHOWN_BYTES));
            text.push('…');
            if let Some(items) = self.as_items(value) {
                text += &format!(" ({} elements)", items.len());
            }
        }
        Shown { text: text.into(), number: value.as_number().map(f64::from) }
    }

    /// Each level writes a bracket, so the length of the text bounds the recursion.
    fn write_start(&self, out: &mut String, value: Value) {
        let start = |text: &str| clipped(text, SHOWN_BYTES + 4).to_owned();
        match value.kind() {
            Type::Number => write_number(out, f32::from_bits(value.id())),
            Type::Nil if value != Value::VACANT => out.push_str("nil"),
            Type::String => super::print::write_quoted(out, &start(&self.strings[value.id()])),
            Type::Text => out.push_str(&start(&self.strings[value.id()])),
            Type::Code => out.extend(["{", &start(self.chunk(value).text_of(value)), "}"]),
            Type::Array | Type::HashMap => {
                let map = value.is(Type::HashMap).then(|| value.map().ok()).flatten();
                let entries = map.into_iter().flat_map(|map| &self[map]).map(|(key, item)| (Some(key), item));
                let items = self.as_items(value).unwrap_or(&[]).iter().map(|item| (None, item));
                out.push('[');
                for (index, (key, item)) in items.chain(entries).enumerate() {
                    if out.len() > SHOWN_BYTES {
                        break;
                    }
                    out.push_str(if index > 0 { "," } else { "" });
                    if let Some(key) = key {
                        out.push('[');
                        self.write_key(out, key);
                        out.push(',');
                    }
                    self.write_start(out, *item);
                    out.push_str(if key.is_some() { "]" } else { "" });
                }
                out.push(']');
            }
            _ => self.write_single(out, value),
        }
    }
}
