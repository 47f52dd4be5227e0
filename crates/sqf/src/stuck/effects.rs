//! What a block of code might do, whichever way its branches go.

use ecow::EcoString;
use rustc_hash::FxHashSet;

use super::Writer;
use super::names::Names;
use super::text::{self, HOLE};
use crate::bytecode::{Chunk, Op};
use crate::dictionary::Operator;
use crate::{Runtime, Type};

/// Whose variable is set, as far as the code shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Mission,
    Other,
}

/// Names and paths are [templates](text::template).
#[derive(Clone)]
pub enum Effect {
    /// The block of the same chunk that begins at this instruction.
    Runs(u32),
    /// It may get hold of the value of a variable of this name, with any owner.
    Uses(EcoString),
    Sets(EcoString, Option<Writer>),
    /// It sets a variable whose name comes from elsewhere, as `setVariable [_name, 1]` does.
    SetsByValue(Owner),
    /// It sends a global as it is.
    Sends(EcoString),
    /// It makes a text that is written nowhere in the project, and so may be any name.
    MakesText,
    Opens(EcoString),
    /// It changes some array or hash map in place.
    Alters,
    Terminates,
    /// It deletes an object or a group, with its variables.
    Removes,
    /// It runs code that cannot be read: a missing function, or a text that is yet to be made.
    Anything,
}

static ALTERING: Names = Names::new(
    "pushBack pushBackUnique set append deleteAt deleteRange resize reverse sort insert merge \
    getOrDefault getOrDefaultCall",
);
static REMOVING: Names = Names::new("deleteVehicle deleteVehicleCrew deleteGroup");
static TERMINATING: Names = Names::new("terminate");
static MAKING_TEXT: Names = Names::new(
    "str joinString splitString toString trim regexReplace regexFind allVariables allMapMarkers \
    configName getText getArray vehicleVarName callExtension parseSimpleArray fromJSON profileNamespace \
    missionProfileNamespace",
);
/// These only look at a text or show it.
static HARMLESS: Names = Names::new(
    "isNil systemChat diag_log hint hintSilent sideChat globalChat groupChat titleText cutText \
    scriptName scopeName breakOut breakTo comment private == != isEqualTo isNotEqualTo case",
);

impl Effect {
    fn sets(owner: Owner, name: &str, writer: Option<Writer>) -> Self {
        if text::is_vague(name) { Self::SetsByValue(owner) } else { Self::Sets(name.into(), writer) }
    }

    pub fn of_command(name: &str) -> Option<Self> {
        [
            (&ALTERING, Self::Alters),
            (&REMOVING, Self::Removes),
            (&MAKING_TEXT, Self::MakesText),
            (&TERMINATING, Self::Terminates),
        ]
        .into_iter()
        .find_map(|(names, effect)| names.has(name).then_some(effect))
    }
}

/// What is known of a value on the stack.
enum Operand {
    Text(String),
    List(Vec<Operand>),
    /// Code, or the text of a file that has been opened. Its effects have been added.
    Followed,
    MissionNamespace,
    Other,
}

impl Operand {
    fn into_template(self) -> String {
        if let Self::Text(text) = self { text } else { HOLE.into() }
    }

    /// It goes where it cannot be followed, so each text in it may come to be used in any way.
    fn release(self, effects: &mut Vec<Effect>) {
        let (mut next, mut pending) = (Some(self), Vec::new());
        while let Some(operand) = next {
            match operand {
                Self::Text(text) => text::read(&text, effects),
                Self::List(items) => pending.extend(items),
                Self::Followed | Self::MissionNamespace | Self::Other => {}
            }
            next = pending.pop();
        }
    }

    /// The template of a list's first element, or of the operand itself. The other elements are released.
    fn into_first(self, effects: &mut Vec<Effect>) -> String {
        let Self::List(items) = self else { return self.into_template() };
        let mut items = items.into_iter();
        let first = items.next().map(Self::into_template).unwrap_or_default();
        items.for_each(|item| item.release(effects));
        first
    }
}

