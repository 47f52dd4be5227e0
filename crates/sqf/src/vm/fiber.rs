//! One script's whole state, as plain data.

use crate::bytecode::Op;
use crate::data::{ArrayId, Heap, Stack};
use crate::{Marker, Runtime, Symbol, Value};
use tickscope_base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Scheduled,
    Unscheduled,
}

#[derive(Clone, Debug)]
pub struct Fiber {
    /// The innermost scope.
    pub(crate) frame: Frame,
    pub(crate) outer: Stack<Frame>,
    pub(crate) stack: Stack<Value>,
    /// One for each local variable, oldest first. While the fiber runs, each holds the binding that it hides in
    /// `Runtime::locals`; otherwise it holds its own.
    pub(crate) bindings: Stack<(Symbol, Slot)>,
    /// Tells scripts apart in the watch for races.
    pub(crate) number: Option<u32>,
    /// The same for the part of it between two waits.
    pub(crate) stretch: Option<u32>,
    pub(crate) unset_reads: crate::stand_in::UnsetReads,
    /// Nanoseconds of work still to do before the next instruction.
    pub(super) owed: i64,
    /// From `toFixed`.
    pub(super) decimals: Option<u8>,
    pub(crate) unicode: Unicode,
}

/// From `forceUnicode`: which string commands count characters, and not bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unicode {
    None,
    Next,
    All,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub value: Value,
    /// How deep the scope that owns it is, from 1.
    pub owner: u32,
}

impl Slot {
    pub const UNBOUND: Self = Self { value: Value::NIL, owner: 0 };
}

/// A scope, with the block that runs in it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub code: Value,
    pub entry: u32,
    /// Instructions before this one have been counted as steps, or skipped.
    pub counted: u32,
    /// The next instruction.
    pub pc: u32,
    pub stack_base: u32,
    pub bindings_base: u32,
    pub calls: u16,
    pub namespace: u8,
    pub mode: Mode,
    /// From `scopeName`.
    pub name: Option<Symbol>,
    pub scope: Scope,
}

/// What happens when a frame's block ends.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// The fiber finishes. Its variables stay, for the next SQS line or FSM state.
    Root,
    Plain,
    /// The scope around it ends too.
    ExitWith,
    IsNil,
    Try {
        catch: Value,
    },
    Switch {
        subject: Value,
        matched: bool,
        default: Value,
    },
    WaitUntil,
    For {
        variable: Symbol,
        to: f32,
        step: f32,
    },
    /// `other` is the body while the condition runs, and the condition while the body does.
    While {
        other: Value,
        in_body: bool,
        passes: u32,
    },
    /// `for [{…}, {…}, {…}]`. `blocks` is an array of the start, condition, step and body; `running` is one of them.
    ForBlocks {
        blocks: ArrayId,
        running: u8,
    },
    Each {
        collect: Collect,
        items: Value,
        index: u32,
        result: Value,
    },
    /// `getOrDefaultCall`, which keeps the result.
    Store {
        map: Value,
        key: Value,
    },
    /// An object's constructors. The next one is the last of `pending`.
    Construct {
        object: Value,
        pending: ArrayId,
    },
    /// `diag_codePerformance`.
    Measure {
        passes: u32,
        wanted: u32,
        fuel_before: i64,
        is_timed: bool,
    },
}

/// What a loop over a collection makes of its passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collect {
    Last,
    LastReversed,
    Apply,
    Select,
    Count,
    FindIf,
}

impl Frame {
    /// The place of the last instruction that began. Library code has none.
    pub(crate) fn span(&self, heap: &Heap) -> Option<Span> {
        let last = self.pc.saturating_sub(1).max(self.entry);
        if self.code.is_nil() { None } else { heap.chunk(self.code).spans.get(last as usize).copied() }
    }
}

impl Scope {
    /// Whether `break` and `continue` stop here.
    #[inline(always)]
    pub fn is_loop(&self) -> bool {
        matches!(self, Self::For { .. } | Self::While { .. } | Self::ForBlocks { .. } | Self::Each { .. })
    }

    pub(crate) fn mark(&self, marker: &mut Marker) {
        match *self {
            Self::Try { catch: held } | Self::While { other: held, .. } => marker.mark(held),
            Self::Switch { subject, default, .. } => marker.mark_all([subject, default]),
            Self::Each { items, result, .. } => marker.mark_all([items, result]),
            Self::Store { map, key } => marker.mark_all([map, key]),
            Self::Construct { object, pending } => marker.mark_all([object, pending.into()]),
            Self::ForBlocks { blocks, .. } => marker.mark(blocks.into()),
            _ => {}
        }
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            code: Value::NIL,
            entry: 0,
            counted: 0,
            pc: 0,
            stack_base: 0,
            bindings_base: 0,
            calls: 0,
            namespace: Runtime::MISSION_NAMESPACE.id() as u8,
            mode: Mode::Unscheduled,
            name: None,
            scope: Scope::Root,
        }
    }
}

