//! Cuts the page's wasm into a core, and parts that load when they are first needed.
//!
//! A *gate* is a function that the rules give to a part. The core is all that its exports reach without passing a gate,
//! and a part is what its gates reach beyond that, constants included. Every call between modules goes through the
//! function table, where a gate's slot first holds a stub that loads its part. So any rules give a correct program, and
//! they decide only what is downloaded when.

mod emit;
mod module;
mod plan;
mod references;
mod rules;

use anyhow::Result;

use self::module::Module;
use self::plan::Plan;
use self::references::References;
use self::rules::Rules;

pub struct Pieces {
    pub core: Vec<u8>,
    /// Each with its name, in the order by which stubs ask for them.
    pub parts: Vec<(String, Vec<u8>)>,
    /// Which piece each function went to, and each gate's slot, for whoever tunes the rules.
    pub map: String,
}

/// `linked` is the linker's output with its relocations, and `bound` is what wasm-bindgen made of it, with names.
pub fn split(linked: &[u8], bound: &[u8], rules: &str) -> Result<Pieces> {
    let module = Module::read(bound)?;
    let rules = Rules::parse(rules)?;
    let plan = Plan::make(&module, &References::read(linked, &module)?, &rules)?;
    let part = |(index, name): (usize, &String)| Ok((name.clone(), emit::part(&module, &plan, index)?));
    Ok(Pieces {
        core: emit::core(&module, &plan)?,
        parts: rules.parts.iter().enumerate().map(part).collect::<Result<_>>()?,
        map: plan.describe(&module, &rules),
    })
}

pub fn part_names(rules: &str) -> Result<Vec<String>> {
    Ok(Rules::parse(rules)?.parts)
}
