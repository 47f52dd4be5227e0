for "_i" from 1 to 5 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

scriptName "meter";
while {true} do {
    sleep 1;
    systemChat format ["%1 FPS", round diag_fps];
};
