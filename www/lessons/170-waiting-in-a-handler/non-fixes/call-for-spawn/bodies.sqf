{
    _x addEventHandler ["Killed", {
        params ["_unit"];
        _unit call {
            sleep 1;
            _this call removeBody;
        };
    }];
} forEach guards;
