//! The library's declarations of the engine's types.

use ecow::{EcoString, eco_format};

use super::{Parse, Parser};
use crate::ast::{EngineClass, EngineMember, Item};

impl Parser<'_> {
    /// What follows `internal class`.
    pub(super) fn engine_class(&mut self) -> Parse<Item> {
        let name = self.word("a name")?;
        let base = if self.eat(":") { Some(self.word("a class")?) } else { None };
        let members = if self.eat(";") { None } else { Some(self.engine_members()?) };
        Ok(Item::EngineClass(EngineClass { name, base, members }))
    }

    fn engine_members(&mut self) -> Parse<Vec<EngineMember>> {
        let mut members = Vec::new();
        self.expect("{")?;
        while !self.eat("}") {
            let type_name = self.type_name()?;
            while !self.eat(";") {
                let name = self.word("a member's name")?;
                let parameters = if self.eat("(") { Some(self.parameter_names()?) } else { None };
                members.push(EngineMember { type_name: type_name.clone(), name, parameters });
                self.comma_before(";")?;
            }
        }
        Ok(members)
    }

    fn parameter_names(&mut self) -> Parse<Vec<EcoString>> {
        let mut names = Vec::new();
        while !self.eat(")") {
            let name = self.text();
            self.advance();
            names.push(if self.eat("?") { eco_format!("{name}?") } else { name.into() });
            self.comma_before(")")?;
        }
        Ok(names)
    }
}
