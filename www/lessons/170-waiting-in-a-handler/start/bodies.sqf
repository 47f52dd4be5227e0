{
    _x addEventHandler ["Killed", {
        params ["_unit"];
        sleep 1;
        _unit call removeBody;
    }];
} forEach guards;
