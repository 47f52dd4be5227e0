//! A machine's start-up, in the game's order. Its functions have been compiled by then.
//!
//! 1. A late joiner receives the variables that were broadcast.
//! 2. `preInit`, unscheduled: CBA's extended handlers, and then the mission's functions. The editor's init fields follow.
//! 3. In single player, `init.sqs` and `init.sqf` start.
//! 4. A late joiner runs the JIP queue.
//! 5. One scheduled script starts `initServer.sqf` and `initPlayerLocal.sqf`, sends `initPlayerServer.sqf` to the
//!    server, calls the `postInit` functions and sets `BIS_fnc_init`. The loading screen is up until it has ended.
//! 6. In multiplayer, `init.sqs` and `init.sqf` start.
//!
//! All up to the queuing of that script is frame 0. With no `postInit` function it has nothing to wait for, so frame 0
//! does its work too, and every init script has its first turn in frame 1.

use std::rc::Rc;

use ecow::eco_format;

use crate::description::{Audience, InitCode};
use crate::machine::Machine;
use crate::network::{Keep, Packet, Payload, Target};
use tickscope_base::ScriptId;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::{FileId, Span};
use tickscope_model::trace::{ScriptKind, TurnEnd};
use tickscope_sqf::{Parcel, Value};

/// The files that the game starts by itself, the most usual first.
pub const ENTRIES: [&str; 5] = ["init.sqf", "init.sqs", "initServer.sqf", "initPlayerLocal.sqf", PLAYER_SERVER];
const PLAYER_SERVER: &str = "initPlayerServer.sqf";

/// How long a `postInit` function that waits may hold the loading screen.
const LONGEST_HOLD: Nanos = 20 * SECOND;

/// Each element of `_this` is code, its arguments, and whether it runs unscheduled. An error ends only that one call.
const POST_INIT: &str = "{ call { scopeName 'handler call'; \
    if (_x # 2) then { isNil { (_x # 1) call (_x # 0) } } else { (_x # 1) call (_x # 0) } } } forEach _this";

#[derive(Clone, Default)]
pub struct StartUp {
    /// The script that calls the `postInit` functions, until it has ended.
    pub script: Option<ScriptId>,
    /// Whether that script has had a turn, or would have. No EachFrame handler runs before.
    pub has_begun: bool,
    /// The number of the first EachFrame handler that was added after CBA's own.
    pub first_after_cba: u32,
    has_warned: bool,
    /// CBA's events for a late joiner, which it raises a frame after `postInit`.
    kept_events: Vec<Packet>,
}

impl StartUp {
    pub fn is_busy(&self) -> bool {
        !self.kept_events.is_empty()
    }
}

impl Machine {
    /// Frame 0. `welcome` is what the server has kept for a late joiner.
    pub(crate) fn start_up(&mut self, welcome: Vec<Packet>) {
        let (variables, mut queue): (Vec<_>, Vec<_>) =
            welcome.into_iter().partition(|packet| matches!(packet.letter.payload, Payload::Variable { .. }));
        self.name_editor_entities();
        variables.iter().for_each(|packet| self.handle(packet));
        self.run_pre_init();
        self.announce_entities();
        self.run_init_fields();
        if !self.game.role.is_multiplayer() {
            self.start_init();
        }
        if self.game.settings.schedule.is_jip_reversed {
            queue.reverse();
        }
        let (events, calls): (Vec<_>, Vec<_>) =
            queue.into_iter().partition(|packet| matches!(packet.letter.payload, Payload::CbaEvent { .. }));
        calls.iter().for_each(|packet| self.handle(packet));
        self.game.start_up.kept_events = events;
        self.game.start_up.first_after_cba = self.game.handlers.next_each_frame_number();
        if !self.queue_post_init() {
            self.start_event_scripts();
            self.runtime.set_global("BIS_fnc_init", Value::TRUE);
            self.finish_loading();
        }
    }

    /// At the start of each frame.
    pub(crate) fn follow_start_up(&mut self) {
        let game = &mut self.game;
        if game.role.is_server() {
            game.network.server_time = game.clock.game_time;
        }
        if game.clock.is_starting {
            // The mission does not wait for a late joiner.
            if game.role.did_jip() {
                game.clock.game_time = game.network.server_time;
            }
            if game.start_up.has_warned && game.clock.frame_start - game.clock.origin >= LONGEST_HOLD {
                self.finish_loading();
            }
        } else if game.start_up.has_begun {
            std::mem::take(&mut game.start_up.kept_events).iter().for_each(|packet| self.handle(packet));
        }
    }

    /// Before each turn of the script that calls the `postInit` functions.
    pub(crate) fn before_post_init_turn(&mut self) {
        if !std::mem::replace(&mut self.game.start_up.has_begun, true) {
            self.start_event_scripts();
        }
    }