impl Default for Fiber {
    /// A fiber with no code, which must be given some before it runs.
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            outer: Stack::default(),
            stack: Stack::default(),
            bindings: Stack::default(),
            number: None,
            stretch: None,
            unset_reads: Default::default(),
            owed: 0,
            decimals: None,
            unicode: Unicode::None,
        }
    }
}

impl Fiber {
    /// `code` must be a code value.
    pub fn new(runtime: &Runtime, code: Value, mode: Mode) -> Self {
        let mut fiber = Self::default();
        fiber.restart(runtime, code, mode);
        fiber
    }

    /// Gives a fiber that has finished or failed new code to run, among the variables of its outermost scope.
    pub fn restart(&mut self, runtime: &Runtime, code: Value, mode: Mode) {
        if let Some(second) = self.outer.get(1).or((!self.outer.is_empty()).then_some(&self.frame)) {
            self.bindings.truncate(second.bindings_base as usize);
        }
        self.outer.clear();
        self.stack.clear();
        (self.owed, self.decimals, self.unicode) = (0, None, Unicode::None);
        let entry = runtime.heap.chunk(code).entry(code);
        self.frame = Frame { code, entry, counted: entry, pc: entry, mode, ..Frame::default() };
    }

    /// Forgets every variable, and keeps the buffers for another use.
    pub fn clear_locals(&mut self) {
        self.bindings.clear();
        (self.number, self.stretch, self.unset_reads) = Default::default();
    }

    /// A variable of the outermost scope, in a fiber that is not running.
    pub fn local(&self, symbol: Symbol) -> Value {
        self.bindings.iter().find(|(name, _)| *name == symbol).map_or(Value::NIL, |(_, slot)| slot.value)
    }

    /// Sets a variable of the outermost scope, in a fiber that is new or has finished.
    pub fn set_local(&mut self, symbol: Symbol, value: Value) {
        match self.bindings.iter_mut().find(|(name, _)| *name == symbol) {
            Some((_, slot)) => slot.value = value,
            None => self.bindings.push((symbol, Slot { value, owner: 1 })),
        }
    }

    pub fn mark(&self, marker: &mut Marker) {
        marker.count(self.bytes());
        marker.mark_all(self.stack.iter().copied());
        marker.mark_all(self.bindings.iter().map(|(_, slot)| slot.value));
        for frame in self.frames() {
            marker.mark(frame.code);
            frame.scope.mark(marker);
        }
    }

    pub fn bytes(&self) -> usize {
        256 + 64 * self.outer.len() + 8 * self.stack.len() + 24 * self.bindings.len()
    }

    /// Whether it has code still to run, other than further passes of a loop that may go on for ever.
    pub fn has_code_ahead(&self, heap: &Heap) -> bool {
        for frame in self.outer.iter().chain([&self.frame]).filter(|frame| !frame.code.is_nil()) {
            match frame.scope {
                Scope::While { passes: 1.., .. } | Scope::WaitUntil => return false,
                Scope::While { in_body: false, .. } | Scope::For { .. } | Scope::ForBlocks { .. } => return true,
                Scope::Each { .. } => return true,
                _ => {}
            }
            let rest = heap.chunk(frame.code).instructions[frame.pc as usize..].iter().map(|it| it.op);
            if rest.take_while(|op| !matches!(op, Op::End)).any(|op| !matches!(op, Op::Pop)) {
                return true;
            }
        }
        false
    }

    /// Innermost first.
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> {
        std::iter::once(&self.frame).chain(self.outer.iter().rev())
    }

    /// The frame with `distance` others inside it.
    pub(crate) fn frame_at(&mut self, distance: usize) -> &mut Frame {
        let position = self.outer.len() - distance;
        self.outer.get_mut(position).unwrap_or(&mut self.frame)
    }

    pub(crate) fn span(&self, heap: &Heap) -> Option<Span> {
        self.frames().find_map(|frame| frame.span(heap))
    }

    /// Puts this fiber's variables into the table that instructions read.
    pub(crate) fn expose(&mut self, locals: &mut [Slot]) {
        for (symbol, slot) in &mut *self.bindings {
            (*slot, locals[symbol.index()]) = (locals[symbol.index()], *slot);
        }
    }

    /// Takes them out again, which leaves the table empty.
    pub(crate) fn conceal(&mut self, locals: &mut [Slot]) {
        for (symbol, slot) in self.bindings.iter_mut().rev() {
            (*slot, locals[symbol.index()]) = (locals[symbol.index()], *slot);
        }
    }
}
