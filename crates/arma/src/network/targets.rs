//! Whom a letter is for. The server works that out as it passes the letter on, since owners change.

use ecow::EcoString;

use super::calls::from_net_id;
use crate::role::{Role, SERVER_OWNER};
use crate::world::{GroupId, ObjectId, Side, World};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Outcome, Runtime, Type, Value};

/// A machine is a target if any of these takes it in and no negative id leaves it out.
#[derive(Clone, Default)]
pub struct Targets(Vec<Target>);

#[derive(Clone, PartialEq)]
pub enum Target {
    Everyone,
    /// By the id that `clientOwner` gives.
    Owner(u32),
    AllButOwner(u32),
    Machine(MachineId),
    AllBut(MachineId),
    /// Leaves a machine out, whatever the others say.
    Never(MachineId),
    /// The machines that have an interface.
    Viewers,
    /// The machine that an object or a group is local to.
    LocalTo(Value),
    /// The machines of the players on a side, or in a group.
    Side(Side),
    Group(GroupId),
    /// The machine of the object with this variable name.
    Named(EcoString),
}

impl From<Target> for Targets {
    fn from(target: Target) -> Self {
        Self(vec![target])
    }
}

impl FromIterator<Target> for Targets {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self(targets.into_iter().collect())
    }
}

impl Targets {
    /// Whether they name the server alone, as `publicVariableServer` and the number 2 do.
    pub(super) fn is_server(&self) -> bool {
        let mut named = self.0.iter().filter(|target| !matches!(target, Target::Never(_))).peekable();
        named.peek().is_some() && named.all(|it| matches!(it, Target::Machine(MachineId::SERVER) | Target::Owner(2)))
    }

    /// As `remoteExec` takes them: one target or an array of them, with everyone for nil.
    pub fn read(rt: &mut Runtime, given: Value) -> Outcome<Self> {
        let (mut targets, mut pending) = (Vec::new(), vec![given.or(0_u32)]);
        while let Some(value) = pending.pop() {
            targets.extend(match value.kind() {
                Type::Array => {
                    pending.extend(rt.heap.items(value)?);
                    rt.heap.pay(rt.heap.items(value)?.len())?;
                    None
                }
                Type::Number => Some(match value.index()? {
                    0 => Target::Everyone,
                    id if id < 0 => Target::AllButOwner(id.unsigned_abs() as u32),
                    id => Target::Owner(id as u32),
                }),
                Type::Object => Some(Target::LocalTo(value)),
                Type::Group => Some(Target::Group(GroupId(value.id()))),
                Type::Side => Some(Target::Side(Side::of(value))),
                Type::String => Some(match from_net_id(rt.heap.text(value)?) {
                    Some(group) if group.is(Type::Group) => Target::Group(GroupId(group.id())),
                    Some(object) => Target::LocalTo(object),
                    None => named(rt, value)?,
                }),
                // What a stand-in gave may be anyone.
                _ => Some(Target::Everyone),
            });
        }
        Ok(Self(targets))
    }

    #[must_use]
    pub fn without(mut self, machine: MachineId) -> Self {
        self.0.push(Target::Never(machine));
        self
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether they name one machine at most.
    pub fn are_single(&self) -> bool {
        matches!(self.0[..], [Target::Owner(_) | Target::Machine(_) | Target::LocalTo(_)])
    }

    /// Whether they name the server and nobody else.
    pub fn are_server_only(&self, world: &World) -> bool {
        self.0.iter().all(|target| match *target {
            Target::Owner(id) => id == SERVER_OWNER,
            Target::LocalTo(thing) => world.owner_of(thing) == Some(MachineId::SERVER),
            _ => false,
        })
    }

    pub fn include(&self, role: &Role, world: &World) -> bool {
        // In single player the one machine answers to the server's id too. Its own is 0, so `-clientOwner` is
        // everyone there, as in the game.
        let has_id = |id: u32| id == role.owner || (id == SERVER_OWNER && role.is_server());
        let group = || world.object(role.player).map(|player| player.group).unwrap_or_default();
        let takes_in = |target: &Target| match *target {
            Target::Everyone | Target::AllButOwner(_) => true,
            Target::Owner(id) => has_id(id),
            Target::Machine(machine) => machine == role.id,
            Target::AllBut(machine) => machine != role.id,
            Target::Never(_) => false,
            Target::Viewers => role.has_interface(),
            Target::LocalTo(thing) => world.owner_of(thing) == Some(role.id),
            Target::Side(side) => world.group(group()).is_some_and(|group| group.side == side),
            Target::Group(id) => id.0 != 0 && id == group(),
            Target::Named(ref name) => world.object(role.player).is_some_and(|it| it.variable_name == *name),
        };
        let leaves_out = |target: &Target| match *target {
            Target::AllButOwner(id) => has_id(id),
            Target::Never(machine) => machine == role.id,
            _ => false,
        };
        self.0.iter().any(takes_in) && !self.0.iter().any(leaves_out)
    }
}

/// A string is the name of a global that holds an object or a group. A player who has yet to join has none.
fn named(rt: &mut Runtime, name: Value) -> Outcome<Target> {
    let value = rt.known_symbol(name)?.map_or(Value::NIL, |symbol| rt.variable(Runtime::MISSION_NAMESPACE, symbol));
    Ok(match value.kind() {
        Type::Object => Target::LocalTo(ObjectId(value.id()).into()),
        Type::Group => Target::Group(GroupId(value.id())),
        _ => Target::Named(crate::world::shortened(rt.heap.text(name)?)),
    })
}
