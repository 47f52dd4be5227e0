//! What addons are built with: CBA's function compiler and settings, and the functions that read configs.

use crate::commands::Function;

const ADD_SETTING: &str = "params ['_name', '_type', '', '', '_info', '', ['_changed', {}]]; \
    private _all = localNamespace getVariable ['TS_settings', []]; localNamespace setVariable ['TS_settings', _all]; \
    if (_all pushBackUnique _name < 0) exitWith { false }; \
    private _default = switch (toUpper _type) do { \
        case 'LIST': { (_info # 0) param [_info param [2, 0]] }; case 'SLIDER'; case 'TIME': { _info # 2 }; \
        case 'COLOR': { _info }; default { _info param [0] } }; \
    localNamespace setVariable ['TS_changed_' + _name, _changed]; \
    [_name, localNamespace getVariable [_name, _default]] call CBA_settings_fnc_set";

pub const FUNCTIONS: &[Function] = in_sqf! {
    "CBA_fnc_compileFunction" => "params ['_path', '_name']; private _code = compileScript [_path, true]; \
        { if !(isFinal (_x getVariable [_name, {}])) then { _x setVariable [_name, _code] } } \
        forEach [missionNamespace, uiNamespace]",
    "CBA_fnc_compileFinal" => "params ['_name', '_code']; missionNamespace setVariable [_name, compileFinal _code]",
    "CBA_fnc_isRecompileEnabled" => "false",
    "CBA_fnc_addSetting" => ADD_SETTING,
    "CBA_settings_fnc_init" => ADD_SETTING,
    "CBA_settings_fnc_get" => "missionNamespace getVariable param [0, '']",
    "CBA_settings_fnc_set" => "params ['_tsName', '_tsValue']; missionNamespace setVariable [_tsName, _tsValue]; \
        if (missionNamespace getVariable ['CBA_settings_ready', false]) then { private _thisSetting = _tsName; \
            _tsValue call (localNamespace getVariable ['TS_changed_' + _tsName, {}]); \
            ['CBA_SettingChanged', [_tsName, _tsValue]] call CBA_fnc_localEvent }; true",
    "BIS_fnc_getCfg" => "if (_this isEqualType configNull) exitWith { _this }; private _path = [] + _this; \
        if (_path param [0] isEqualType []) then { _path = [_path param [1, missionConfigFile]] + _path # 0 }; \
        private _roots = if (_path param [0] isEqualType configNull) then { [_path deleteAt 0] } else { [missionConfigFile] }; \
        private _found = configNull; { _found = _x; { _found = _found >> _x } forEach _path; \
            if (!isNull _found) exitWith {} } forEach (_roots + [configFile]); _found",
    "BIS_fnc_getCfgData" => "private _entry = _this call BIS_fnc_getCfg; switch (true) do { \
        case (isNumber _entry): { getNumber _entry }; case (isText _entry): { getText _entry }; \
        case (isArray _entry): { getArray _entry }; default { nil } }",
    "BIS_fnc_getCfgDataArray" => "getArray (_this call BIS_fnc_getCfg)",
    "BIS_fnc_getCfgDataBool" => "getNumber (_this call BIS_fnc_getCfg) > 0",
    "BIS_fnc_getCfgIsClass" => "isClass (_this call BIS_fnc_getCfg)",
    "BIS_fnc_getCfgSubClasses" => "('true' configClasses (_this call BIS_fnc_getCfg)) apply { configName _x }",
    "BIS_fnc_returnConfigEntry" => "params ['_class', '_name', '_default']; \
        [(_class >> _name) call BIS_fnc_getCfgData] param [0, if (isNil '_default') then { nil } else { _default }]",
    "BIS_fnc_returnParents" => "params ['_class', ['_asNames', false]]; private _all = []; \
        while { !isNull _class } do { _all pushBack _class; _class = inheritsFrom _class }; \
        if (_asNames) then { _all apply { configName _x } } else { _all }",
};
