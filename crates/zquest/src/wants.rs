//! Explains a script that gives up in its first frame, because this world lacks something that its quest has.

use ecow::{EcoString, eco_format};

use super::Engine;
use super::world::World;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;
use tickscope_zscript::{Name, Vm};

/// Something that a script looked for and did not find.
#[derive(Clone, Debug)]
pub enum Want {
    Enemies,
    /// The screen has enemies, but they have not arrived.
    EnemiesYet,
    /// The plural of a kind of sprite.
    Sprites(&'static str),
    Item(i32),
    Combo,
    Script(EcoString),
    /// A stand-in that nothing has written, by its title.
    StandIn(EcoString),
}

/// What one run of a script has missed. Only its first run is followed.
#[derive(Default)]
pub struct Wants {
    pub is_first_run: bool,
    pub has_quit: bool,
    last: Option<(Want, Option<Span>)>,
}

impl Wants {
    pub fn note_read(
        &mut self,
        world: &World,
        machine: &Vm,
        object: Option<Fixed>,
        name: Name,
        index: Option<Fixed>,
        value: Fixed,
    ) {
        let Some(object) = object.filter(|_| self.is_first_run) else { return };
        let is_nothing = !value.is_true() || (index.is_none() && machine.peek(value).is_some_and(<[_]>::is_empty));
        let want = match world.word(name) {
            _ if !is_nothing => return,
            "NumNPCs" | "NPCs" if world.enemies_to_come() > 0 => Want::EnemiesYet,
            "NumNPCs" | "NPCs" => Want::Enemies,
            "NumItems" | "Items" => Want::Sprites("items"),
            "NumEWeapons" | "EWeapons" => Want::Sprites("enemy weapons"),
            "NumLWeapons" | "LWeapons" => Want::Sprites("weapons of the Hero's"),
            "Item" if object == World::HERO.0 => Want::Item(index.map_or(0, Fixed::int)),
            "ComboF" | "ComboI" | "ComboT" | "ComboD" => Want::Combo,
            // Scripts read many stand-ins in passing, so one is blamed only for want of anything better.
            _ if matches!(self.last, None | Some((Want::StandIn(_), _))) => match world.stand_in_title(object, name) {
                Some(title) => Want::StandIn(title),
                None => return,
            },
            _ => return,
        };
        self.note(want, machine);
    }

    pub fn note(&mut self, want: Want, machine: &Vm) {
        if self.is_first_run {
            self.last = Some((want, machine.current_span()));
        }
    }
}

impl Engine {
    /// A script that neither quits nor has a wait was written to end at once, so nothing is said of it.
    pub(super) fn explain_early_end(&mut self, declaration: usize, wants: Wants) {
        let Some((want, span)) = wants.last else { return };
        if !wants.has_quit && !self.text_of(declaration).contains("Wait") {
            return;
        }
        let (lack, hint) = match want {
            Want::Enemies => ("the screen has no enemies".into(), "List the screen's enemies in `zquest.enemies`."),
            Want::EnemiesYet => ("the screen's enemies have not arrived".into(), "Call `Waitframes(4)` first."),
            Want::Sprites(kind) => (eco_format!("the screen has no {kind}"), "Let another script create one first."),
            Want::Item(id) => {
                (eco_format!("the Hero does not own item {id}"), "Set `Hero->Item[]` in an `Init` script.")
            }
            Want::Combo => {
                ("the screen is plain floor where it looked".into(), "Lay the combo or flag in an `Init` script.")
            }
            Want::Script(name) => (eco_format!("there is no script \"{name}\" of that type"), "Add it to the project."),
            Want::StandIn(title) => {
                (eco_format!("`{title}` is 0, being a stand-in"), "A stand-in variable keeps what a script writes.")
            }
        };
        let name = &self.game.program.scripts[declaration].name;
        let note = Diagnostic::note(span, eco_format!("{name} ended in its first frame, having found that {lack}"));
        self.machine.diagnostics.add(note.with_hint(hint));
    }
}
