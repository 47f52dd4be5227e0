{
    _x addEventHandler ["Killed", {
        params ["_unit"];
        _unit call removeBody;
    }];
} forEach guards;
