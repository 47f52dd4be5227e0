//! Library functions for lists, texts and places that real missions call most.

use crate::commands::Function;

const POSITION: &str = "private _of = if (_this isEqualTypeParams [0, 0]) then { _this } else { param [0] }; \
    switch (typeName _of) do { case 'OBJECT': { getPos _of }; case 'GROUP': { getPos leader _of }; \
        case 'STRING': { markerPos _of }; case 'ARRAY': { +_of }; default { position _of } }";

pub const FUNCTIONS: &[Function] = in_sqf! {
    "BIS_fnc_position" => POSITION,
    "CBA_fnc_getPos" => POSITION,
    "CBA_fnc_randPos" => "params ['_from', ['_radius', 0], ['_heading', 0], ['_arc', 360]]; \
        ([_from] call CBA_fnc_getPos) getPos [_radius * sqrt random 1, _heading - _arc / 2 + random _arc]",
    "BIS_fnc_findSafePos" => "params [['_from', []], ['_least', 0], ['_most', -1], '', ['_water', 0], '', '', '', ['_else', []]]; \
        private _middle = [worldSize / 2, worldSize / 2, 0]; if (_most < 0) then { _most = worldSize / 2 }; \
        _from = if (_from isEqualTo []) then { _middle } else { [_from] call CBA_fnc_getPos }; private _found = []; \
        for '_try' from 1 to 300 do { private _place = _from getPos [_least + (_most - _least) * sqrt random 1, random 360]; \
            if (_water == 1 || { surfaceIsWater _place isEqualTo (_water == 2) }) exitWith { _found = _place select [0, 2] } }; \
        if (count _found > 0) then { _found } else { _else param [parseNumber (_water > 0), _middle] }",
    "BIS_fnc_randomPosTrigger" => "private _of = if (_this isEqualTypeParams [[], 0] || _this isEqualTypeParams [[], []]) \
            then { _this } else { param [0] }; \
        (switch (typeName _of) do { case 'STRING': { [markerPos _of, markerSize _of + [markerDir _of]] }; \
            case 'OBJECT': { [getPos _of, triggerArea _of] }; default { _of } }) params ['_centre', '_size']; \
        _size params ['_a', ['_b', _size param [0]], ['_turn', 0]]; private _share = sqrt random 1; private _angle = random 360; \
        ([_centre] call CBA_fnc_getPos) getPos [_a * _share * cos _angle, _turn + 90] getPos [_b * _share * sin _angle, _turn]",
    "BIS_fnc_randomPos" => "params [['_tsIn', []], ['_tsOut', ['water']], ['_tsTest', { true }]]; \
        _tsIn = _tsIn - [[], 'world']; _tsOut = _tsOut - [[]]; \
        if (count _tsIn == 0) then { _tsIn = [[[worldSize / 2, worldSize / 2], worldSize / 2]] }; private _tsFound = [0, 0]; \
        for '_tsTry' from 1 to 100 do { private _tsAt = [selectRandom _tsIn] call BIS_fnc_randomPosTrigger; \
            if (_tsOut findIf { switch (true) do { case (_x isEqualTo 'water'): { surfaceIsWater _tsAt }; \
                case (_x isEqualTo 'ground'): { !surfaceIsWater _tsAt }; case !(_x isEqualType []): { _tsAt inArea _x }; \
                default { _tsAt distance2D (_x # 0) < (_x # 1) param [0] } } } < 0 && { _tsAt call _tsTest }) \
            exitWith { _tsFound = _tsAt } }; _tsFound",
    "BIS_fnc_rscLayer" => "private _all = localNamespace getVariable ['TS_layers', []]; localNamespace setVariable ['TS_layers', _all]; \
        private _name = toLower param [0, '']; _all pushBackUnique _name; 1 + (_all find _name)",
    "BIS_fnc_consolidateArray" => "private _all = _this; _all arrayIntersect _all apply { private _one = _x; [_one, { _x isEqualTo _one } count _all] }",
    "BIS_fnc_numberDigits" => "(abs param [0, 0] toFixed 0) splitString '' apply { parseNumber _x }",
    "CBA_fnc_shuffle" => "params [['_list', []], ['_inPlace', false]]; private _mixed = _list call BIS_fnc_arrayShuffle; \
        if (!_inPlace) exitWith { _mixed }; _list resize 0; _list append _mixed; _list",
    "BIS_fnc_conditionalSelect" => "(_this # 0) select (_this # 1)",
    "BIS_fnc_findInPairs" => "params ['_pairs', '_key']; _pairs findIf { _x # 0 == _key }",
    "BIS_fnc_getFromPairs" => "private _at = _this call BIS_fnc_findInPairs; if (_at < 0) then { param [2] } else { _this # 0 # _at # 1 }",
    "BIS_fnc_setToPairs" => "params ['_pairs', '_key', '_value', ['_copies', false]]; if (_copies) then { _pairs = +_pairs }; \
        private _at = [_pairs, _key] call BIS_fnc_findInPairs; \
        _pairs set [[_at, count _pairs] select (_at < 0), [_key, _value]]; _pairs",
    "BIS_fnc_getUnitByUID" => "private _uid = param [0, '']; (allPlayers select { getPlayerUID _x == _uid }) param [0, objNull]",
    "BIS_fnc_colorRGBtoHTML" => "private _digits = '0123456789ABCDEF' splitString ''; '#' + (_this select [0, 3] apply { \
        private _byte = round (255 * (0 max _x min 1)); _digits # floor (_byte / 16) + _digits # (_byte % 16) } joinString '')",
    "CBA_fnc_deleteEntity" => "switch (typeName _this) do { case 'ARRAY': { { _x call CBA_fnc_deleteEntity } forEach _this }; \
        case 'OBJECT': { deleteVehicle _this }; case 'STRING': { deleteMarker _this }; \
        case 'GROUP': { units _this call CBA_fnc_deleteEntity; deleteGroup _this } }",
    "CBA_fnc_addBISEventHandler" => "params ['_owner', '_event', '_code', ['_args', []]]; \
        if (_code isEqualType '') then { _code = compile _code }; \
        private _all = localNamespace getVariable ['TS_handlers', []]; localNamespace setVariable ['TS_handlers', _all]; \
        private _record = [_code, _args, _event]; \
        private _text = format ['((localNamespace getVariable \"TS_handlers\") select %1) params \
            [\"_thisFnc\", \"_thisArgs\", \"_thisType\", \"_thisId\"]; call _thisFnc', _all pushBack _record]; \
        private _id = switch (typeName _owner) do { case 'NAMESPACE': { addMissionEventHandler [_event, _text] }; \
            case 'DISPLAY': { _owner displayAddEventHandler [_event, _text] }; \
            case 'CONTROL': { _owner ctrlAddEventHandler [_event, _text] }; \
            default { _owner addEventHandler [_event, _text] } }; _record pushBack _id; _id",
};
