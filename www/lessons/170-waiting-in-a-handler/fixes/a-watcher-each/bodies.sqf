{
    _x spawn {
        waitUntil { !alive _this };
        sleep 1;
        _this call removeBody;
    };
} forEach guards;
