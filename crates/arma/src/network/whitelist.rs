//! `CfgRemoteExec`: what a client may ask other machines to run. The server is not bound by it.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::Targets;
use crate::config::{Class, Snippet};
use crate::game::Game;
use tickscope_sqf::dictionary;

#[derive(Default)]
pub struct Whitelist {
    functions: Section,
    commands: Section,
}

struct Section {
    mode: Mode,
    allows_jip: bool,
    /// By name in lower case.
    entries: FxHashMap<EcoString, Entry>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Blocked,
    Listed,
    Open,
}

struct Entry {
    /// `allowedTargets`: 0 for any, 1 for clients only, 2 for the server only.
    targets: u8,
    allows_jip: Option<bool>,
}

impl Default for Section {
    fn default() -> Self {
        Self { mode: Mode::Open, allows_jip: true, entries: FxHashMap::default() }
    }
}

impl Whitelist {
    pub fn read(config: &Class) -> Self {
        // An older layout puts the same two classes inside `Client`.
        let config = config.class("Client").unwrap_or(config);
        let section = |name| config.class(name).map(Section::read).unwrap_or_default();
        Self { functions: section("Functions"), commands: section("Commands") }
    }
}

impl Section {
    fn read(class: &Class) -> Self {
        let number = |value: Option<&Snippet>| value.and_then(Snippet::number).map(|number| number as u8);
        let [targets, jip] = ["allowedTargets", "jip"].map(|name| class.inherited_by_each(name));
        let entries = class.classes.iter().zip(targets).zip(jip).map(|((entry, targets), jip)| {
            let allows_jip = number(jip).map(|jip| jip > 0);
            (entry.name.to_ascii_lowercase(), Entry { targets: number(targets).unwrap_or(0), allows_jip })
        });
        let mode = match number(class.value("mode")) {
            Some(0) => Mode::Blocked,
            Some(1) => Mode::Listed,
            _ => Mode::Open,
        };
        Self { mode, allows_jip: number(class.value("jip")) != Some(0), entries: entries.collect() }
    }
}

impl Game {
    /// Why this machine may not send a call, in words that follow "CfgRemoteExec".
    pub fn remote_refusal(&self, name: &str, targets: &Targets, is_jip: bool) -> Option<EcoString> {
        if self.role.is_server() {
            return None;
        }
        let list = &self.description.whitelist;
        let (section, kind) = if dictionary::find(name).is_some() {
            (&list.commands, "commands")
        } else {
            (&list.functions, "functions")
        };
        let entry = section.entries.get(&EcoString::from(name).to_ascii_lowercase());
        let reaches_server = || self.network.roles().take(1).any(|server| targets.include(server, &self.world));
        Some(match (section.mode, entry) {
            (Mode::Blocked, _) => eco_format!("blocks all {kind}, {name} too"),
            (Mode::Listed, None) => eco_format!("does not list {name}"),
            (Mode::Listed, Some(Entry { targets: 1, .. })) if reaches_server() => {
                eco_format!("allows {name} only for clients")
            }
            (Mode::Listed, Some(Entry { targets: 2, .. })) if !targets.are_server_only(&self.world) => {
                eco_format!("allows {name} only for the server")
            }
            _ if is_jip && !entry.and_then(|entry| entry.allows_jip).unwrap_or(section.allows_jip) => {
                eco_format!("does not allow {name} in the JIP queue")
            }
            _ => return None,
        })
    }
}