    pub(crate) fn after_post_init_turn(&mut self, end: TurnEnd, span: Option<Span>) {
        match end {
            TurnEnd::CutOff => {}
            TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed => {
                self.game.start_up.script = None;
                self.runtime.set_global("BIS_fnc_init", Value::TRUE);
                if self.game.clock.is_starting {
                    self.finish_loading();
                }
            }
            _ if std::mem::replace(&mut self.game.start_up.has_warned, true) => {}
            _ => {
                let message =
                    "This postInit function waits, and holds the loading screen while it does, for up to 20 s";
                let hint = "`time` stays 0 behind that screen, so a `sleep` cannot end. Put the wait inside a `spawn`.";
                self.runtime.diagnostics.add(Diagnostic::warning(span, message).with_hint(hint));
            }
        }
    }

    fn run_pre_init(&mut self) {
        for init in &Rc::clone(&self.game.description).pre_init {
            if let Some((code, this)) = self.prepare(init, "preInit", None) {
                let identity = self.game.introduce(init.name.clone(), ScriptKind::Handler, None);
                self.call_handler(&identity, code, &[("_this", this)]);
            }
        }
    }

    /// Says whether there is anything to call. They run one after another, so one that waits holds up the rest.
    fn queue_post_init(&mut self) -> bool {
        let mut calls = Vec::new();
        for init in &Rc::clone(&self.game.description).post_init {
            if let Some((code, this)) = self.prepare(init, "postInit", Some(self.game.role.did_jip())) {
                calls.push(self.runtime.heap.new_array(&[code, this, init.is_handler().into()]));
            }
        }
        let (game, rt) = (&mut self.game, &mut self.runtime);
        if !calls.is_empty()
            && let Ok(code) = rt.compile_library(&POST_INIT.into())
            && let this = rt.heap.new_array(&calls)
            && game.spawn(rt, "postInit".into(), code, this).is_ok()
        {
            game.start_up.script = game.recorder.record.scripts.last().map(|script| script.id);
            game.clock.is_starting = true;
        }
        game.clock.is_starting
    }

    /// The code and the arguments of something that runs at start-up, if it is for this machine.
    fn prepare(&mut self, init: &InitCode, stage: &str, did_jip: Option<bool>) -> Option<(Value, Value)> {
        let is_for_here = match init.audience {
            Audience::All => true,
            Audience::Server => self.game.role.is_server(),
            Audience::Clients => !self.game.role.is_dedicated(),
        };
        let code = is_for_here.then(|| init.code(&mut self.runtime))??;
        let heap = &mut self.runtime.heap;
        let mut this = vec![heap.store_string(stage.into())];
        this.extend(did_jip.map(Value::from));
        Some((code, heap.new_array(&this)))
    }

    fn finish_loading(&mut self) {
        self.game.clock.is_starting = false;
        self.announce_settings_next_frame();
        if self.game.role.is_multiplayer() {
            self.start_init();
        }
    }

    /// The scenario's own entry takes the place of `init.sqf`.
    fn start_init(&mut self) {
        let files = match self.game.description.entry {
            Some(entry) => vec![entry],
            None => ["init.sqs", "init.sqf"].iter().filter_map(|path| self.runtime.sources.in_mission(path)).collect(),
        };
        files.into_iter().for_each(|file| self.start_without_arguments(file));
    }

    fn start_event_scripts(&mut self) {
        let role = self.game.role;
        let find = |machine: &Self, path| {
            machine.runtime.sources.in_mission(path).filter(|_| machine.game.description.entry.is_none())
        };
        if let Some(file) = find(self, "initServer.sqf").filter(|_| role.is_server()) {
            self.start_without_arguments(file);
        }
        if role.is_dedicated() {
            return;
        }
        let arguments = Parcel::plain_array(&[role.player.into(), role.did_jip().into()]);
        if let Some(file) = find(self, "initPlayerLocal.sqf") {
            let this = self.runtime.unpack(&arguments);
            self.start_at_top(file, this);
        }
        if let Some(file) = find(self, PLAYER_SERVER) {
            // The game sends it as a remote call of `BIS_fnc_execVM`, so a strict whitelist stops it.
            let server = Target::Owner(crate::role::SERVER_OWNER).into();
            match self.game.remote_refusal("BIS_fnc_execVM", &server, false) {
                None => self.game.tell(Payload::Script { file, name: PLAYER_SERVER, arguments }, server, Keep::No),
                Some(reason) => {
                    let message = eco_format!("{PLAYER_SERVER} does not run for {}: CfgRemoteExec {reason}", role.name);
                    self.runtime.diagnostics.add(Diagnostic::warning(Span::new(file, 0..0), message));
                }
            }
        }
    }

    fn start_without_arguments(&mut self, file: FileId) {
        match self.runtime.stand_in_arguments(&mut self.game) {
            Ok(this) => self.start_at_top(file, this),
            Err(fault) => self.runtime.report(Severity::Error, fault),
        }
    }

    /// Queues a file that the game starts, and not a script.
    pub(crate) fn start_at_top(&mut self, file: FileId, this: Value) {
        if let Err(fault) = self.game.start_file(&mut self.runtime, file, this) {
            self.runtime.diagnostics.add(fault.at(None));
        }
    }
}
