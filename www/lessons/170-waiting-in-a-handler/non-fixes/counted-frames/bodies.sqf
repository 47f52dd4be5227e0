{
    _x addEventHandler ["Killed", {
        [removeBody, _this select 0, 53] call CBA_fnc_execAfterNFrames;
    }];
} forEach guards;
