//! Players who connect and leave. The server does its part within its frame, and the mission then makes or ends
//! their machines.

use ecow::{EcoString, eco_format};

use super::Mission;
use crate::editor::Slot;
use crate::events::MISSION;
use crate::machine::Machine;
use crate::network::{Keep, Packet, Payload, Target};
use crate::role::Role;
use crate::start_up::ENTRIES;
use crate::world::ObjectId;
use tickscope_base::activity::LiveState;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::limits::PLAYERS;
use tickscope_model::scenario::{MachineName, Mode, Roster};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Parcel, Value};

/// How long an init script that never waits keeps the server from hearing of its first players.
const LONGEST_INIT: Nanos = 5 * SECOND;
/// The locals that `onPlayerConnected` and `onPlayerDisconnected` give their code.
const LOCALS: [&str; 6] = ["_id", "_uid", "_name", "_jip", "_owner", "_idstr"];

/// A machine that has connected, and is still to be made.
#[derive(Clone)]
pub struct Newcomer {
    pub role: Role,
    pub welcome: Vec<Packet>,
}

impl Mission {
    pub(super) fn follow_connections(&mut self) {
        for newcomer in std::mem::take(&mut self.server.game.newcomers) {
            self.add_machine(newcomer);
        }
        for index in 0..self.server.game.network.record.left.len() {
            let id = self.server.game.network.record.left[index];
            if let Some(machine) = self.others[id.index() - 1].take() {
                self.server.runtime.asked_in_vain.extend(&machine.runtime.asked_in_vain);
                self.past_work += machine.work();
                self.live_bytes -= machine.game.bytes_counted;
            }
        }
    }
}

impl Machine {
    /// On the server: gives each player who is there from the start a unit, and each machine its link.
    pub(super) fn connect_roster(&mut self, roster: &Roster) {
        let listed = self.game.settings.world.players.len();
        let mut places = roster.players.iter().enumerate();
        for name in roster.machines() {
            let id = MachineId(self.game.network.all_roles().len() as u16);
            let owner = Role::owner_id(name, roster.mode, roster.headless_clients);
            let mut role = Role { id, name, mode: roster.mode, owner, player: ObjectId(0), joined_in: 0 };
            let is_headless = matches!(name, MachineName::Headless(_));
            let place = (!role.is_dedicated() && !is_headless).then(|| places.next()).flatten();
            let slot = (place.is_some() || is_headless).then(|| self.take_slot(&role)).flatten();
            let (world, heap) = (&mut self.game.world, &mut self.runtime.heap);
            role.player = match (slot, name, place) {
                (Some((_, unit)), ..) => unit,
                (_, MachineName::Headless(number), _) => world.add_virtual_player(heap, number, id),
                (.., Some((index, at))) => world.add_player(heap, *at, id, None, index < listed),
                _ => ObjectId(0),
            };
            self.connect(role);
        }
    }

    /// On the server: tells of those who are there from the start, once its init scripts have each waited or ended.
    /// Missions add their handlers in those, and rely on hearing of every player.
    pub(crate) fn announce_roster(&mut self) {
        let is_init = |name: &str| {
            ENTRIES.iter().any(|entry| {
                self.runtime.sources.in_mission(entry).is_some_and(|file| self.runtime.sources.get(file).path == name)
            })
        };
        let is_working = self.live_scripts().iter().any(|it| it.state == LiveState::Ready && is_init(&it.name));
        if is_working && self.game.clock.game_time < LONGEST_INIT {
            return;
        }
        self.game.lifecycle.has_announced_roster = true;
        let is_starter = |role: &&Role| role.is_multiplayer() && !role.is_dedicated() && !role.did_jip();
        let roles: Vec<_> = self.game.network.roles().filter(is_starter).copied().collect();
        roles.iter().for_each(|role| self.announce("PlayerConnected", role));
    }

