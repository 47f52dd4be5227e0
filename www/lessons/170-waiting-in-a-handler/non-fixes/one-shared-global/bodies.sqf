{
    _x addEventHandler ["Killed", {
        victim = _this select 0;
        [] spawn { sleep 1; victim call removeBody };
    }];
} forEach guards;
