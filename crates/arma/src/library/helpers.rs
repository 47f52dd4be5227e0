//! Library functions for arrays, chance, places and the log.

use crate::commands::Function;

/// `allPlayers` has the headless clients too.
const PLAYERS: &str = "allPlayers select { !(_x isKindOf 'HeadlessClient_F') }";

pub const FUNCTIONS: &[Function] = in_sqf! {
    "BIS_fnc_param" => "(_this param [0, []]) param (_this select [1, 4])",
    "BIS_fnc_selectRandom" => "selectRandom _this",
    "BIS_fnc_randomInt" => "params ['_a', '_b']; floor ((_a min _b) + random (abs (_b - _a) + 1))",
    "BIS_fnc_randomNum" => "params ['_a', '_b']; _a + random (_b - _a)",
    "BIS_fnc_arrayShuffle" => "private _left = [] + _this; _this apply { _left deleteAt floor random count _left }",
    "BIS_fnc_sortBy" => "params ['_tsItems', ['_tsInputs', []], ['_tsRank', { _x }], ['_tsOrder', 'ASCEND'], \
            ['_tsKeep', { true }]]; \
        _tsInputs params ['_input0', '_input1', '_input2', '_input3', '_input4', '_input5', '_input6', '_input7', \
            '_input8', '_input9']; private _tsKeys = []; \
        { if (call _tsKeep) then { _tsKeys pushBack [call _tsRank, _forEachIndex] } } forEach _tsItems; \
        _tsKeys sort (_tsOrder != 'DESCEND'); _tsKeys apply { _tsItems select (_x # 1) }",
    "BIS_fnc_inString" => "params ['_part', '_whole', ['_exact', false]]; \
        if (_exact) then { _part in _whole } else { toLower _part in toLower _whole }",
    "BIS_fnc_relPos" => "params ['_from', '_away', '_heading']; \
        if (_from isEqualType objNull) then { _from = getPos _from }; \
        [_from # 0 + _away * sin _heading, _from # 1 + _away * cos _heading] + (_from select [2, 1])",
    "BIS_fnc_dirTo" => "(_this # 0) getDir (_this # 1)",
    "BIS_fnc_relativeDirTo" => "(_this # 0) getRelDir (_this # 1)",
    "BIS_fnc_distance2D" => "(_this # 0) distance2D (_this # 1)",
    "BIS_fnc_rotateVector2D" => "params ['_v', '_turn']; \
        [_v # 0 * cos _turn - _v # 1 * sin _turn, _v # 0 * sin _turn + _v # 1 * cos _turn] + (_v select [2, 1])",
    "BIS_fnc_nearestPosition" => "params ['_all', '_from']; private _best = [0, 0, 0]; private _least = 1e30; \
        private _place = { if (_this isEqualType '') exitWith { markerPos _this }; \
            if (_this isEqualType grpNull) then { leader _this } else { _this } }; \
        { private _away = (_x call _place) distance (_from call _place); \
            if (_away < _least) then { _least = _away; _best = _x } } forEach _all; _best",
    "BIS_fnc_listPlayers" => PLAYERS,
    "BIS_fnc_sideIsEnemy" => "(_this # 0) getFriend (_this # 1) < 0.6",
    "BIS_fnc_sideIsFriendly" => "(_this # 0) getFriend (_this # 1) >= 0.6",
    "BIS_fnc_log" => "diag_log (if (_this isEqualType [] && { param [0, 0] isEqualType '' }) then { format _this } \
        else { format ['%1', _this] })",
    "BIS_fnc_logFormat" => "diag_log format _this",
    "BIS_fnc_error" => "diag_log ('Error: ' + (if (_this isEqualType []) then { format _this } else { format ['%1', _this] }))",
    "CBA_fnc_deleteNamespace" => "deleteVehicle param [0, objNull]",
    "CBA_fnc_players" => PLAYERS,
    "CBA_fnc_currentUnit" => "player",
};
