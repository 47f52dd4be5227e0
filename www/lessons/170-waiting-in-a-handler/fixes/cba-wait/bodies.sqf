{
    _x addEventHandler ["Killed", {
        [removeBody, _this select 0, 1] call CBA_fnc_waitAndExecute;
    }];
} forEach guards;
