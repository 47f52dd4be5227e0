scriptName "clock";

// isNil runs its code unscheduled, so all start at once.
isNil {
    for "_i" from 1 to 5000 do {
        _i spawn {
            scriptName format ["unit %1", _this];
            while {true} do {
                0.04 call TS_fnc_work;
                sleep 0.1;
            };
        };
    };
};

while {true} do {
    private _start = time;
    sleep 0.1;
    systemChat format ["Slept for %1 s", (time - _start) toFixed 2];
};
