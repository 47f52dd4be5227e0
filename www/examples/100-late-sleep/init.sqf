scriptName "sleeper";

// Each of these can use a whole 3 ms budget.
for "_i" from 1 to 50 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do {
            100 call TS_fnc_work; // 100 ms of code
        };
    };
};

// A deadline is only tested on its own turn.
while {true} do {
    private _start = time;
    sleep 0.5;
    private _took = (time - _start) toFixed 2;
    systemChat format ["Slept for %1 s", _took];
};
