//! The task framework, as far as scripts wait on it: whether a task exists, and its state. Both are broadcast.

use crate::commands::Function;

pub const FUNCTIONS: &[Function] = in_sqf! {
    "BIS_fnc_taskCreate" => "params ['', '_id', '', '', ['_state', 'CREATED']]; _id = _id param [0]; \
        if !(_state isEqualType '') then { _state = ['CREATED', 'ASSIGNED'] select (_state in [true, 1]) }; \
        missionNamespace setVariable ['TS_task_' + _id, toUpper _state, true]; _id",
    "BIS_fnc_taskSetState" => "params ['_id', '_state']; missionNamespace setVariable ['TS_task_' + _id, toUpper _state, true]; true",
    "BIS_fnc_taskState" => "missionNamespace getVariable ['TS_task_' + param [0, ''], '']",
    "BIS_fnc_taskExists" => "_this call BIS_fnc_taskState != ''",
    "BIS_fnc_taskCompleted" => "_this call BIS_fnc_taskState in ['SUCCEEDED', 'FAILED', 'CANCELED']",
    "BIS_fnc_deleteTask" => "missionNamespace setVariable ['TS_task_' + param [0, ''], '', true]; true",
};
