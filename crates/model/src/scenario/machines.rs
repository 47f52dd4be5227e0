//! The machines of an Arma mission: their names, their settings, and which of them a scenario starts with.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ActionKind, MAP_SIZE, Scenario};
use tickscope_base::limits::{HEADLESS_CLIENTS, PLAYERS};

/// How far apart, in metres, stand the players that a scenario only names.
const SPACING: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The first player's machine is the server.
    #[default]
    Hosted,
    /// The server has no player.
    Dedicated,
    SinglePlayer,
}

/// A machine as a person names it. Clients and headless clients each count from 1, with late joiners last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum MachineName {
    #[default]
    Server,
    Client(u32),
    Headless(u32),
}

impl MachineName {
    /// "the server" or "client 1".
    pub fn in_prose(self) -> String {
        if self == Self::Server { "the server".into() } else { self.to_string() }
    }
}

impl fmt::Display for MachineName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Server => out.write_str("server"),
            Self::Client(number) => write!(out, "client {number}"),
            Self::Headless(number) => write!(out, "headless {number}"),
        }
    }
}

impl FromStr for MachineName {
    type Err = String;

    /// A name without a number means the first of its kind.
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let (kind, digits) = lower.split_at(lower.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let number = |most: u32, what: &str| match if digits.is_empty() { Ok(1) } else { digits.parse() } {
            Ok(number) if (1..=most).contains(&number) => Ok(number),
            _ => Err(format!("{what} count from 1 to {most}")),
        };
        match kind.trim_end() {
            "server" if digits.is_empty() => Ok(Self::Server),
            "client" => number(PLAYERS as u32, "clients").map(Self::Client),
            "headless" => number(HEADLESS_CLIENTS, "headless clients").map(Self::Headless),
            _ => Err("expected a machine such as `server`, `client 1` or `headless 1`".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetworkSettings {
    /// One way, between the server and another machine.
    pub latency_ms: f64,
    /// Each message takes up to this much longer, by a seeded draw.
    pub jitter_ms: f64,
}

impl Default for NetworkSettings {
    fn default() -> Self {
        Self { latency_ms: 30.0, jitter_ms: 0.0 }
    }
}

/// Where one machine differs from the scenario's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MachineSettings {
    pub fps: Option<f64>,
    pub cpu_scale: Option<f64>,
    pub background_load: Option<u32>,
    pub latency_ms: Option<f64>,
}

/// Who is there when the mission starts. Two scenarios with different rosters differ from frame 0 on.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub mode: Mode,
    /// Where each player stands: those of `world.players`, and then those that the scenario only names.
    pub players: Vec<[f64; 2]>,
    pub headless_clients: u32,
}

impl Roster {
    /// The players whose machine is not the server.
    pub fn clients(&self) -> u32 {
        self.players.len() as u32 - u32::from(self.mode != Mode::Dedicated)
    }

    /// The server, the clients and the headless clients, in that order.
    pub fn machines(&self) -> impl Iterator<Item = MachineName> + use<> {
        let clients = (1..=self.clients()).map(MachineName::Client);
        [MachineName::Server].into_iter().chain(clients).chain((1..=self.headless_clients).map(MachineName::Headless))
    }
}

impl Scenario {
    /// A machine that the scenario names, and that neither a player nor an earlier `join` provides, is there from
    /// the start.
    pub fn roster(&self) -> Roster {
        let world = &self.arma.world;
        let mode = self.arma.mode.unwrap_or(if world.players.is_empty() { Mode::Dedicated } else { Mode::Hosted });
        let first = world.players.first().copied().unwrap_or([MAP_SIZE / 2.0; 2]);
        if mode == Mode::SinglePlayer {
            return Roster { mode, players: vec![first], headless_clients: 0 };
        }
        let mut roster = Roster { mode, players: world.players.clone(), headless_clients: world.headless_clients };
        if mode == Mode::Hosted && roster.players.is_empty() {
            roster.players.push(first);
        }
        let mut provide = |name: MachineName, joined: u32| match name {
            MachineName::Server => {}
            MachineName::Headless(number) => roster.headless_clients = roster.headless_clients.max(number),
            MachineName::Client(number) => {
                while roster.clients() + joined < number {
                    roster.players.push([first[0] + SPACING * roster.players.len() as f64, first[1]]);
                }
            }
        };
        let mut joined = 0;
        for action in &self.actions {
            joined += u32::from(matches!(action.kind, ActionKind::Join(_)));
            action.kind.machine().into_iter().for_each(|name| provide(name, joined));
        }
        self.arma.machines.keys().for_each(|name| provide(*name, joined));
        roster
    }

    /// Gives the mission this many clients from the start, by adding players beside the first or dropping the last.
    pub fn set_clients(&mut self, clients: u32) {
        let mode = match self.roster().mode {
            Mode::SinglePlayer if clients > 0 => Mode::Hosted,
            mode => mode,
        };
        let (players, wanted) = (&mut self.arma.world.players, clients as usize + usize::from(mode != Mode::Dedicated));
        let [x, y] = players.first().copied().unwrap_or([MAP_SIZE / 2.0; 2]);
        players.truncate(wanted);
        players.extend((players.len()..wanted).map(|index| [x + SPACING * index as f64, y]));
        self.arma.mode = (mode != Mode::Hosted).then_some(mode);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machines(keys: &str) -> String {
        let scenario = Scenario::from_json(&format!(r#"{{"version": 1, "files": {{}}, {keys}}}"#)).unwrap();
        scenario.roster().machines().map(|name| name.to_string()).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_named_client_is_there_from_the_start_unless_a_player_or_a_join_provides_it() {
        let (console, join) = (r#"{"frame": 9, "console": "", "machine": "client"}"#, r#""join": [0, 0]"#);
        assert_eq!(machines(&format!(r#""actions": [{console}]"#)), "server, client 1");
        assert_eq!(machines(&format!(r#""actions": [{{"frame": 5, {join}}}, {console}]"#)), "server");
        assert_eq!(machines(&format!(r#""actions": [{console}, {{"frame": 20, {join}}}]"#)), "server, client 1");
        assert_eq!(machines(r#""arma": {"mode": "dedicated"}"#), "server, client 1");
        assert_eq!(machines(r#""arma": {"world": {"players": []}}"#), "server");
        assert_eq!(machines(r#""arma": {"machines": {"headless 1": {"fps": 5}}}"#), "server, headless 1");
    }

    #[test]
    fn names_are_read_as_people_type_them() {
        assert_eq!(
            ["client", "Client 2", "headless3"].map(|text| text.parse::<MachineName>().unwrap().to_string()),
            ["client 1", "client 2", "headless 3"]
        );
        for wrong in ["client 0", "client 101", "server 2", "host", "client 99999999999"] {
            assert!(wrong.parse::<MachineName>().is_err(), "{wrong}");
        }
    }
}
