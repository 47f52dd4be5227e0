isNil {
if (!isNil "GLOBAL") exitWith { systemChat "Tickscope is measuring already." };
GLOBAL = createHashMapFromArray [["asked", time], ["deadline", diag_tickTime + 56], ["results", []], ["steps", [
STEPS
]]];
systemChat "Tickscope will measure this game. Close the menu and stand still, for a minute at most.";
addMissionEventHandler ["EachFrame", {
  private _run = GLOBAL;
  private _left = (_run get "deadline") - diag_tickTime;
  if (_left > 41 && { time < (_run get "asked") + 0.5 }) exitWith {};
  private _isLate = _left < 0;
  private _steps = _run get "steps";
  private _results = _run get "results";
  (_steps # 0) params ["_name", "_code"];
  (_run getOrDefault ["step", [createHashMap, [], diag_frameNo, diag_tickTime], true]) params ["_state", "_made", "_firstFrame", "_began"];
  private _frames = diag_frameNo - _firstFrame;
  private _seconds = diag_tickTime - _began;
  private _at = if (isNull player) then { [worldSize / 2, worldSize / 2, 0] } else { getPosATL player vectorAdd [0, 30, 0] };
  private _alone = isServer && { count allPlayers < 2 };
  private _time = {
    params ["_probe", "_argument", "_most", "_allowed"];
    private _once = diag_codePerformance [_probe, _argument, 1] select 0;
    diag_codePerformance [_probe, _argument, round (1000 * _allowed / (_once max 0.0001)) min _most max 2]
  };
  _state set ["frame", diag_frameNo];
  private _isDropped = _isLate || _seconds > 12;
  private _result = if (_isDropped) then { [] } else { call _code };
  if (isNil "_result") exitWith {};
  { if (!isNil "_x") then {
    switch (typeName _x) do {
      case "SCRIPT": { terminate _x };
      case "OBJECT": { deleteVehicle _x };
      case "GROUP": { private _group = _x; { deleteVehicle _x } forEach units _group; _group deleteGroupWhenEmpty true; deleteGroup _group };
      case "STRING": { deleteMarkerLocal _x };
      case "ARRAY": { removeMissionEventHandler _x };
      case "CODE": { call _x };
    };
  } } forEach _made;
  if (!_isDropped) then { _results pushBack [_name, _result] };
  _run deleteAt "step";
  _steps deleteAt 0;
  if (count _steps > 0 && !_isLate) exitWith {};
  if (_isLate) then { _results pushBack ["OUT_OF_TIME", [count _steps + 1]] };
  private _lines = ([["begin", [VERSION]]] + _results + [["end", [count _results]]]) apply {
    MARK + _x # 0 + "|" + (_x # 1 joinString " ") + "|"
  };
  { diag_log text _x } forEach _lines;
  copyToClipboard (_lines joinString endl);
  systemChat (["Tickscope is done. The result is in the report file.", "Tickscope is done. The result is on the clipboard and in the report file."] select isServer);
  GLOBAL = nil;
  removeMissionEventHandler ["EachFrame", _thisEventHandler];
}];
};
nil
