//! CBA's state machines. Each is a namespace, and attends to one item of its list in every frame.

use crate::commands::Function;

pub const FUNCTIONS: &[Function] = in_sqf! {
    "CBA_statemachine_fnc_create" => "params [['_list', []], ['_skipsNull', false]]; \
        private _machine = call CBA_fnc_createNamespace; private _number = localNamespace getVariable ['TS_machines', 0]; \
        localNamespace setVariable ['TS_machines', _number + 1]; \
        if (_list isEqualType {}) then { _machine setVariable ['TS_source', _list]; _list = [] }; \
        { _machine setVariable _x } forEach [['TS_items', _list], ['TS_next', 0], ['TS_skipsNull', _skipsNull], \
            ['TS_key', format ['cba_statemachine_state%1', _number]]]; \
        [{ params ['_stateMachine', '_tsHandle']; \
            if (isNull _stateMachine) exitWith { _tsHandle call CBA_fnc_removePerFrameHandler }; \
            if (isNil { _stateMachine getVariable 'TS_first' }) exitWith {}; \
            private _tsItems = _stateMachine getVariable 'TS_items'; private _tsNext = _stateMachine getVariable 'TS_next'; \
            private _tsSkips = _stateMachine getVariable 'TS_skipsNull'; \
            while { _tsSkips && { _tsNext < count _tsItems } && { isNull (_tsItems # _tsNext) } } do { _tsNext = _tsNext + 1 }; \
            if (_tsNext >= count _tsItems) then { _tsNext = 0; \
                _tsItems = [] call (_stateMachine getVariable ['TS_source', { _tsItems }]); \
                if (_tsSkips) then { _tsItems = _tsItems select { !isNull _x } }; \
                _stateMachine setVariable ['TS_items', _tsItems] }; \
            _stateMachine setVariable ['TS_next', _tsNext + 1]; if (count _tsItems == 0) exitWith {}; \
            private _tsItem = _tsItems # _tsNext; private _tsKey = _stateMachine getVariable 'TS_key'; \
            private _thisState = [_tsItem, _stateMachine] call CBA_statemachine_fnc_getCurrentState; \
            (_stateMachine getVariable ('TS_state_' + _thisState)) params ['_tsDuring', '_tsEnter', '', '_tsWays']; \
            if (isNil { _tsItem getVariable _tsKey }) then { _tsItem setVariable [_tsKey, _thisState]; _tsItem call _tsEnter }; \
            _tsItem call _tsDuring; private _thisOrigin = _thisState; \
            { _x params ['_thisTarget', '_tsTest', '_tsAct', '_thisTransition']; \
                if (_tsItem call _tsTest) exitWith { [_tsItem, _stateMachine, _thisOrigin, _thisTarget, _tsAct, _thisTransition] \
                    call CBA_statemachine_fnc_manualTransition } } forEach _tsWays \
        }, 0, _machine] call CBA_fnc_addPerFrameHandler; _machine",
    "CBA_statemachine_fnc_delete" => "deleteVehicle param [0, objNull]",
    "CBA_statemachine_fnc_updateList" => "params ['_machine', '_list']; \
        _machine setVariable ['TS_items', _list]; _machine setVariable ['TS_next', 0]",
    "CBA_statemachine_fnc_addState" => "params ['_machine', ['_during', {}], ['_enter', {}], ['_leave', {}], ['_name', '']]; \
        if (_name == '') then { _name = format ['state%1', count allVariables _machine] }; \
        if (isNil { _machine getVariable 'TS_first' }) then { _machine setVariable ['TS_first', _name] }; \
        _machine setVariable ['TS_state_' + _name, [_during, _enter, _leave, []]]; _name",
    "CBA_statemachine_fnc_addTransition" => "params ['_machine', '_from', '_to', '_test', ['_act', {}], ['_name', 'NONAME']]; \
        if ([_from, _to] findIf { isNil { _machine getVariable ('TS_state_' + _x) } } >= 0) exitWith { false }; \
        (_machine getVariable ('TS_state_' + _from)) # 3 pushBack [_to, _test, _act, _name]; true",
    "CBA_statemachine_fnc_addEventTransition" => "params ['_machine', '_from', '_to', '_events', '_test', ['_act', {}], \
            ['_name', 'NONAME']]; \
        { [_x, { _thisArgs params ['_stateMachine', '_thisOrigin', '_thisTarget', '_tsTest', '_tsAct', '_thisTransition']; \
            private _tsItem = param [0]; private _thisState = _thisOrigin; \
            if (!isNull _stateMachine && { [_tsItem, _stateMachine] call CBA_statemachine_fnc_getCurrentState == _thisOrigin } \
                && { _tsItem call _tsTest }) then { [_tsItem, _stateMachine, _thisOrigin, _thisTarget, _tsAct, _thisTransition] \
                    call CBA_statemachine_fnc_manualTransition } \
        }, [_machine, _from, _to, _test, _act, _name]] call CBA_fnc_addEventHandlerArgs } forEach _events; true",
    "CBA_statemachine_fnc_getCurrentState" => "params ['_item', '_machine']; \
        _item getVariable [_machine getVariable 'TS_key', _machine getVariable 'TS_first']",
    "CBA_statemachine_fnc_manualTransition" => "params ['_tsItem', '_stateMachine', '_thisOrigin', '_thisTarget', \
            ['_tsAct', {}], ['_thisTransition', 'MANUAL']]; private _thisState = _thisOrigin; \
        _tsItem call (_stateMachine getVariable ('TS_state_' + _thisOrigin)) # 2; _tsItem call _tsAct; \
        _tsItem setVariable [_stateMachine getVariable 'TS_key', _thisTarget]; _thisState = _thisTarget; \
        _tsItem call (_stateMachine getVariable ('TS_state_' + _thisTarget)) # 1",
    "CBA_statemachine_fnc_createFromConfig" => "params ['_config']; private _states = 'true' configClasses _config; \
        private _code = { private _text = getText _this; private _named = missionNamespace getVariable [_text, 0]; \
            if (_named isEqualType {}) then { _named } else { compile _text } }; \
        private _machine = [(_config >> 'list') call _code, getNumber (_config >> 'skipNull') > 0] call CBA_statemachine_fnc_create; \
        { private _state = _x; ([_machine] + (['onState', 'onStateEntered', 'onStateLeaving'] apply { (_state >> _x) call _code }) \
            + [configName _state]) call CBA_statemachine_fnc_addState } forEach _states; \
        { private _from = configName _x; { private _events = getArray (_x >> 'events'); \
            private _to = if (isText (_x >> 'targetState')) then { getText (_x >> 'targetState') } else { configName _x }; \
            private _test = if (getText (_x >> 'condition') == '') then { { true } } else { (_x >> 'condition') call _code }; \
            private _rest = [_test, (_x >> 'onTransition') call _code, configName _x]; \
            if (count _events == 0) then { ([_machine, _from, _to] + _rest) call CBA_statemachine_fnc_addTransition } \
            else { ([_machine, _from, _to, _events] + _rest) call CBA_statemachine_fnc_addEventTransition } \
        } forEach ('true' configClasses _x) } forEach _states; _machine",
};
