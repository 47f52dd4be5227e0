//! The steps that time a command. Each gives milliseconds and the number of runs, for each of its arguments.
//!
//! A probe's code uses no other command that has a probe, so that each cost can be worked out by itself. The one
//! exception is the `call` of a function.

pub struct Probe {
    /// Of the command or function.
    pub name: &'static str,
    code: &'static str,
    /// For `_this`. A command whose cost grows has a small one and a large one.
    arguments: &'static [&'static str],
    /// Keeps down what is made, sent or logged.
    most_runs: u32,
    /// Runs first, and may leave the probe out.
    set_up: &'static str,
}

const fn probe(name: &'static str, code: &'static str, arguments: &'static [&'static str]) -> Probe {
    Probe { name, code, arguments, most_runs: 2000, set_up: "" }
}

impl Probe {
    const fn after(self, set_up: &'static str) -> Self {
        Self { set_up, ..self }
    }

    const fn at_most(self, most_runs: u32) -> Self {
        Self { most_runs, ..self }
    }

    pub fn record(&self) -> String {
        record_of(self.name)
    }
}

pub fn record_of(command: &str) -> String {
    format!("cost {command}")
}

/// What a pass of `diag_codePerformance` takes by itself.
pub const EMPTY: Probe = probe("nothing", "", &["0"]);
/// Loops and plain instructions, which have no names by which to give them costs.
pub const PLAIN: Probe = probe(
    "loops",
    r#"private _i = 0; while { _i < 100 } do { _i = _i + 1 }; for "_j" from 1 to 100 do {}; {} forEach _this"#,
    &["call { private _list = []; _list resize [100, 0]; _list }"],
)
.at_most(100);

pub const CALL: Probe = probe("call", "0 call {}", &["0"]);

const THING: &str = r#"private _thing = "Land_VR_Shape_01_cube_1m_F" createVehicleLocal [0, 0, 0]; _made pushBack _thing; _thing setPosATL _at;"#;
const SENDING: &str = r#"if (!_alone || !isMultiplayer) exitWith { [] }; private _long = []; _long resize [500, 0];"#;
const PUBLISHING: &str = r#"if (!_alone || !isMultiplayer) exitWith { [] }; private _long = []; _long resize [500, 0];
  _made pushBack { GLOBALSent = nil; publicVariable "GLOBALSent" };"#;
