//! A compiled program.

use ecow::EcoString;

use crate::source::Span;

#[derive(Debug, Default)]
pub struct Program {
    /// In source order.
    pub scripts: Vec<ScriptDecl>,
    /// Every member, host function and host global that the program uses.
    pub names: Vec<EcoString>,
    /// The person's global variables.
    pub globals: Vec<GlobalDecl>,
}

#[derive(Clone, Debug)]
pub struct ScriptDecl {
    pub name: EcoString,
    pub kind: ScriptType,
    pub span: Span,
    pub parameters: Vec<EcoString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum ScriptType {
    Global,
    Hero,
    Dmap,
    Screen,
    Ffc,
    Combo,
    Item,
    ItemSprite,
    Npc,
    EWeapon,
    LWeapon,
    Generic,
}

#[derive(Clone, Debug)]
pub struct GlobalDecl {
    pub name: EcoString,
    pub is_array: bool,
}
