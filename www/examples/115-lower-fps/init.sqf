scriptName "sleeper";

for "_i" from 1 to 20 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

// The scenario lowers the frame rate as the run goes on.
while {true} do {
    private _start = time;
    sleep 0.1;
    systemChat format [
        "At %1 FPS, 0.1 s took %2 s",
        round diag_fps, (time - _start) toFixed 2
    ];
};
