//! Library functions that decide when other code runs. Their records are in `localNamespace`, under `TS_`.

use crate::commands::Function;

const CALL: &str = "if (_this isEqualType []) then { \
    if (count _this < 2) then { [] call (_this # 0) } else { (_this # 0) call (_this # 1) } } else { [] call _this }";

pub const FUNCTIONS: &[Function] = in_sqf! {
    "BIS_fnc_call" => CALL,
    "BIS_fnc_spawn" => "if (_this isEqualType {}) exitWith { [] spawn _this }; \
        if (count _this < 2) then { [] spawn (_this # 0) } else { (_this # 0) spawn (_this # 1) }",
    "BIS_fnc_execVM" => "if (_this isEqualType '') exitWith { [] execVM _this }; \
        if (count _this < 2) then { [] execVM (_this # 0) } else { (_this # 0) execVM (_this # 1) }",
    "BIS_fnc_MP" => "params [['_args', []], '_name', ['_to', true], ['_jip', false], ['_isCall', false]]; \
        if (_to isEqualType true) then { _to = [2, 0] select _to }; \
        if (_isCall) then { _args remoteExecCall [_name, _to, _jip] } else { _args remoteExec [_name, _to, _jip] }",
    "BIS_fnc_spawnOrdered" => "params ['_args', '_name']; private _key = 'TS_ordered_' + _name; \
        isNil { private _queue = localNamespace getVariable [_key, []]; localNamespace setVariable [_key, _queue]; \
            if (_queue pushBack [_args, _name] == 0) then { _queue spawn { private _more = true; while { _more } do { \
                (_this # 0 # 0) call (missionNamespace getVariable (_this # 0 # 1)); \
                isNil { _this deleteAt 0; _more = count _this > 0 } } } } }; true",
    "BIS_fnc_addStackedEventHandler" => "params ['_id', '_event', '_code', ['_args', []]]; \
        [_id, _event] call BIS_fnc_removeStackedEventHandler; \
        if (_event select [0, 2] == 'on') then { _event = _event select [2] }; \
        if (_code isEqualType '') then { _code = missionNamespace getVariable [_code, compile _code] }; \
        private _locals = ['', 'params [\"_id\", \"_uid\", \"_name\", \"_jip\", \"_owner\", \"_idstr\"];'] \
            select (_event select [0, 6] == 'Player'); \
        localNamespace setVariable [format ['TS_stacked_%1_%2', _event, _id], addMissionEventHandler \
            [_event, compile (_locals + '(_thisArgs # 0) call (_thisArgs # 1)'), [_args, _code]]]; _id",
    "BIS_fnc_removeStackedEventHandler" => "params ['_id', '_event']; \
        if (_event select [0, 2] == 'on') then { _event = _event select [2] }; \
        private _key = format ['TS_stacked_%1_%2', _event, _id]; private _number = localNamespace getVariable [_key, -1]; \
        removeMissionEventHandler [_event, _number]; localNamespace setVariable [_key, nil]; _number >= 0",
    "BIS_fnc_startLoadingScreen" => "params [['_id', '']]; private _ids = localNamespace getVariable ['TS_loading', []]; \
        _ids pushBackUnique _id; localNamespace setVariable ['TS_loading', _ids]; startLoadingScreen ['']; +_ids",
    "BIS_fnc_endLoadingScreen" => "params [['_id', '']]; \
        private _ids = (localNamespace getVariable ['TS_loading', []]) - [_id]; \
        localNamespace setVariable ['TS_loading', _ids]; if (count _ids == 0) then { endLoadingScreen }; +_ids",
    "BIS_fnc_isLoading" => "count (localNamespace getVariable ['TS_loading', []]) > 0",
    "BIS_fnc_addScriptedEventHandler" => "params ['_owner', '_event', '_code']; \
        if (_owner isEqualType true) then { _owner = missionNamespace }; \
        if (_code isEqualType '') then { _code = compile _code }; \
        private _all = _owner getVariable ['TS_scripted_' + _event, []]; \
        _owner setVariable ['TS_scripted_' + _event, _all]; _all pushBack [_code]",
    "BIS_fnc_removeScriptedEventHandler" => "params ['_owner', '_event', '_number']; \
        if (_owner isEqualType true) then { _owner = missionNamespace }; \
        private _all = _owner getVariable ['TS_scripted_' + _event, []]; \
        _number >= 0 && { _number < count _all } && { _all set [_number, []]; true }",
    "BIS_fnc_removeAllScriptedEventHandlers" => "params ['_owner', '_event']; \
        if (_owner isEqualType true) then { _owner = missionNamespace }; \
        _owner setVariable ['TS_scripted_' + _event, nil]; true",
    "BIS_fnc_callScriptedEventHandler" => "params ['_tsOwner', '_tsEvent', ['_tsArgs', []], ['_tsWait', false]]; \
        if (_tsOwner isEqualType true) then { _tsOwner = missionNamespace }; private _tsResults = []; \
        { if (count _x > 0) then { private _thisScriptedEventHandler = _forEachIndex; \
            if (_tsWait) then { _tsResults append [_tsArgs call (_x # 0)] } else { _tsArgs call (_x # 0) } } \
        } forEach +(_tsOwner getVariable ['TS_scripted_' + _tsEvent, []]); _tsResults",
    "CBA_fnc_addEventHandler" => "params ['_event', '_code']; [_event, _code] call CBA_fnc_addEventHandlerArgs",
    "CBA_fnc_addEventHandlerArgs" => "params ['_event', '_code', ['_args', []]]; \
        private _all = localNamespace getVariable ['TS_event_' + _event, []]; \
        localNamespace setVariable ['TS_event_' + _event, _all]; _all pushBack [_code, _args, count _all]",
    "CBA_fnc_removeEventHandler" => "params ['_event', '_number']; \
        private _all = localNamespace getVariable ['TS_event_' + _event, []]; \
        if (_number >= 0 && _number < count _all) then { _all set [_number, []] }; nil",
    "CBA_fnc_localEvent" => "params ['_thisType', ['_tsArgs', []]]; \
        { _x params ['_thisFnc', '_thisArgs', '_thisId']; _tsArgs call _thisFnc } \
        forEach ((localNamespace getVariable ['TS_event_' + _thisType, []]) select { count _x > 0 })",
};