impl Runtime {
    /// Adds the effects of the instructions from `start` to the end of their block, and says how many there are.
    pub(super) fn read_block(&self, chunk: &Chunk, start: u32, effects: &mut Vec<Effect>) -> usize {
        // `tainted` are the locals that hold something made from a stand-in's result.
        let (mut stack, mut is_from_stand_in, mut tainted) = (Vec::new(), false, FxHashSet::default());
        let name = |symbol| self.name_of(symbol).to_ascii_lowercase();
        let runs = |block: u32| Effect::Runs(chunk.blocks[block as usize].entry);
        for (count, instruction) in chunk.instructions[start as usize..].iter().enumerate() {
            is_from_stand_in &= !stack.is_empty();
            let span = chunk.spans.get(start as usize + count);
            let writer = span.map(|&span| Writer { span, is_from_stand_in });
            let mut pop = || stack.pop().unwrap_or(Operand::Other);
            let result = match instruction.op.unfused() {
                Op::End => {
                    pop().release(effects);
                    return count + 1;
                }
                op @ (Op::Pop | Op::SetLocal(_) | Op::SetPrivate(_) | Op::SetGlobal(_)) => {
                    pop().release(effects);
                    match op {
                        Op::SetGlobal(symbol) => effects.push(Effect::Sets(name(symbol), writer)),
                        Op::SetLocal(symbol) | Op::SetPrivate(symbol) if is_from_stand_in => _ = tainted.insert(symbol),
                        _ => {}
                    }
                    continue;
                }
                Op::GetLocal(symbol) => {
                    is_from_stand_in |= tainted.contains(&symbol);
                    Operand::Other
                }
                Op::Push(code) if code.is(Type::Code) => {
                    effects.push(Effect::Runs(chunk.entry(code)));
                    Operand::Followed
                }
                Op::Push(value) => {
                    self.heap.as_text(value).map_or(Operand::Other, |it| Operand::Text(text::template(it)))
                }
                Op::GetGlobal(symbol) => {
                    let is_missing = self.globals[symbol.index()].is_nil() && self.is_library_name(symbol);
                    is_from_stand_in |= is_missing;
                    let is_unknown = is_missing && !is_of_the_game(self.name_of(symbol));
                    effects.push(if is_unknown { Effect::Anything } else { Effect::Uses(name(symbol)) });
                    Operand::Other
                }
                Op::MakeArray(count) => Operand::List(stack.split_off(stack.len().saturating_sub(count as usize))),
                Op::IfThen { then, otherwise } => {
                    pop();
                    effects.extend([then].into_iter().chain(otherwise).map(runs));
                    Operand::Other
                }
                Op::IfExitWith(then) => {
                    pop();
                    effects.push(runs(then));
                    Operand::Other
                }
                Op::Function(_) | Op::StandIn(_) => {
                    effects.push(Effect::Alters);
                    Operand::Other
                }
                op @ (Op::Nular(command) | Op::Unary(command) | Op::Binary(command) | Op::Arithmetic(_, command)) => {
                    is_from_stand_in |= !self.commands.is_modelled(command);
                    let right = if matches!(op, Op::Nular(_)) { Operand::Other } else { pop() };
                    let left = if matches!(op, Op::Nular(_) | Op::Unary(_)) { None } else { Some(pop()) };
                    apply(command, left, right, writer, effects)
                }
                _ => Operand::Other,
            };
            stack.push(result);
        }
        0
    }
}

/// The game's own library, CBA and the common mods set none of a project's variables, unless they are given the name.
pub fn is_of_the_game(name: &str) -> bool {
    ["bis_*", "cba_*", "ace_*", "acre_*", "tfar_*", "ts_*", "ff_*"].iter().any(|tag| text::fits(tag, name))
}

fn apply(
    command: Operator,
    left: Option<Operand>,
    right: Operand,
    writer: Option<Writer>,
    effects: &mut Vec<Effect>,
) -> Operand {
    let left = match (command.name(), left) {
        ("+", Some(left)) if matches!(left, Operand::Text(_)) || matches!(right, Operand::Text(_)) => {
            let text = left.into_template() + &right.into_template();
            effects.extend(text::is_vague(&text).then_some(Effect::MakesText));
            return Operand::Text(text);
        }
        (name, _) if HARMLESS.has(name) => return Operand::Other,
        (_, left) => left,
    };
    let owner = if let Some(Operand::MissionNamespace) = left { Owner::Mission } else { Owner::Other };
    left.into_iter().for_each(|left| left.release(effects));
    match command.name() {
        "missionNamespace" | "currentNamespace" => return Operand::MissionNamespace,
        // The player's variables are then another unit's.
        "selectPlayer" => effects.push(Effect::Anything),
        "format" => {
            let text = right.into_first(effects);
            effects.extend(text::is_vague(&text).then_some(Effect::MakesText));
            return Operand::Text(text);
        }
        "setVariable" => {
            let name = right.into_first(effects);
            effects.push(Effect::sets(owner, &name, writer));
        }
        "getVariable" => {
            let name = right.into_first(effects);
            effects.push(Effect::Uses(name.into()));
        }
        // The name may be a command's, such as `execVM` or `call`.
        "remoteExec" | "remoteExecCall" => match right.into_first(effects) {
            name if text::is_all_holes(&name) && !name.is_empty() => effects.push(Effect::Anything),
            name => effects.push(Effect::of_command(&name).unwrap_or(Effect::Uses(name.into()))),
        },
        "publicVariable" | "publicVariableServer" | "publicVariableClient" => {
            let name = right.into_template();
            effects.push(if name.contains(HOLE) {
                Effect::sets(Owner::Mission, &name, None)
            } else {
                Effect::Sends(name.into())
            });
        }
        "execVM"
        | "exec"
        | "execFSM"
        | "compileScript"
        | "preprocessFile"
        | "preprocessFileLineNumbers"
        | "loadFile" => {
            let path = right.into_first(effects);
            effects.push(Effect::Opens(path.into()));
            return Operand::Followed;
        }
        "compile" | "compileFinal" if !matches!(right, Operand::Followed) => {
            let code = right.into_template();
            if text::words(&code).any(|(_, word, _)| text::is_all_holes(word)) {
                effects.push(Effect::Anything);
            }
            text::read(&code, effects);
            return Operand::Followed;
        }
        "compile" | "compileFinal" => return Operand::Followed,
        name => {
            effects.extend(Effect::of_command(name));
            right.release(effects);
        }
    }
    Operand::Other
}