const EYE: &str = "private _eye = ATLToASL _at vectorAdd [0, 0, 2];";
/// A search costs by what stands in its way, so open ground would make it look cheap.
const TOWN: &str = r#"private _towns = nearestLocations [_at, ["NameCityCapital", "NameCity", "NameVillage"], 1e5];
  if (_towns isEqualTo []) exitWith { [] }; private _at = locationPosition (_towns # 0); _at set [2, 0];"#;
const LINES: &[&str] = &["[_eye, _eye vectorAdd [5, 0, 0]]", "[_eye, _eye vectorAdd [900, 0, 20]]"];
const CIRCLES: &[&str] = &["[_at, 5]", "[_at, 400]"];
const CIRCLES_OF_ANY_KIND: &[&str] = &["[_at, [], 5]", "[_at, [], 400]"];
const VEHICLES: &[&str] = &[
    r#"[_made, ["Land_VR_Shape_01_cube_1m_F", _at, [], 0, "CAN_COLLIDE"]]"#,
    r#"[_made, ["Land_VR_Shape_01_cube_1m_F", _at, [], 0, "NONE"]]"#,
];

pub const PROBES: &[Probe] = &[
    CALL,
    probe("then", "if (true) then {}", &["0"]),
    probe("exitWith", "if (false) exitWith {}", &["0"]),
    probe("select", "_this select 1", &["[1, 2]"]),
    probe("count", "count _this", &["[1, 2]"]),
    probe("pushBack", "_this pushBack 1", &["[]"]),
    probe("params", r#"params ["_a", "_b"]"#, &["[1, 2]"]),
    probe("isNil", r#"isNil "_this""#, &["0"]),
    probe("get", "_this get 1", &["createHashMapFromArray [[1, 2]]"]),
    probe("set", "_this set [0, 1]", &["[0]"]),
    probe("find", "_this find 2", &["[1, 2]"]),
    probe("in", "2 in _this", &["[1, 2]"]),
    probe("selectRandom", "selectRandom _this", &["[1, 2]"]),
    probe("vectorAdd", "_this vectorAdd _this", &["[1, 2, 3]"]),
    probe("toLower", r#"toLower "Text""#, &["0"]),
    probe("joinString", r#"_this joinString ",""#, &[r#"["a", "b"]"#]),
    probe("splitString", r#""a,b" splitString ",""#, &["0"]),
    probe("isClass", "isClass _this", &[r#"configFile >> "CfgVehicles""#]),
    probe("getText", "getText _this", &[r#"configFile >> "CfgVehicles" >> "C_man_1" >> "displayName""#]),
    probe("getNumber", "getNumber _this", &[r#"configFile >> "CfgVehicles" >> "C_man_1" >> "scope""#]),
    probe("random", "random 1", &["0"]),
    probe("str", "str 1", &["0"]),
    probe("format", r#"format ["%1", 1]"#, &["0"]),
    probe("compile", r#"compile "1""#, &["0"]),
    probe("diag_log", "diag_log _this", &[r#""Tickscope is timing the log""#]).at_most(10),
    probe("spawn", "0 spawn {}", &["0"]).at_most(20),
    probe("getVariable", r#"_this getVariable ["a", 0]"#, &["_thing"]).after(THING),
    probe("setVariable", r#"_this setVariable ["a", 0]"#, &["_thing"]).after(THING),
    probe("alive", "alive _this", &["_thing"]).after(THING),
    probe("typeOf", "typeOf _this", &["_thing"]).after(THING),
    probe("isKindOf", r#"_this isKindOf "Man""#, &["_thing"]).after(THING),
    probe("distance", "_this distance [0, 0, 0]", &["_thing"]).after(THING),
    probe("distance2D", "_this distance2D [0, 0, 0]", &["_thing"]).after(THING),
    probe("getDir", "getDir _this", &["_thing"]).after(THING),
    probe("setDir", "_this setDir 0", &["_thing"]).after(THING),
    probe("setDamage", "_this setDamage 0", &["_thing"]).after(THING),
    probe("getPos", "getPos _this", &["_thing"]).after(THING),
    probe("position", "position _this", &["_thing"]).after(THING),
    probe("getPosATL", "getPosATL _this", &["_thing"]).after(THING),
    probe("getPosASL", "getPosASL _this", &["_thing"]).after(THING),
    probe("getPosWorld", "getPosWorld _this", &["_thing"]).after(THING),
    probe("setPos", "_this # 0 setPos _this # 1", &["[_thing, _at]"]).after(THING),
    probe("setPosATL", "_this # 0 setPosATL _this # 1", &["[_thing, _at]"]).after(THING),
    probe("setPosASL", "_this # 0 setPosASL _this # 1", &["[_thing, ATLToASL _at]"]).after(THING),
    probe("setPosWorld", "_this # 0 setPosWorld _this # 1", &["[_thing, ATLToASL _at]"]).after(THING),
    probe("allUnits", "allUnits", &["0"]),
    probe("allPlayers", "allPlayers", &["0"]),
    probe("allMissionObjects", r#"allMissionObjects """#, &["0"]),
    probe("nearestObject", "nearestObject _this", &["_at"]).after(TOWN),
    probe("nearestBuilding", "nearestBuilding _this", &["_at"]).after(TOWN),
    probe("nearEntities", "_this # 0 nearEntities _this # 1", CIRCLES),
    probe("nearObjects", "_this # 0 nearObjects _this # 1", CIRCLES).after(TOWN),
    probe("nearRoads", "_this # 0 nearRoads _this # 1", CIRCLES).after(TOWN),
    probe("nearestObjects", "nearestObjects _this", CIRCLES_OF_ANY_KIND).after(TOWN),
    probe("nearestTerrainObjects", "nearestTerrainObjects _this", CIRCLES_OF_ANY_KIND).after(TOWN),
    probe("lineIntersects", "lineIntersects _this", LINES).after(EYE),
    probe("lineIntersectsSurfaces", "lineIntersectsSurfaces _this", LINES).after(EYE),
    probe("terrainIntersectASL", "terrainIntersectASL _this", LINES).after(EYE),
    probe("checkVisibility", r#"[objNull, "VIEW"] checkVisibility _this"#, LINES).after(EYE),
    probe(
        "isFlatEmpty",
        "_this # 0 isFlatEmpty _this # 1",
        &["[_at, [1, -1, 0.5, 1, 0]]", "[_at, [50, -1, 0.5, 1, 0]]"],
    ),
    probe("findEmptyPosition", "_this # 0 findEmptyPosition _this # 1", &[r#"[_at, [0, 5, "B_Heli_Transport_03_F"]]"#, r#"[_at, [0, 100, "B_Heli_Transport_03_F"]]"#]).after(TOWN),
    probe(
        "selectBestPlaces",
        "selectBestPlaces _this",
        &[r#"[_at, 5, "meadow", 25, 1]"#, r#"[_at, 300, "meadow", 25, 1]"#],
    ),
    probe(
        "configClasses",
        r#""true" configClasses _this"#,
        &[r#"configFile >> "CfgWorlds""#, r#"configFile >> "CfgVehicles""#],
    ),
    probe("createMarkerLocal", "createMarkerLocal [_this deleteAt 0, [0, 0]]", &["+_made"])
        .after(r#"for "_i" from 0 to 5 do { _made pushBack ("GLOBAL" + str _i) };"#)
        .at_most(5),
    probe("createTrigger", r#"_this append [createTrigger ["EmptyDetector", [0, 0, 0], false]]"#, &["_made"]).at_most(5),
    probe("deleteVehicle", "deleteVehicle (_this deleteAt 0)", &["+_made"])
        .after(r#"for "_i" from 0 to 5 do { _made pushBack ("Land_VR_Shape_01_cube_1m_F" createVehicleLocal [0, 0, 0]) };"#)
        .at_most(5),
    probe("createAgent", "_this # 0 append [createAgent (_this # 1)]", &[r#"[_made, ["C_man_1", _at, [], 0, "CAN_COLLIDE"]]"#])
        .at_most(5),
    probe("createGroup", "_this append [createGroup civilian]", &["_made"]).at_most(5),
    probe("createVehicle", "_this # 0 append [createVehicle (_this # 1)]", VEHICLES).at_most(5),
    probe("createVehicleLocal", "_this # 0 append [createVehicleLocal (_this # 1)]", VEHICLES).at_most(5),
    probe(
        "createSimpleObject",
        "_this # 0 append [createSimpleObject (_this # 1)]",
        &[r#"[_made, ["Land_VR_Shape_01_cube_1m_F", ATLToASL _at, true]]"#],
    )
    .at_most(5),
    probe("createUnit", "_this # 0 createUnit _this # 1", &[r#"[_group, ["C_man_1", _at, [], 0, "CAN_COLLIDE"]]"#])
        .after("private _group = createGroup civilian; _made pushBack _group;")
        .at_most(5),
    probe(
        "BIS_fnc_spawnGroup",
        "_this # 0 append [_this # 1 call BIS_fnc_spawnGroup]",
        &[r#"[_made, [_at, civilian, ["C_man_1"]]]"#, r#"[_made, [_at, civilian, ["C_man_1", "C_man_1", "C_man_1"]]]"#],
    )
    .at_most(2),
    probe("remoteExec", r#"_this remoteExec ["count", 2]"#, &["[[]]", "[_long]"]).after(SENDING).at_most(5),
    probe("remoteExecCall", r#"_this remoteExecCall ["count", 2]"#, &["[[]]", "[_long]"]).after(SENDING).at_most(5),
    probe("publicVariable", r#"GLOBALSent = _this; publicVariable "GLOBALSent""#, &["0", "_long"])
        .after(PUBLISHING)
        .at_most(5),
];

/// `seconds` is how long to spend on each argument, as SQF.
pub fn steps(seconds: &'static str) -> impl Iterator<Item = String> {
    [EMPTY, PLAIN]
        .into_iter()
        .map(move |probe| step(&probe, seconds))
        .chain(PROBES.iter().map(move |it| step(it, seconds)))
}

fn step(probe: &Probe, seconds: &str) -> String {
    let Probe { code, most_runs, set_up, .. } = probe;
    let timed = probe.arguments.iter().map(|it| format!("([_probe, {it}, {most_runs}, {seconds}] call _time)"));
    format!(
        "[\"{}\", {{{set_up} private _probe = {{{code}}}; {}}}]",
        probe.record(),
        timed.collect::<Vec<_>>().join(" + ")
    )
}