    pub(super) fn admit_player(&mut self, position: [f64; 2]) -> Result<(), EcoString> {
        let (mode, game) = (self.game.role.mode, &mut self.game);
        let count = |is_kind: fn(MachineName) -> bool| game.network.all_roles().filter(|it| is_kind(it.name)).count();
        let clients = count(|name| matches!(name, MachineName::Client(_)));
        if mode == Mode::SinglePlayer {
            return Err("Nobody can join a single-player game".into());
        } else if clients + usize::from(mode == Mode::Hosted) >= PLAYERS {
            return Err(eco_format!("The server is full, at {PLAYERS} players, so nobody joins"));
        }
        let (id, name) = (MachineId(game.network.all_roles().len() as u16), MachineName::Client(clients as u32 + 1));
        let owner = Role::owner_id(name, mode, count(|name| matches!(name, MachineName::Headless(_))) as u32);
        let mut role = Role { id, name, mode, owner, player: ObjectId(0), joined_in: game.clock.frame };
        let (now, slot) = (game.clock.game_time, self.take_slot(&role));
        role.player = match slot {
            Some((_, unit)) => unit,
            None => self.game.world.add_player(&mut self.runtime.heap, position, id, Some(now), true),
        };
        // The joiner is not yet connected, and will run the unit's init field as it starts.
        if let Some((Some(entity), _)) = slot {
            self.game.tell(Payload::SlotFilled(entity), Target::AllBut(MachineId::SERVER).into(), Keep::No);
            self.welcome_entity(entity);
        }
        self.connect(role);
        self.announce("PlayerConnected", &role);
        Ok(())
    }

    /// The unit of the editor's first free slot. If it had to be made for this, its entity comes with it.
    fn take_slot(&mut self, role: &Role) -> Option<(Option<usize>, ObjectId)> {
        let (game, heap) = (&mut self.game, &mut self.runtime.heap);
        let kind = if matches!(role.name, MachineName::Headless(_)) { Slot::Headless } else { Slot::Player };
        let (made, unit) = game.free_slot(heap, kind)?;
        game.world.take_slot(heap, unit, role, role.did_jip().then_some(game.clock.game_time));
        Some((made, unit))
    }

    /// The player's unit stays behind, as the server's.
    pub(super) fn dismiss(&mut self, name: MachineName) -> Result<(), EcoString> {
        let role = self.game.network.roles().find(|role| role.name == name && !role.is_server()).copied();
        let role = role.ok_or_else(|| eco_format!("There is no {name} that could leave"))?;
        let details = self.details_of(&role);
        let arguments = self.packed(&[role.player.into(), details[0], details[1], details[2]]);
        self.game.network.disconnect(role.id);
        let inherited = self.game.world.inherit_from(role.id);
        self.game.world.retire_player(role.player);
        self.raise(MISSION, "HandleDisconnect", &arguments);
        self.announce("PlayerDisconnected", &role);
        for thing in inherited {
            self.raise(thing, "Local", &Parcel::plain_array(&[thing, Value::TRUE]));
        }
        Ok(())
    }

    fn connect(&mut self, role: Role) {
        let game = &mut self.game;
        let own = game.settings.machines.get(&role.name).and_then(|own| own.latency_ms);
        game.network.connect(role, own.unwrap_or(game.settings.network.latency_ms));
        if role.is_server() {
            game.role = role;
        } else {
            let welcome = game.network.welcome(&role, &game.world, game.clock.frame_start);
            game.newcomers.push(Newcomer { role, welcome });
        }
    }

    fn announce(&mut self, event: &str, role: &Role) {
        let details = self.details_of(role);
        let arguments = self.packed(&details);
        self.raise(MISSION, event, &arguments);
        self.raise_with(MISSION, &eco_format!("on{event}"), &arguments, &LOCALS);
    }

    /// One for each of [`LOCALS`].
    fn details_of(&mut self, role: &Role) -> [Value; 6] {
        let name = self.game.world.object(role.player).map(|unit| unit.name.clone()).unwrap_or_default();
        let mut text = |text| self.runtime.heap.store_string(text);
        let (uid, id) = (text(self.game.world.player_uid(role.player)), text(eco_format!("{}", role.owner)));
        [role.owner.into(), uid, text(name), role.did_jip().into(), role.owner.into(), id]
    }

    fn packed(&mut self, items: &[Value]) -> Parcel {
        let array = self.runtime.heap.new_array(items);
        self.runtime.pack(array, |_| false).unwrap_or_else(|_| Parcel::plain_array(&[]))
    }
}
