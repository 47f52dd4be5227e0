//! What a running script asks of the engine around it.

use ecow::EcoString;

use super::Vm;
use tickscope_base::fixed::Fixed;
use tickscope_base::observation::Notes;
use tickscope_base::source::Span;

/// The engine. Its objects are non-zero numbers of its own choosing, and their members are found by name.
/// An `object` of `None` means one of the library's `internal` globals or functions.
pub trait Host {
    fn get(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>) -> Fixed;
    fn set(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>, value: Fixed);
    fn call(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, arguments: &[Fixed]) -> Reply;
    /// Whether the last `set` took away the thing that the script runs on, which ends the script there.
    fn has_ended_script(&self) -> bool {
        false
    }
    /// The length of a member that [`Vm::view_of`] stands for, or 0 for any other. None once the object is gone.
    fn length(&self, _object: Fixed, _name: Name) -> Option<usize> {
        Some(0)
    }
    /// One finished line of output.
    fn print(&mut self, machine: &mut Vm, line: EcoString);
    /// In an observed replay, the instruction at `span` may have changed a watched member.
    fn note_member(&self, _notes: &mut Notes, _span: Option<Span>) {}
}

/// An index into [`Program::names`](super::Program::names).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Value(Fixed),
    /// The host remembers what the script waits for.
    Suspend,
    Quit,
}

/// Why [`Vm::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    Suspended,
    /// The script passed a limit, which the machine's diagnostics name.
    Failed,
}
