//! Variable names, interned without regard to case.

use ecow::EcoString;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol(pub(super) u32);

impl Symbol {
    pub const THIS: Self = Self(0);
    pub const X: Self = Self(1);
    pub const Y: Self = Self(2);
    pub const FOR_EACH_INDEX: Self = Self(3);
    pub const EXCEPTION: Self = Self(4);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Symbols {
    names: Vec<EcoString>,
    by_name: FxHashMap<EcoString, Symbol>,
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols = Self { names: Vec::new(), by_name: FxHashMap::default() };
        for name in ["_this", "_x", "_y", "_forEachIndex", "_exception"] {
            symbols.add(name);
        }
        symbols
    }
}

impl Symbols {
    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.by_name.get(&EcoString::from(name).to_ascii_lowercase()).copied()
    }

    /// For a name that [`Symbols::find`] does not know.
    pub fn add(&mut self, name: &str) -> Symbol {
        let (symbol, name) = (Symbol(self.names.len() as u32), EcoString::from(name));
        self.by_name.insert(name.to_ascii_lowercase(), symbol);
        self.names.push(name);
        symbol
    }

    /// As it was first spelled.
    pub fn name(&self, symbol: Symbol) -> &EcoString {
        &self.names[symbol.index()]
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.names.len() as u32).map(Symbol)
    }
}
