scriptName "sleeper";

// Each of these would use a whole 3 ms budget by itself.
for "_i" from 1 to 50 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

// A deadline is only checked on the script's own turn.
while {true} do {
    private _start = time;
    sleep 0.5;
    systemChat format ["Slept for %1 s", (time - _start) toFixed 2];
};
