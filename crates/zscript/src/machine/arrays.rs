//! Arrays and strings, as a host and the prelude read and write them.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::Vm;
use super::heap::Elements;
use crate::{Host, Name};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;

impl Vm {
    /// Looks at an array without charge or complaint.
    pub fn peek(&self, array: Fixed) -> Option<&[Fixed]> {
        self.heap.get(array).map(|elements| elements.as_slice())
    }

    pub(super) fn array(&mut self, array: Fixed) -> Option<Elements> {
        let elements = self.heap.get(array).cloned();
        if elements.is_none() {
            self.not_an_array(array);
        }
        elements
    }

    pub(super) fn not_an_array(&mut self, value: Fixed) {
        if value == Fixed::ZERO {
            return self.error("This array or object is null".into());
        }
        let message = eco_format!("{value} is not an array or an object, or it has been destroyed");
        match self.program.clean_up {
            Some(_) => self.complain(
                message,
                "An `int` or `untyped` variable does not keep an object alive. One of its class does.",
            ),
            None => self.error(message),
        }
    }

    pub fn elements(&mut self, array: Fixed) -> Vec<Fixed> {
        let elements = self.array(array).map_or_else(Vec::new, |elements| elements.to_vec());
        self.charge(elements.len() / 8);
        elements
    }

    /// It is freed once no script can reach it.
    pub fn new_array(&mut self, items: &[Fixed]) -> Fixed {
        self.charge(items.len() / 8);
        self.heap.add(Rc::new(items.to_vec()))
    }

    /// What a member such as `Screen->D` gives when it is read whole. Its elements are read and written by the host.
    pub fn view_of(&mut self, object: Fixed, name: Name, items: Vec<Fixed>) -> Fixed {
        let view = self.heap.view((object, name));
        self.heap.edit(view, |elements| *elements = items);
        view
    }

    /// The prelude's functions read the heap, so the views among their arguments are first brought up to date.
    pub(super) fn refresh_views(&mut self, host: &mut dyn Host, arguments: &[Fixed], needs_elements: bool) {
        for &view in arguments {
            let Some((object, name)) = self.heap.viewed(view) else { continue };
            match host.length(object, name) {
                None => self.heap.free(view),
                Some(_) if needs_elements => _ = host.get(self, Some(object), name, None),
                Some(length) => _ = self.heap.edit(view, |elements| elements.resize(length, Fixed::ZERO)),
            }
        }
    }

    /// A string's characters, up to its first zero.
    pub fn text(&mut self, string: Fixed) -> EcoString {
        let elements = self.array(string).unwrap_or_default();
        let text: EcoString = elements.iter().take_while(|code| code.int() != 0).map(|&code| character(code)).collect();
        self.charge(text.len());
        text
    }

    /// The buffer grows if it has to.
    pub fn write_text(&mut self, buffer: Fixed, text: &str) {
        self.charge(text.len());
        let codes = text.chars().take(limits::LENGTH - 1).chain(['\0']).map(|code| Fixed::from_int(code as i32));
        let written = self.heap.edit(buffer, |elements| {
            for (index, code) in codes.enumerate() {
                match elements.get_mut(index) {
                    Some(element) => *element = code,
                    None => elements.push(code),
                }
            }
        });
        if written.is_none() {
            self.not_an_array(buffer);
        }
    }
}

pub(super) fn character(code: Fixed) -> char {
    char::from_u32(code.int() as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
