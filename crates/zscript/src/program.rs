//! A compiled program.

use std::rc::Rc;

use ecow::EcoString;

use super::Name;
use super::operator::Operator;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

#[derive(Debug, Default)]
pub struct Program {
    /// In source order.
    pub scripts: Vec<ScriptDecl>,
    /// Every member, host function and host global that the program uses.
    pub names: Vec<EcoString>,
    /// The person's global variables.
    pub globals: Vec<Named>,
    pub(super) code: Vec<Op>,
    /// The place of each instruction. The library's have none.
    pub(super) spans: Vec<Option<Span>>,
    /// The address of each store to one of the person's locals or instance variables, in order.
    pub(super) named_stores: Vec<(u32, Named)>,
    pub(super) routines: Vec<Routine>,
    /// The routine that each script starts in.
    pub(super) entries: Vec<u32>,
    pub(super) initializer: u32,
    /// The routine that calls the destructors that are due as a script waits. Absent if references are not counted.
    pub(super) clean_up: Option<u32>,
    /// The slot of each of `globals`. The library's variables have the others.
    pub(super) watched_slots: Vec<u32>,
    pub(super) global_slots: u32,
    pub(super) strings: Vec<Rc<Vec<Fixed>>>,
}

#[derive(Clone, Debug)]
pub struct ScriptDecl {
    pub name: EcoString,
    pub kind: ScriptType,
    pub span: Span,
    pub parameters: Vec<EcoString>,
    /// The number in its `@InitScript` annotation. The lowest runs first.
    pub init_weight: Option<Fixed>,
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
    Subscreen,
}

/// A variable, as a watch shows it.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: EcoString,
    /// It is declared as an array or an object. Nothing else tells a pointer from a small number.
    pub is_array: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Routine {
    pub start: u32,
    pub parameters: u32,
    /// Parameters included.
    pub locals: u32,
}

/// An instruction for a stack machine. A store leaves its value on the stack.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Push(Fixed),
    Pop,
    /// Repeats this many values from the top.
    Copy(u8),
    /// Removes this many values from under the top one.
    Slide(u8),
    Load(Place),
    Store(Place),
    Binary(Operator),
    Jump(u32),
    /// Pops a value, and jumps if its truth is the given one.
    JumpIf(bool, u32),
    Call(u32),
    Return,
    /// Makes an array from one of the program's strings.
    String(u32),
    /// Makes an array from this many values.
    Array(u32),
    Maths {
        function: u8,
        count: u16,
    },
    Native {
        function: u8,
        count: u16,
    },
    Host {
        name: Name,
        on_object: bool,
        count: u16,
    },
    /// Comes before a store that may make a reference, or overwrite one.
    Hold(Place, Claim),
    /// An element of the new array on the stack may be a reference.
    HoldElement(u32, Claim),
    /// The locals from this slot on go out of scope.
    ReleaseLocals(u32),
    /// Puts the value on the stack in the autorelease pool.
    Autorelease,
    /// The new array on the stack is an object, with this destructor.
    Instance(Option<u32>),
    /// The new array on the stack is declared as one of numbers.
    Numbers,
    /// Follows whatever may lose a reference, and calls the destructors that are then due.
    Settle,
    EndDestructor,
}

/// What the declared types say of a value that is being stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Number,
    /// The place is declared to hold an object or an array.
    Declared,
    /// The value is one, and the place is an `untyped` element.
    Loose,
    /// It has a template's type. The game compiles a template once for each type, and we do so only once, so the value
    /// is taken for a reference if an object has its number. A mistake can only make that object last longer.
    Possible,
}

impl Claim {
    pub const ALL: [Self; 4] = [Self::Number, Self::Declared, Self::Loose, Self::Possible];
}

/// Somewhere that holds a value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Local(u32),
    Global(u32),
    /// One for each running script. The first is `this`.
    Instance(u32),
    /// An array and an index are on the stack. An instance of a class is an array of its fields.
    Element,
    /// The object and the index are on the stack, where there are any.
    Host {
        name: Name,
        on_object: bool,
        indexed: bool,
    },
}

impl Place {
    /// How many values on the stack say where it is.
    pub fn operands(self) -> u8 {
        match self {
            Self::Element => 2,
            Self::Host { on_object, indexed, .. } => u8::from(on_object) + u8::from(indexed),
            _ => 0,
        }
    }
}
