for "_i" from 1 to 10 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

doorOpen = false;
[] exec "guard.sqs";

sleep 3;
doorOpen = true;
