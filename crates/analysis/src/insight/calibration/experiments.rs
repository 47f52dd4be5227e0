//! The steps that watch the game's frames and its scheduler, by the name of their result. [`super::script`] says what
//! their code can use.

type Experiment = (&'static str, &'static str);

/// These measure the game as it is, so they come before anything has been started or made.
pub const UNDISTURBED: &[Experiment] = &[
    ("version", "productVersion select [2, 2] select { _x isEqualType 0 }"),
    // A frame's length in milliseconds.
    ("frame", "if (_frames >= 60 || _seconds > 2) then { [1000 * _seconds / _frames] }"),
    // The same with more script work than any headroom, and that work, the driver's own included.
    (
        "burdened",
        r#"
  private _burnt = _state getOrDefault ["burnt", 0];
  if (_frames >= 30 || _seconds > 2) exitWith { [1000 * _seconds / _frames, 1000 * _burnt / _frames] };
  private _from = _began + _seconds;
  private _end = _from + (_state getOrDefault ["length", diag_deltaTime max 0.01 min 0.2, true]);
  for "_i" from 1 to 1e7 do { if (diag_tickTime >= _end) exitWith {} };
  _state set ["burnt", _burnt + diag_tickTime - _from]; nil"#,
    ),
    // How many other scripts there are, and how many frames lie between two turns of ours.
    (
        "turns",
        r#"
  private _turns = _state getOrDefault ["turns", [], true];
  if (_frames == 0) then {
    private _others = 0; { _others = _others + _x } forEach diag_activeScripts; _state set ["others", _others];
    _made pushBack (_turns spawn { waitUntil { _this pushBackUnique diag_frameNo; false } });
  };
  if (count _turns > ([1, 20] select (_seconds < 3))) then {
    [_state get "others", (selectMax _turns - _turns # 0) / (count _turns - 1)]
  }"#,
    ),
];

pub const OTHERS: &[Experiment] = &[
    // Whether two scripts that never wait have their first turns in one frame.
    (
        "budget",
        r#"
  private _first = _state getOrDefault ["first", [], true];
  if (_frames == 0) then { for "_i" from 1 to 2 do {
    _made pushBack (_first spawn { private _frame = diag_frameNo; _this pushBack _frame; while { diag_frameNo == _frame } do {} });
  } };
  if (count _first == 2) then { [parseNumber (_first # 0 == _first # 1)] }"#,
    ),
    // Whether a new script overtakes one that has been running. A turn can be too short to count, hence three tries.
    (
        "newScripts",
        r#"
  if (_frames == 0) then {
    _state merge createHashMapFromArray [["count", 0], ["was", 0], ["tries", 0]];
    _made pushBack (_state spawn { while { true } do { _this set ["count", (_this get "count") + 1] } });
  };
  if ("behind" in _state) exitWith { [0] };
  if (_state get "tries" > ([0, 2] select (_seconds < 5))) exitWith { [1] };
  if (_state get "count" > _state get "was" && { scriptDone (_state getOrDefault ["new", scriptNull]) }) then {
    _state set ["was", _state get "count"];
    _state set ["new", _state spawn {
      if (_this get "count" > _this get "was") then { _this set ["behind", true] };
      _this set ["tries", (_this get "tries") + 1];
    }];
  }; nil"#,
    ),
    // How often one of sixteen new scripts runs before its elder. The timer can account for one.
    (
        "ties",
        r#"
  private _order = _state getOrDefault ["order", [], true];
  if (_frames == 0) then { for "_i" from 1 to 16 do { _made pushBack ([_order, _i] spawn { _this # 0 pushBack _this # 1 }) } };
  if (count _order == 16) then {
    private _swaps = 0; for "_i" from 1 to 15 do { if (_order # _i < _order # (_i - 1)) then { _swaps = _swaps + 1 } }; [_swaps]
  }"#,
    ),
    // Whether an SQS loop is cut off within 20 ms.
    (
        "sqs",
        r#"
  if (!fileExists "SQS_FILE") exitWith { [] };
  if (_frames == 0) then { _state exec "SQS_FILE" };
  _state get "result""#,
    ),
    // Of an FSM: whether its parts ran in the order of their numbers, the frames from its start to its first condition and
    // from there to its second, whether any part could suspend, and whether its locals have gone.
    (
        "fsm",
        r#"
  if (!fileExists "FSM_FILE") exitWith { [] };
  private _notes = _state getOrDefault ["notes", [], true];
  if (_frames == 0) then { _state set ["fsm", _notes execFSM "FSM_FILE"] };
  if (count _notes < 8 || { !completedFSM (_state get "fsm") }) exitWith {};
  private _frameOf = createHashMapFromArray (_notes apply { _x select [0, 2] });
  [
    parseNumber (_notes apply { _x # 0 } isEqualTo [1, 2, 3, 4, 5, 6, 7, 8]),
    (_frameOf get 4) - (_frameOf get 1), (_frameOf get 7) - (_frameOf get 4), { _x # 2 } count _notes,
    parseNumber isNil { (_state get "fsm") getFSMVariable "_notes" }
  ]"#,
    ),
    // The milliseconds that a busy script gets in a turn, and the frames from one to the next. Its first may be unusual.
    (
        "slice",
        r#"
  private _slices = _state getOrDefault ["slices", [], true];
  if (_frames == 0) then { _made pushBack (_slices spawn { while { true } do {
    private _frame = diag_frameNo; private _from = diag_tickTime; private _to = _from; private _now = _from;
    while { _now = diag_tickTime; diag_frameNo == _frame } do { _to = _now };
    _this pushBack [_to - _from, _frame];
  } }) };
  if (count _slices <= 40 && _seconds < 1.5) exitWith {};
  private _last = count _slices - 1;
  if (_last < 3) exitWith { [] };
  private _sum = 0; { _sum = _sum + _x # 0 } forEach (_slices select [1]);
  [1000 * _sum / _last, (_slices # _last # 1 - _slices # 0 # 1) / _last]"#,
    ),
    // Whether a script is ever cut off in the middle of one long expression.
    (
        "cut",
        r#"
  if (_frames == 0) then {
    private _reads = []; _reads resize [400, "diag_frameNo"];
    _made pushBack ([_state, compile ("[" + (_reads joinString ",") + "]")] spawn {
      params ["_state", "_read"]; private _turns = [];
      while { count _turns < 20 } do {
        private _row = call _read; _turns pushBackUnique _row # 0;
        if (_row # 0 != _row # 399) exitWith { _state set ["result", [1]] };
      };
      _state set ["result", [0], true];
    });
  };
  _state get "result""#,
    ),
    // Whether `sleep 0` and `uiSleep 0` end a turn, and whether a script that a script starts waits for a later frame.
    (
        "sleep",
        r#"
  if (_frames == 0) then { _made pushBack (_state spawn {
    private _first = diag_frameNo; sleep 0; private _second = diag_frameNo; uiSleep 0;
    [_this, _first, _second, diag_frameNo] spawn {
      params ["_state", "_first", "_second", "_third"];
      _state set ["result", [_second - _first, _third - _second, diag_frameNo - _third]];
    };
  }) };
  _state get "result""#,
    ),
    // The first two calls of two new EachFrame handlers, and how many frames later the first came.
    (
        "handlers",
        r#"
  private _calls = _state getOrDefault ["calls", [], true];
  if (_frames == 0) then { for "_i" from 1 to 2 do {
    private _note = { _thisArgs params ["_calls", "_number", "_added"]; _calls pushBack [_number, diag_frameNo - _added] };
    _made pushBack ["EachFrame", addMissionEventHandler ["EachFrame", _note, [_calls, _i, diag_frameNo]]];
  } };
  if (count _calls > 1) then { [_calls # 0 # 0, _calls # 1 # 0, _calls # 0 # 1] }"#,
    ),
    // In a scheduled script's frame: whether the EachFrame handlers have run, and whether Draw3D's have.
    (
        "phases",
        r#"
  if (_frames == 0) then {
    _made pushBack ["Draw3D", addMissionEventHandler ["Draw3D", { _thisArgs # 0 set ["drawn", diag_frameNo] }, [_state]]];
  };
  if (_frames == 3) then { _made pushBack (_state spawn { isNil {
    private _ran = ["frame", "drawn"] select { _x in _this };
    _this set ["result", _ran apply { parseNumber (_this get _x == diag_frameNo) }];
  } }) };
  _state get "result""#,
    ),
    // Whether the EachFrame handlers have run when a trigger is tested.
    (
        "trigger",
        r#"
  if (_frames == 0) then {
    private _trigger = createTrigger ["EmptyDetector", _at, false];
    _trigger setVariable ["state", _state]; _made pushBack _trigger;
    _trigger setTriggerStatements ["private _state = thisTrigger getVariable 'state'; _state set ['result', [parseNumber (_state get 'frame' == diag_frameNo)]]; false", "", ""];
  };
  _state get "result""#,
    ),
    // Whether the EachFrame handlers have run when an action's condition is tested.
    (
        "action",
        r#"
  if (isNull player) exitWith { [] };
  if (_frames == 0) then {
    private _test = "private _state = (GLOBAL getOrDefault ['step', [createHashMap]]) # 0; _state set ['seen', [parseNumber (_state getOrDefault ['frame', 0] == diag_frameNo)]]; false";
    _state set ["action", [player, player addAction ["Tickscope", {}, nil, 0, false, false, "", _test]]];
    _made pushBack { (_state get "action") params ["_unit", "_id"]; _unit removeAction _id };
  };
  if (_frames > 2) then { _state getOrDefault ["seen", if (_seconds > 2) then { [] }] }"#,
    ),
    // How many frames the server's call to itself takes, and whether that frame's EachFrame handlers had run.
    (
        "message",
        r#"
  if (!isServer || !isMultiplayer) exitWith { [] };
  if (_frames == 0) then {
    [diag_frameNo, { if (!isNil "GLOBAL") then {
      private _state = (GLOBAL getOrDefault ["step", [createHashMap]]) # 0;
      _state set ["came", [diag_frameNo - _this, parseNumber (_state getOrDefault ["frame", 0] == diag_frameNo)]];
    } }] remoteExecCall ["call", 2];
  };
  _state getOrDefault ["came", if (_seconds > 2) then { [] }]"#,
    ),
    // Whether EntityCreated has fired when `createUnit` returns, and whether a unit that is killed is still in its group.
    (
        "unit",
        r#"
  if (!_alone) exitWith { [] };
  if (_frames == 0) then {
    _made pushBack ["EntityCreated", addMissionEventHandler ["EntityCreated", { _thisArgs # 0 set ["heard", true] }, [_state]]];
    private _group = createGroup civilian;
    private _unit = _group createUnit ["C_man_1", _at, [], 0, "CAN_COLLIDE"];
    private _isHeard = "heard" in _state;
    _made append [_unit, _group]; _unit setDamage 1;
    [parseNumber _isHeard, parseNumber (_unit in units _group)]
  }"#,
    ),
    // Whether a hash map keeps its keys in order, `compileFinal` leaves the original open, and `toJSON` writes null.
    (
        "values",
        r#"
  private _keys = ["k", "b", "x", "a", "q", "m", "c", "z"];
  private _map = _keys createHashMapFromArray _keys;
  private _final = compileFinal _map;
  [keys _map isEqualTo _keys, isFinal _final && !isFinal _map, toJSON [objNull] == "[null]"] apply { parseNumber _x }"#,
    ),
    // Whether `time` moves behind a loading screen, and whether this is a dedicated server. The driver must not end this
    // script, which alone takes the screen down.
    (
        "loading",
        r#"
  if (!_alone) exitWith { [] };
  if (_frames == 0) then { _state spawn {
    startLoadingScreen ["Tickscope"]; uiSleep 0.1; private _from = time; uiSleep 0.2;
    private _result = [parseNumber (time > _from), parseNumber isDedicated];
    endLoadingScreen; _this set ["result", _result];
  } };
  _state get "result""#,
    ),
];
